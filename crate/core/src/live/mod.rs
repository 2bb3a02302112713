//! Recognition as a stream: scores over a sliding window, and the events that they lead to.

mod advice;
mod event;
mod judge;
mod options;
mod recognizer;
mod repetitions;
mod score;

pub use advice::Hint;
pub use event::Event;
pub use judge::Judge;
pub use options::Options;
pub use recognizer::{Point, Recognizer};
pub use score::LiveScore;
