//! Puts frames of any size and rate on the pipeline's own grid and clock.

mod clock;
mod grid;

pub use clock::Clock;
pub use grid::Grid;
