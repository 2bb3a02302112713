//! Live human action recognition from video.
//!
//! Load a [`Model`], push [`Frame`]s into a [`Recognizer`] and read its [`Event`]s:
//!
//! ```no_run
//! use kinelet::{Frame, Model, Options, PixelFormat, Recognizer};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let model = Model::from_bytes(&std::fs::read("models/default.kinelet")?)?;
//! let mut recognizer = Recognizer::new(&model, &Options::default())?;
//! let pixels = vec![0; 640 * 480 * 4];
//! recognizer.push(&Frame::new(&pixels, 640, 480, PixelFormat::Rgba)?, 0.0)?;
//! for event in recognizer.events() {
//!     println!("{event:?}");
//! }
//! # Ok(())
//! # }
//! ```
//!
//! To learn a model, turn clips into [`Features`] with an [`Extractor`], learn a [`Codebook`] from
//! a [`DescriptorSample`] of them, encode each clip and call [`Model::fit`].
//!
//! Times are seconds. Positions are fractions of the upright frame. The crate does no I/O, and
//! gives the same bits on every target.

#![warn(missing_docs)]

// In the order in which a frame passes through them.
mod frame;

mod sampling;

mod motion;

mod points;

mod describe;

mod features;

mod coding;

mod pooling;

mod transfer;
mod view;

mod classifier;

mod live;

// What learns, stores and supports them.
mod error;
mod format;
mod learn;
mod link;
mod matrix;
mod model;
mod plane;
mod ring;
mod settings;
mod simd;
#[cfg(feature = "stages")]
#[doc(hidden)]
pub mod stages;
mod teach;
mod variation;

pub use coding::{Codebook, Codes};
pub use error::{Error, Result};
pub use features::{Extractor, Features, InterestPoint};
pub use frame::{Frame, PixelFormat, Region};
pub use learn::{DescriptorSample, Example, Projected};
pub use live::{Event, Fusion, Hint, LiveScore, Options, Point, Reading, Recognizer};
pub use model::{Model, Prediction, Summary};
pub use settings::{Coder, CodingSettings, Detector, FeatureSettings, Pooling, Scales, Settings};
pub use teach::{Lesson, Recorder, Take};
pub use transfer::{Adaptation, Alignment, Form, Pair};
pub use variation::Variation;

/// The label for stillness and for movement that a model does not know.
pub const NONE: &str = "none";
