//! One linear SVM for each action against everything else, and their calibration.

use serde::{Deserialize, Serialize};

use crate::coding::Quantised;
use crate::matrix::{Matrix, dot, scale};

/// An action's log-odds against `none` are `slope × margin + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    pub slope: f32,
    pub offset: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredClassifier {
    pub weights: Quantised,
    pub biases: Vec<f32>,
    pub calibration: Calibration,
}

pub struct Classifier {
    pub stored: StoredClassifier,
    weights: Matrix,
}

impl Classifier {
    /// `None` unless it has this shape and sane values.
    pub fn new(stored: StoredClassifier, actions: usize, atoms: usize) -> Option<Self> {
        let Calibration { slope, offset } = stored.calibration;
        let sane = stored
            .biases
            .iter()
            .chain([&slope, &offset])
            .all(|value| value.abs() < 1e4);
        let weights = stored.weights.expand(actions, atoms)?;
        (sane && stored.biases.len() == actions).then_some(Self { stored, weights })
    }

    /// Each action's log-odds against `none`.
    pub fn log_odds(&self, vector: &[f32], out: &mut [f32]) {
        let Calibration { slope, offset } = self.stored.calibration;
        for ((out, weights), bias) in out
            .iter_mut()
            .zip(self.weights.iter())
            .zip(&self.stored.biases)
        {
            *out = slope * (dot(weights, vector) + bias) + offset;
        }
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
