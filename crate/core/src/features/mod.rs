//! From frames to descriptors: as a stream, or for a whole clip.

mod extractor;
mod follower;
mod observer;
mod stream;
mod variation;

pub use extractor::{Extractor, Features, InterestPoint};
pub use follower::{Follower, Observation};
pub use observer::{Observer, Subject};
pub use stream::FeatureStream;
pub use variation::Variation;
