//! All that the `kinelet` command does, as a library.
//!
//! [`watching`] runs a model on files and cameras, and [`network`] joins cameras over MQTT. The
//! modules that make and test models are those of `kinelet-trainer`.

mod certificates;
mod commands;
pub mod destination;
pub mod model_file;
pub mod network;
mod run;
pub mod watching;

pub use kinelet_trainer::{
    adapting, data, evaluation, learning, progress, settings, teaching, video,
};
pub use run::run;
