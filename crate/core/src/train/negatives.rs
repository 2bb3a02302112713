//! Typical windows of a model's training video. They stand in for "everything else" in teaching.

use rand::SeedableRng;

use super::windows::{self, Example};
use crate::coding::Codebook;
use crate::error::Result;
use crate::matrix::{dot, scale};
use crate::model::Model;
use crate::quantised::Quantised;
use crate::solvers::Random;
use crate::solvers::kmeans::kmeans;

const COUNT: usize = 24;
const LEVELS: i8 = 7;

/// The same model, with a summary of what these clips are like. Models that are taught on it learn
/// not to fire on such movement, even without takes of `none`.
pub fn with_negatives(model: &Model, examples: &[Example], seed: u64) -> Result<Model> {
    let mut parts = model.parts();
    parts.negatives = summarise(model.codebook(), examples, COUNT, seed);
    Model::new(model.codebook().clone(), parts)
}

/// The centres of `count` clusters of the examples' windows.
pub fn summarise(codebook: &Codebook, examples: &[Example], count: usize, seed: u64) -> Quantised {
    let (_, vectors) = windows::cut(codebook, examples);
    let mut centres = kmeans(&vectors, count, 10, &mut Random::seed_from_u64(seed));
    for row in 0..centres.rows() {
        // Pooled codes have nearly unit length, which their mean has lost.
        let codes = &mut centres.row_mut(row)[..codebook.settings().atoms()];
        scale(codes, 0.95 / dot(codes, codes).sqrt());
    }
    Quantised::new(&centres, LEVELS)
}
