//! What the WebAssembly modules share: JavaScript's pixels, options, events and milliseconds.

#![cfg(target_arch = "wasm32")]

mod events;
mod options;
mod raster;

pub use events::write_events;
pub use options::read_options;
pub use raster::{Layout, Raster, checked_side};

pub const MS_PER_SECOND: f64 = 1000.0;

/// Smaller than the default allocator, which is also inlined into every `drop`.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
