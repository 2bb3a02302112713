//! DTSC: carrying a model to another camera, from pairs of clips that show one event in both.

mod adapt;
mod agreement;
mod align;
mod corrected;
mod dtsc;
mod pairs;
mod paper;

#[cfg(feature = "research")]
pub use adapt::adapt_untested;
pub use adapt::{Adaptation, Form, adapt, check_views};
pub use align::{Alignment, align, show_one_scene};
pub use pairs::{FEWEST_PAIRS, Pair};
