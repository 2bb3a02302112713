//! LRSC: a descriptor is projected at random, assigned to a cluster, and sparse-coded on that
//! cluster's dictionary.

mod codebook;
mod encoder;
mod lasso;
mod local;

pub use codebook::{Codebook, CodebookWeights};
pub use encoder::{Codes, Encoder, TickCode};
pub use lasso::Lasso;
#[cfg(feature = "research")]
pub use lasso::Solution;
pub use local::{Centroids, ChannelWeights, Dictionary, Projection};
