//! The `kinelet` command line as a library: files and processes around the core, which has no I/O.

pub mod data;
pub mod progress;
pub mod video;
