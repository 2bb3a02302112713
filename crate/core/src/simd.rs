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

/// `(value + 0.5) as u8` for a value from 0 to 255, in a form that vectorises.
#[inline(always)]
pub fn to_byte(value: f32) -> u8 {
    // Adding 2²³ rounds to a whole number, which is then in the lowest bits.
    const SHIFT: f32 = 8_388_608.0;
    let (raised, nearest) = (value + 0.5, value + 0.5 + SHIFT);
    (nearest.to_bits() - u32::from(nearest - SHIFT > raised)) as u8
}

#[test]
fn to_byte_rounds_as_a_cast_does() {
    let quarters = (0..=4 * 255).map(|quarters| quarters as f32 / 4.0);
    for value in quarters.flat_map(|value| [value.next_down().max(0.0), value, value.next_up()]) {
        assert_eq!(to_byte(value), (value + 0.5) as u8, "{value}");
    }
}
