//! Which pixels changed by more than exposure, noise and a trembling camera explain.

use fearless_simd::{f32x4, prelude::*};
use fearless_simd_macros::simd;

use super::CELL;
use super::pyramid::{LEVELS, Level, Pyramid};
use crate::matrix::quantile;
use crate::plane::Plane;
use crate::simd::{greater, load4, vectorised};

/// Black bars and burnt-out windows show neither noise nor exposure.
const EXPOSED: std::ops::Range<f32> = 2.0..250.0;

pub struct Change {
    /// From 0 (unchanged) to 1, for each level of the pyramid.
    pub weights: [Plane; LEVELS],
    /// The mean grey level.
    pub brightness: f32,
    /// The least difference, in grey levels, that counts as a change.
    pub threshold: f32,
    samples: Vec<f32>,
}

impl Change {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            weights: std::array::from_fn(|level| Plane::new(width >> level, height >> level)),
            brightness: 0.0,
            threshold: 0.0,
            samples: Vec::with_capacity(width * height / (CELL * CELL)),
        }
    }

    /// How much brighter most of the picture has become, as a factor.
    pub fn gain(&mut self, previous: &Pyramid, current: &Pyramid) -> f32 {
        let (before, now) = (
            &previous.levels[LEVELS - 1].image,
            &current.levels[LEVELS - 1].image,
        );
        self.samples.clear();
        let mut total = 0.0;
        for y in (0..now.height).step_by(2) {
            for (before, now) in before.row(y).iter().zip(now.row(y)).step_by(2) {
                if EXPOSED.contains(before) && EXPOSED.contains(now) {
                    self.samples.push(now / before);
                    total += now;
                }
            }
        }
        self.brightness = total / self.samples.len().max(1) as f32;
        quantile(&mut self.samples, 0.5).unwrap_or(1.0)
    }

    /// `tremor` is the shift, in pixels, that is put down to the camera.
    pub fn measure(&mut self, previous: &Level, current: &Level, tremor: f32) {
        vectorised!(cell_differences(
            &previous.image,
            &current.image,
            &mut self.samples
        ));
        let noise = quantile(&mut self.samples, 0.4).unwrap_or(0.0);
        // Compression and flicker grow with brightness, and do not show in the quietest cells.
        self.threshold = 0.6 + 0.008 * self.brightness + 3.5 * noise;
        vectorised!(weigh(
            previous,
            current,
            self.threshold,
            tremor,
            &mut self.weights[0]
        ));
        self.weights[0].extend_edges();
        for index in 1..LEVELS {
            let (finer, coarser) = self.weights.split_at_mut(index);
            coarser[0].halve(&finer[index - 1]);
        }
    }
}

/// The mean absolute difference in every fourth cell that is neither black nor white.
#[simd]
fn cell_differences<S: Simd>(simd: S, previous: &Plane, current: &Plane, out: &mut Vec<f32>) {
    out.clear();
    for y in (0..current.height).step_by(2 * CELL) {
        for x in (0..current.width).step_by(2 * CELL) {
            let corner = current.index(x as isize, y as isize);
            let mut sum = f32x4::splat(simd, 0.0);
            for row in 0..CELL {
                let at = corner + row * current.stride;
                sum += (load4(simd, &current.values, at) - load4(simd, &previous.values, at)).abs();
            }
            if EXPOSED.contains(&current.values[corner]) {
                out.push(sum.reduce_sum() / (CELL * CELL) as f32);
            }
        }
    }
}

#[simd]
fn weigh<S: Simd>(
    _: S,
    previous: &Level,
    current: &Level,
    threshold: f32,
    tremor: f32,
    out: &mut Plane,
) {
    for y in 0..out.height {
        let out = out.row_mut(y);
        let (before, now) = (
            &previous.image.row(y)[..out.len()],
            &current.image.row(y)[..out.len()],
        );
        let (gx, gy) = (
            &current.gradient_x.row(y)[..out.len()],
            &current.gradient_y.row(y)[..out.len()],
        );
        for x in 0..out.len() {
            let energy = (now[x] - before[x]) * (now[x] - before[x]);
            let explained =
                threshold * threshold + tremor * tremor * (gx[x] * gx[x] + gy[x] * gy[x]);
            out[x] = greater(energy - explained, 0.0) / (energy + explained);
        }
    }
}
