//! Kernels are generic over the instruction set. They use fixed lane counts and no fused
//! multiply-add, so that every target rounds alike.

use fearless_simd::{f32x4, prelude::*};

/// Calls a `#[simd]` kernel with the best instruction set that this CPU has.
macro_rules! vectorised {
    ($kernel:ident($($argument:expr),* $(,)?)) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => $kernel(simd, $($argument),*))
    };
}
pub(crate) use vectorised;

#[inline(always)]
pub fn load4<S: Simd>(simd: S, values: &[f32], at: usize) -> f32x4<S> {
    f32x4::from_slice(simd, &values[at..at + 4])
}

/// One instruction everywhere, unlike `f32::max`, which must treat NaN specially.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}
