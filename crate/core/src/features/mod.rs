//! Frames in, descriptors out: the half of the pipeline that nothing is learnt for.

mod extractor;
mod stream;

pub use extractor::{Extractor, Features, InterestPoint};
pub use stream::{FeatureStream, Observation, Observer};
