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
//! A [`Link`] carries a taught model in a URL, and a [`Fusion`] joins several cameras. [`learn`]
//! makes models.
//!
//! Times are seconds. Positions are fractions of the upright frame. The crate does no I/O, and
//! gives the same bits on every target.

#![warn(missing_docs)]

pub mod learn;
#[cfg(feature = "research")]
#[doc(hidden)]
pub mod research;
pub mod settings;

// Recognising. docs/architecture.md follows a frame through these.
mod classifier;
mod coding;
mod describe;
mod features;
mod frame;
mod live;
mod motion;
mod movers;
mod network;
mod points;
mod pooling;
mod predict;
mod sampling;
mod view;

// What `learn` offers.
mod solvers;
mod teach;
mod train;
mod transfer;

// Models, and how they are stored.
mod label;
mod link;
mod model;
mod quantised;

// Used throughout.
mod error;
mod matrix;
mod plane;
mod ring;
mod simd;

pub use error::{Error, Result};
pub use frame::{Frame, PixelFormat, Region, RowSource};
pub use label::NONE;
pub use link::Link;
pub use live::{Event, Fusion, Hint, Options, Person, PersonEvent, Point, Reading, Recognizer};
pub use model::{Model, Summary};
