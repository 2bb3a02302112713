//! Kinelet's WebAssembly boundary. It only translates: the method is in the `kinelet` crate, and
//! the public JavaScript interface in `www/package`.

#![cfg(target_arch = "wasm32")]

mod camera;
mod capture;
mod options;
mod picture;
mod pipeline;
mod recording;
#[cfg(test)]
mod tests;

pub use camera::{close_camera, open_camera};
pub use picture::Picture;
pub use pipeline::Pipeline;
pub use recording::Recording;

const MS_PER_SECOND: f64 = 1000.0;

/// Smaller than the default allocator, which is also inlined into every `drop`.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
