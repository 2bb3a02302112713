//! Typical windows of a model's training video. They stand in for "everything else" in teaching.

use serde::{Deserialize, Serialize};

use crate::coding::Quantised;
use crate::learn::{Random, kmeans};
use crate::matrix::{Matrix, dot, scale};
use crate::{Example, Model, Result};

const COUNT: usize = 24;
const LEVELS: i8 = 7;
const MOST: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memories(Quantised);

impl Memories {
    pub fn fit(&self, atoms: usize) -> bool {
        self.0.rows() <= MOST && self.0.expand(self.0.rows(), atoms).is_some()
    }

    pub fn vectors(&self, atoms: usize) -> Matrix {
        let vectors = self.0.expand(self.0.rows(), atoms);
        vectors.expect("checked when the model was made")
    }
}

impl Model {
    /// The same model, remembering what these clips are like. Models that are taught on it learn
    /// not to fire on such movement, even without takes of `none`.
    pub fn with_memories(&self, examples: &[Example], seed: u64) -> Result<Self> {
        let (_, vectors) = crate::learn::cut_windows(self.settings(), examples);
        let mut random = <Random as rand::SeedableRng>::seed_from_u64(seed);
        let mut centres = kmeans(&vectors, COUNT, 10, &mut random);
        for row in 0..centres.rows() {
            let centre = centres.row_mut(row);
            // A mean is shorter than the windows that it stands for.
            scale(centre, 0.95 / dot(centre, centre).sqrt());
        }
        let mut parts = self.parts();
        parts.memories = Memories(Quantised::new(&centres, LEVELS));
        Self::new(self.codebook().clone(), parts)
    }
}
