//! The public API, on drawn video and the default model. One program, to link once.

mod adapting;
mod allocation;
mod clip;
mod disturbances;
mod events;
mod footage;
mod frames;
mod frozen;
mod fusion;
mod layers;
mod links;
mod options;
mod people;
mod repetitions;
mod teaching;
mod timestamps;
