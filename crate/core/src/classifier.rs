//! One linear SVM for each label against everything else, and their calibration.

use crate::matrix::{Matrix, dot, scale};
use crate::quantised::Quantised;

/// The rows that a classifier may have besides one for each action.
const MOST_OF_NONE: usize = 8;

/// A label's log-odds against all unknown movement are `slope × margin + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    pub slope: f32,
    pub offset: f32,
}

#[derive(Clone, PartialEq)]
pub struct ClassifierWeights {
    /// The label of each SVM: an action, or `none` to overrule the classifiers after this one.
    pub labels: Vec<String>,
    pub weights: Quantised,
    pub biases: Vec<f32>,
    pub calibration: Calibration,
    /// Nothing, or two rows for each label: a multiple of the cosine and the sine of its phase.
    /// They are zero for an action whose phase is not known.
    pub phases: Quantised,
    pub phase_biases: Vec<f32>,
}

impl ClassifierWeights {
    /// Without phases.
    pub fn new(
        labels: Vec<String>,
        weights: Quantised,
        biases: Vec<f32>,
        calibration: Calibration,
    ) -> Self {
        Self {
            labels,
            weights,
            biases,
            calibration,
            phases: Quantised::default(),
            phase_biases: Vec::new(),
        }
    }
}

/// Weights and a bias.
type Readout = (Vec<f32>, f32);

pub struct Classifier {
    pub weights: Matrix,
    pub biases: Vec<f32>,
    calibration: Calibration,
    /// For each action whose phase it knows: its place, and the cosine's and sine's weights and bias.
    phases: Vec<(usize, [Readout; 2])>,
    /// Where each SVM's score goes among the model's.
    places: Vec<usize>,
}

impl Classifier {
    /// `None` unless it has the right shape and sane values. `actions` are the model's, in order.
    /// `widths` are those of the pooled vector, without and with its DTSC code.
    pub fn new(stored: &ClassifierWeights, actions: &[String], widths: [usize; 2]) -> Option<Self> {
        let Calibration { slope, offset } = stored.calibration;
        let numbers = (stored.biases.iter().chain(&stored.phase_biases)).chain([&slope, &offset]);
        let sane = numbers.into_iter().all(|value| value.abs() < 1e4);
        if stored.labels.len() > actions.len() + MOST_OF_NONE {
            return None;
        }
        let weights = widths
            .iter()
            .find_map(|&width| stored.weights.expand(stored.labels.len(), width))?;
        let phased = if stored.phase_biases.is_empty() {
            0
        } else {
            2 * stored.labels.len()
        };
        let phases = stored
            .phases
            .expand(phased, widths[0])
            .filter(|_| stored.phase_biases.len() == phased)?;
        let place = |label| actions.binary_search(label).unwrap_or(actions.len());
        let places = Vec::from_iter(stored.labels.iter().map(place));
        let part = |row| (phases.row(row).to_vec(), stored.phase_biases[row]);
        let phases = (places.iter().take(phased / 2).enumerate())
            .map(|(label, &place)| (place, [2 * label, 2 * label + 1].map(part)))
            .filter(|(place, [(cosine, _), _])| *place < actions.len() && dot(cosine, cosine) > 0.0)
            .collect();
        (sane && stored.biases.len() == stored.labels.len()).then_some(Self {
            weights,
            biases: stored.biases.clone(),
            calibration: stored.calibration,
            phases,
            places,
        })
    }

    /// Each action that it knows the phase of, and that phase's cosine and sine, times how sure it is.
    pub fn phases(&self, vector: &[f32]) -> impl Iterator<Item = (usize, [f32; 2])> {
        let part = |(weights, bias): &(Vec<f32>, f32)| {
            (dot(weights, vector) + bias) * self.calibration.slope
        };
        (self.phases.iter()).map(move |(place, parts)| (*place, parts.each_ref().map(part)))
    }

    /// Shares `remaining` probability among this classifier's labels, and returns what is left.
    pub fn share(
        &self,
        vector: &[f32],
        shift: f32,
        remaining: f32,
        odds: &mut Vec<f32>,
        scores: &mut [f32],
    ) -> f32 {
        let Calibration { slope, offset } = self.calibration;
        let svms = self.weights.iter().zip(&self.biases);
        odds.clear();
        odds.extend(svms.map(|(weights, bias)| slope * (dot(weights, vector) + bias) + offset));
        odds.push(-shift);
        softmax(odds);
        for (&place, share) in self.places.iter().zip(odds.iter()) {
            scores[place] += remaining * share;
        }
        remaining * odds[self.places.len()]
    }
}

/// Turns log-odds into probabilities that sum to 1.
pub fn softmax(values: &mut [f32]) {
    let peak = values.iter().copied().fold(f32::MIN, f32::max);
    for value in values.iter_mut() {
        *value = libm::expf(*value - peak);
    }
    scale(values, 1.0 / values.iter().sum::<f32>());
}
