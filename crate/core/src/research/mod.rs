//! For the project's own recipes, protocols and benchmarks. Any of it may change in any release.

mod refine;
mod solvers;
pub mod stages;

pub use refine::{Projected, refine};
pub use solvers::{code_points, learn_atoms};

pub use crate::train::fit_uncalibrated;
pub use crate::transfer::adapt_untested;
