//! DTSC: carrying a model to another camera, from pairs of clips that show one event in both.

mod adapt;
mod agreement;
mod align;
mod corrected;
mod dtsc;
mod paper;

pub use adapt::{Adaptation, Form, Pair};
pub use align::Alignment;
