//! Kinelet's WebAssembly boundary. It only translates: the method is in the `kinelet` crate, and
//! the public JavaScript interface in `www/package`.

#![cfg(target_arch = "wasm32")]

mod camera;
mod capture;
mod picture;
mod pipeline;
mod recording;
#[cfg(test)]
mod tests;

pub use camera::{close_camera, open_camera};
pub use picture::Picture;
pub use pipeline::{Pipeline, link_fits};
pub use recording::Recording;
