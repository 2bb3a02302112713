//! Recognition as a stream: scores over a sliding window, and the events that they lead to.

mod counter;
mod event;
mod fusion;
mod hints;
mod options;
mod person;
mod phase;
mod recognizer;
mod score;
mod segmenter;
mod spotter;
mod strokes;

pub use event::Event;
pub use fusion::{Fusion, Reading};
pub use hints::Hint;
pub use options::Options;
pub use person::{Person, PersonEvent};
pub use recognizer::{Point, Recognizer};
pub use score::LiveScore;
pub use spotter::{Spotter, replay};
