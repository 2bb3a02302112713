//! The grid of a 640×480 frame, which is what webcams give. Each of its pixels is the plain mean of
//! a block, which integers sum several times as fast as weighted rows.

use fearless_simd::{f32x4, i32x4, prelude::*, u8x16, u32x4};
use fearless_simd_macros::simd;

use super::luma;
use crate::frame::PixelFormat;
use crate::simd::{greater, vectorised};

/// A block's columns, and the rows of it that are read.
pub const SIZE: (usize, usize) = (4, 2);
const PIXELS: f32 = (SIZE.0 * SIZE.1) as f32;
/// Every other byte, which leaves each room for a sum.
const EVEN: u32 = 0x00ff_00ff;

/// Writes one row of the grid. A pixel of `format` must have one byte or four.
pub fn average(rows: [&[u8]; 2], format: PixelFormat, out: &mut [f32]) {
    match format.bytes() {
        1 => vectorised!(grey(rows, format, out)),
        _ => vectorised!(colour(rows, format, out)),
    }
}

#[simd]
fn grey<S: Simd>(_: S, rows: [&[u8]; 2], format: PixelFormat, out: &mut [f32]) {
    let (black, gain) = luma::levels(format);
    let pairs = |block: [u8; 4]| {
        let block = u32::from_le_bytes(block);
        (block & EVEN) + (block >> 8 & EVEN)
    };
    let (upper, lower) = (
        &rows[0].as_chunks().0[..out.len()],
        &rows[1].as_chunks().0[..out.len()],
    );
    for x in 0..out.len() {
        let halves = pairs(upper[x]) + pairs(lower[x]);
        let mean = ((halves & 0xffff) + (halves >> 16)) as i32 as f32 / PIXELS;
        out[x] = greater(mean - black, 0.0) * gain;
    }
}

#[simd]
fn colour<S: Simd>(simd: S, rows: [&[u8]; 2], format: PixelFormat, out: &mut [f32]) {
    let scale = luma::levels(format).1 / PIXELS;
    let weights = luma::weights(format).map(|weight| f32::from(weight) * scale);
    let blocks = rows[0]
        .as_chunks::<64>()
        .0
        .iter()
        .zip(rows[1].as_chunks::<64>().0);
    for (out, (upper, lower)) in out.as_chunks_mut::<4>().0.iter_mut().zip(blocks) {
        let zero = u32x4::splat(simd, 0);
        // The first and third bytes share a lane. Green is what they leave of the whole pixels' sum.
        let (mut outer, mut whole) = ([zero; 4], [zero; 4]);
        for block in 0..4 {
            let upper: u32x4<S> = u8x16::from_slice(simd, &upper[16 * block..][..16]).bitcast();
            let lower: u32x4<S> = u8x16::from_slice(simd, &lower[16 * block..][..16]).bitcast();
            outer[block] = (upper & EVEN) + (lower & EVEN);
            whole[block] = upper + lower;
        }
        let outer = totals(outer);
        let green = (totals(whole) - outer) >> 8 & 0xffff;
        let sum = float(outer & 0xffff) * weights[0]
            + float(green) * weights[1]
            + float(outer >> 16) * weights[2];
        sum.store_slice(out);
    }
}

/// The sum of each vector's lanes.
#[inline(always)]
fn totals<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> u32x4<S> {
    let (front, back) = (a.zip_low(c) + a.zip_high(c), b.zip_low(d) + b.zip_high(d));
    front.zip_low(back) + front.zip_high(back)
}

#[inline(always)]
fn float<S: Simd>(sums: u32x4<S>) -> f32x4<S> {
    sums.bitcast::<i32x4<S>>().to_float()
}
