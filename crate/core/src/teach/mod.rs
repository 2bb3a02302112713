//! Teaching: a classifier from a few takes, on a codebook that is already there.

mod coded;
mod fit;
mod invented;
mod performance;
mod recorder;
mod rhythm;
mod take;
mod teacher;

pub use coded::CodedTake;
pub use recorder::Recorder;
pub use take::Take;
pub use teacher::{MAX_TAKES, review, teach};
