//! The `kinelet` command line as a library: files and processes around the core, which has no I/O.
//!
//! [`data`] lists clips, [`video`] decodes them, [`learning`] makes a model of them and
//! [`evaluation`] scores one.

mod atomic;
pub mod data;
pub mod destination;
pub mod evaluation;
pub mod learning;
pub mod model_file;
pub mod progress;
pub mod settings;
pub mod video;
