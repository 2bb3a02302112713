//! Linear SVMs with the squared hinge loss, by dual coordinate descent (Hsieh and others, 2008).
//!
//! Each finds the least ½(‖w‖² + b²) + Σ Cᵢ·max(0, 1 − yᵢ(w·xᵢ + b))², as LIBLINEAR does. Several
//! are trained in one pass, because reading the vectors is what takes the time.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::Random;
use crate::matrix::{Matrix, add_scaled, dot};

/// As in LIBLINEAR.
const MOST_PASSES: usize = 1000;

#[derive(Clone)]
pub struct Svm {
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl Svm {
    pub fn margin(&self, vector: &[f32]) -> f32 {
        dot(&self.weights, vector) + self.bias
    }
}

struct Training<'a> {
    svm: Svm,
    /// yᵢ·Cᵢ. Zero leaves the vector out.
    costs: &'a [f32],
    duals: Vec<f32>,
    /// Vectors that lie well on the right side. They are skipped until the rest has converged.
    shrunk: Vec<bool>,
    violation: f32,
    previous_violation: f32,
    done: bool,
}

/// One SVM for each list of signed costs. Training stops when no dual gradient exceeds `tolerance`.
pub fn train(vectors: &Matrix, costs: &[Vec<f32>], tolerance: f32, seed: u64) -> Vec<Svm> {
    let zero = |_| Svm {
        weights: vec![0.0; vectors.columns()],
        bias: 0.0,
    };
    retrain(
        costs.iter().map(zero).collect(),
        vectors,
        costs,
        tolerance,
        seed,
    )
}

/// Like [`train`], but what is kept small is the distance from these SVMs, not from zero.
pub fn retrain(
    svms: Vec<Svm>,
    vectors: &Matrix,
    costs: &[Vec<f32>],
    tolerance: f32,
    seed: u64,
) -> Vec<Svm> {
    let count = vectors.rows();
    let squares: Vec<f32> = vectors
        .iter()
        .map(|vector| dot(vector, vector) + 1.0)
        .collect();
    let start = |(svm, costs)| Training {
        svm,
        costs,
        duals: vec![0.0; count],
        shrunk: vec![false; count],
        violation: 0.0,
        previous_violation: f32::INFINITY,
        done: false,
    };
    let mut trainings: Vec<_> = svms
        .into_iter()
        .zip(costs.iter().map(Vec::as_slice))
        .map(start)
        .collect();
    let mut order: Vec<usize> = (0..count).collect();
    let mut random = Random::seed_from_u64(seed);
    for _ in 0..MOST_PASSES {
        order.shuffle(&mut random);
        for &index in &order {
            for training in trainings.iter_mut().filter(|training| !training.done) {
                training.visit(index, vectors.row(index), squares[index]);
            }
        }
        trainings
            .iter_mut()
            .for_each(|training| training.end_pass(tolerance));
        if trainings.iter().all(|training| training.done) {
            break;
        }
    }
    trainings.into_iter().map(|training| training.svm).collect()
}

impl Training<'_> {
    fn visit(&mut self, index: usize, vector: &[f32], square: f32) {
        let cost = self.costs[index];
        if cost == 0.0 || self.shrunk[index] {
            return;
        }
        let (side, softness, dual) = (cost.signum(), 0.5 / cost.abs(), self.duals[index]);
        let gradient = side * self.svm.margin(vector) - 1.0 + softness * dual;
        if dual == 0.0 && gradient >= 0.0 {
            self.shrunk[index] = gradient > self.previous_violation.clamp(0.1, 1.0);
            return;
        }
        self.violation = self.violation.max(gradient.abs());
        self.duals[index] = (dual - gradient / (square + softness)).max(0.0);
        let step = side * (self.duals[index] - dual);
        add_scaled(&mut self.svm.weights, step, vector);
        self.svm.bias += step;
    }

    fn end_pass(&mut self, tolerance: f32) {
        let violation = std::mem::take(&mut self.violation);
        if violation < tolerance {
            // The pass after the shrunk vectors were put back has looked at all of them.
            self.done |= self.previous_violation == f32::INFINITY;
            self.shrunk.fill(false);
        }
        self.previous_violation = if violation < tolerance {
            f32::INFINITY
        } else {
            violation
        };
    }
}

#[cfg(test)]
mod tests;
