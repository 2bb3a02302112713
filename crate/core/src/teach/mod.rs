//! Teaching: a classifier from a few takes, on a codebook that is already there.

mod fit;
mod lesson;
mod memories;
mod recorder;
mod take;
mod teacher;

pub use lesson::Lesson;
pub use memories::Memories;
pub use recorder::Recorder;
pub use take::Take;
