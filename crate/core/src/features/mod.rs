//! From frames to descriptors: as a stream, or for a whole clip.

mod extractor;
mod observer;
mod stream;
mod variation;

pub use extractor::{Extractor, Features, InterestPoint};
pub use observer::{Observation, Observer};
pub use stream::FeatureStream;
pub use variation::Variation;
