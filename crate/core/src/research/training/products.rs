//! Matrix products over all the ticks of a clip. They round alike on every machine, which those of
//! the general libraries do not, so that training gives the same bytes everywhere.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;

use crate::matrix::padded;
use crate::simd::vectorised;

/// The rows that are worked on at once, so that each load serves several.
const ROWS: usize = 4;

/// A matrix whose entry (r, c) is `values[r * row_step + c * column_step]`, so it may be transposed.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub values: &'a [f32],
    pub row_step: usize,
    pub column_step: usize,
}

/// `out += left × right`. The rows of `right` and of `out` have `columns` values and their padding.
pub fn add_product(out: &mut [f32], left: Strided, right: &[f32], columns: usize) {
    vectorised!(product(out, left, right, padded(columns)));
}

#[simd]
fn product<S: Simd>(simd: S, out: &mut [f32], left: Strided, right: &[f32], stride: usize) {
    let rows = out.len() / stride;
    let mut row = 0;
    while row < rows {
        let left = Strided {
            values: &left.values[row * left.row_step..],
            ..left
        };
        let (out, mut column) = (&mut out[row * stride..], 0);
        let is_full = row + ROWS <= rows;
        while column < stride {
            // With narrower vectors, a wide tile's sums would not fit in the registers.
            let is_wide = S::f32s::LEN >= 16;
            column += match (is_full, if is_wide { (stride - column) / 16 } else { 1 }) {
                (true, 1) => tile::<S, ROWS, 1>(simd, out, left, right, stride, column),
                (true, 2 | 5) => tile::<S, ROWS, 2>(simd, out, left, right, stride, column),
                (true, 3 | 6) => tile::<S, ROWS, 3>(simd, out, left, right, stride, column),
                (true, _) => tile::<S, ROWS, 4>(simd, out, left, right, stride, column),
                (false, 1..4) => tile::<S, 1, 1>(simd, out, left, right, stride, column),
                (false, _) => tile::<S, 1, 4>(simd, out, left, right, stride, column),
            };
        }
        row += if is_full { ROWS } else { 1 };
    }
}

/// `R` rows by `C` vectors of the product. Returns the columns that it covered.
#[inline(always)]
fn tile<S: Simd, const R: usize, const C: usize>(
    simd: S,
    out: &mut [f32],
    left: Strided,
    right: &[f32],
    stride: usize,
    column: usize,
) -> usize {
    let mut sums = [[f32x16::splat(simd, 0.0); C]; R];
    for (inner, line) in right.chunks_exact(stride).enumerate() {
        let line = &line[column..][..16 * C];
        for (row, sums) in sums.iter_mut().enumerate() {
            let weight = left.values[row * left.row_step + inner * left.column_step];
            for (sum, lanes) in sums.iter_mut().zip(line.as_chunks::<16>().0.iter()) {
                *sum += f32x16::from_slice(simd, lanes) * weight;
            }
        }
    }
    for (row, sums) in sums.iter().enumerate() {
        let line = &mut out[row * stride + column..][..16 * C];
        for (sum, lanes) in sums.iter().zip(line.as_chunks_mut::<16>().0.iter_mut()) {
            (f32x16::from_slice(simd, lanes) + *sum).store_slice(lanes);
        }
    }
    16 * C
}
