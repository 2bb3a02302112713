//! How far two cameras agree on each atom. An SVM keeps its weight on those that they see alike.

use crate::matrix::{dot, scale};
use crate::solvers::svm::Svm;

/// The variance of a typical atom's pooled value, and the least that is believed.
const TYPICAL_VARIANCE: f32 = 3e-4;
const LEAST_VARIANCE: f32 = 1e-5;

pub struct Agreement {
    /// Each atom's mean at the source camera and at the target.
    means: Vec<[f32; 2]>,
    /// The share of each atom's weight that is kept.
    kept: Vec<f32>,
    /// What each atom's value is multiplied by while SVMs are tuned, so that busy atoms do not
    /// drown quiet ones.
    units: Vec<f32>,
}

impl Agreement {
    /// Each row begins with the source's vector and ends with the target's, of `width` values each.
    /// `error_rate` is the model's at the new camera. At 0, all weights are kept whole.
    pub fn new<'a>(rows: impl Iterator<Item = &'a [f32]>, width: usize, error_rate: f32) -> Self {
        let (mut moments, mut count) = (vec![[0.0_f32; 5]; width], 0.0_f32);
        for row in rows {
            count += 1.0;
            for ((sums, &s), &t) in moments.iter_mut().zip(row).zip(&row[row.len() - width..]) {
                for (sum, term) in sums.iter_mut().zip([s, t, s * s, t * t, s * t]) {
                    *sum += term;
                }
            }
        }
        let (mut means, mut kept, mut units) = (Vec::new(), Vec::new(), Vec::new());
        for sums in moments {
            let [s, t, ss, tt, st] = sums.map(|sum| sum / count.max(1.0));
            let [source, target] =
                [ss - s * s, tt - t * t].map(|variance| variance + LEAST_VARIANCE);
            let correlation = (st - s * t) / (source * target).sqrt();
            means.push([s, t]);
            kept.push(libm::powf(correlation.max(1e-6), 1.5 * error_rate));
            units.push(libm::powf(target / TYPICAL_VARIANCE + 0.3, -0.3));
        }
        let size = (dot(&units, &units) / width as f32).sqrt();
        scale(&mut units, 1.0 / size);
        Self { means, kept, units }
    }

    /// Turns a source camera's SVM into one for the target's rescaled vectors, with the same mean margin.
    pub fn carry(&self, svm: &Svm) -> Svm {
        let mut svm = svm.clone();
        for (atom, [source, target]) in self.means.iter().enumerate() {
            let weight = &mut svm.weights[atom];
            svm.bias += *weight * (source - self.kept[atom] * target);
            *weight *= self.kept[atom] / self.units[atom];
        }
        svm
    }

    /// Rescales a vector, or turns weights on rescaled vectors into weights on plain ones.
    pub fn rescale(&self, values: &mut [f32]) {
        values
            .iter_mut()
            .zip(&self.units)
            .for_each(|(value, unit)| *value *= unit);
    }
}
