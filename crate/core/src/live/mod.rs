//! Recognition as a stream: scores over a sliding window, and the events that they lead to.

mod advice;
mod decider;
mod event;
mod fusion;
mod judge;
mod options;
mod recognizer;
mod repetitions;
mod score;

pub use advice::Hint;
pub use event::Event;
pub use fusion::{Fusion, Reading};
pub use judge::Judge;
pub use options::Options;
pub use recognizer::{Point, Recognizer};
pub use score::LiveScore;
