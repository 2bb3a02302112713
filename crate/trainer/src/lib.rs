//! Makes and tests models from video files, around the core, which has no I/O.
//!
//! [`data`] lists clips and [`video`] decodes them. [`learning`], [`teaching`] and [`adapting`]
//! make a model of them, and [`evaluation`] scores one.

pub mod adapting;
pub mod atomic;
mod bounded;
pub mod data;
pub mod evaluation;
pub mod learning;
pub mod progress;
mod secrets;
pub mod settings;
pub mod teaching;
pub mod video;
