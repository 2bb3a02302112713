mod extractor;
mod observer;
mod stream;

pub use extractor::{Extractor, Features, InterestPoint, Span};
pub use observer::{Observation, Observer};
pub use stream::FeatureStream;
