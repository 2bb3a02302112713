//! For the project's own recipes, protocols and benchmarks. Any of it may change in any release.

mod selection;
mod solvers;
pub mod stages;
mod training;

pub use selection::{Selected, link_file, negatives_file, select_actions};
pub use solvers::{code_points, learn_atoms};
pub use training::{Projected, Target, TrainingClip, coarsened, train};

use crate::coding::{Codebook, Codes};
use crate::matrix::normalise;
use crate::pooling::pool_clip;
pub use crate::train::fit_uncalibrated;
pub use crate::transfer::adapt_untested;

/// A clip's vector at unit length, or nothing if nothing moves.
pub fn direction(codebook: &Codebook, codes: &Codes) -> Vec<f32> {
    let mut vector = pool_clip(codebook, codes).unwrap_or_default();
    normalise(&mut vector);
    vector
}
