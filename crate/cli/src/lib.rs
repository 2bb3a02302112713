//! The `kinelet` command line as a library: files and processes around the core, which has no I/O.
//!
//! [`data`] lists clips, [`video`] decodes them, [`learning`] makes a model of them and
//! [`evaluation`] scores one. [`watching`] runs one on files and cameras, and [`network`] joins
//! cameras over MQTT.

pub mod adapting;
mod atomic;
mod bounded;
pub mod data;
pub mod destination;
pub mod evaluation;
pub mod learning;
pub mod model_file;
pub mod network;
pub mod progress;
mod secrets;
pub mod settings;
pub mod teaching;
pub mod video;
pub mod watching;
