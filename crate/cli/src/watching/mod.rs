//! Running a model on files and cameras: a [`Feed`] brings frames, and a [`Watcher`] makes events
//! of them.

mod annotation;
mod camera;
pub mod clock;
mod exec;
mod feed;
mod http;
mod pump;
mod scene;
mod stop;
mod watcher;

pub use annotation::AnnotatedCopy;
pub use exec::Exec;
pub use feed::{Arrival, Feed, Shot};
pub use scene::check_one_scene;
pub use stop::Stop;
pub use watcher::Watcher;
