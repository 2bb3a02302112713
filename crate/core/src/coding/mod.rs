//! LRSC: a descriptor is projected at random, assigned to a cluster, and sparse-coded on that
//! cluster's dictionary.

mod codebook;
mod encoder;
mod lasso;
mod local;
mod quantised;

pub use codebook::{Codebook, StoredCodebook};
pub use encoder::{Codes, Encoder, TickCode};
pub use lasso::{Lasso, Solution};
pub use local::{Centroids, Dictionary, Projection, StoredChannel};
pub use quantised::{Nibbles, Quantised};
