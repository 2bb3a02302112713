//! Training: codebooks from unlabelled descriptors, and classifiers from labelled codes.

mod codebook;
mod fit;
mod negatives;
mod sample;
pub mod windows;

#[cfg(feature = "research")]
pub use fit::fit_uncalibrated;
pub use fit::{fit, fit_and_predict};
#[cfg(feature = "research")]
pub use negatives::summarise;
pub use negatives::with_negatives;
pub use sample::DescriptorSample;
pub use windows::Example;
