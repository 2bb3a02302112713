//! Recognition as a stream: scores over a sliding window, and the events that they lead to.

mod clocks;
mod counter;
mod event;
mod fusion;
mod hints;
mod options;
mod person;
mod phase;
mod reading;
mod recognizer;
mod score;
mod segmenter;
mod spotter;
mod strokes;
mod votes;

pub use event::Event;
pub use fusion::Fusion;
pub use hints::Hint;
pub use options::Options;
pub use person::{Person, PersonEvent};
pub use reading::Reading;
pub use recognizer::{Point, Recognizer};
pub use score::LiveScore;
pub use spotter::{Spotter, replay};
