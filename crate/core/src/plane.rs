//! One value for each pixel, with a margin so that filters and patches need no edge cases.

use fearless_simd::{f32x4, prelude::*};
use fearless_simd_macros::simd;

use crate::simd::{load4, vectorised};

pub const MARGIN: usize = 8;

#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn new(width: usize, height: usize) -> Self {
        let stride = width + 2 * MARGIN;
        Self {
            width,
            height,
            stride,
            values: vec![0.0; stride * (height + 2 * MARGIN)],
        }
    }

    /// Where pixel (x, y) is in `values`. It may lie in the margin.
    #[inline(always)]
    pub fn index(&self, x: isize, y: isize) -> usize {
        (y + MARGIN as isize) as usize * self.stride + (x + MARGIN as isize) as usize
    }

    #[inline(always)]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[self.index(x as isize, y as isize)]
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[f32] {
        self.shifted_row(0, y as isize)
    }

    /// A row's worth of values that starts at (x, y).
    #[inline(always)]
    pub fn shifted_row(&self, x: isize, y: isize) -> &[f32] {
        &self.values[self.index(x, y)..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [f32] {
        let start = self.index(0, y as isize);
        &mut self.values[start..][..self.width]
    }

    /// Fills the margin with the nearest pixel of the picture.
    pub fn extend_edges(&mut self) {
        let (stride, width) = (self.stride, self.width);
        for row in self
            .values
            .chunks_exact_mut(stride)
            .skip(MARGIN)
            .take(self.height)
        {
            let (left, right) = (row[MARGIN], row[MARGIN + width - 1]);
            row[..MARGIN].fill(left);
            row[MARGIN + width..][..MARGIN].fill(right);
        }
        let (top, bottom) = (MARGIN * stride, (MARGIN + self.height - 1) * stride);
        for step in 1..=MARGIN {
            self.values
                .copy_within(top..top + stride, top - step * stride);
            self.values
                .copy_within(bottom..bottom + stride, bottom + step * stride);
        }
    }

    pub fn add_scaled(&mut self, weight: f32, other: &Plane) {
        crate::matrix::add_scaled(&mut self.values, weight, &other.values);
    }

    /// Becomes the sum of itself and two others, each times its share.
    pub fn blend(&mut self, shares: [f32; 3], first: &Plane, second: &Plane) {
        vectorised!(blend(
            &mut self.values,
            shares,
            &first.values,
            &second.values
        ));
    }

    /// Becomes `source` filtered by [1 2 1]/4 along both axes. Reads the source's margin.
    pub fn smooth(&mut self, source: &Plane) {
        vectorised!(smooth(source, self));
        self.extend_edges();
    }

    /// Becomes the means of `source`'s 2×2 blocks.
    pub fn halve(&mut self, source: &Plane) {
        vectorised!(halve(source, self));
        self.extend_edges();
    }
}

#[simd]
fn blend<S: Simd>(_: S, own: &mut [f32], shares: [f32; 3], first: &[f32], second: &[f32]) {
    for ((own, first), second) in own.iter_mut().zip(first).zip(second) {
        *own = shares[0] * *own + shares[1] * first + shares[2] * second;
    }
}

#[simd]
fn smooth<S: Simd>(_: S, source: &Plane, target: &mut Plane) {
    for y in 0..source.height {
        let row = y as isize;
        let (a0, a1, a2) = three_shifts(source, row - 1);
        let (b0, b1, b2) = three_shifts(source, row);
        let (c0, c1, c2) = three_shifts(source, row + 1);
        let out = &mut target.row_mut(y)[..source.width];
        for x in 0..out.len() {
            let corners = (a0[x] + a2[x]) + (c0[x] + c2[x]);
            let sides = (a1[x] + c1[x]) + (b0[x] + b2[x]);
            out[x] = corners * 0.0625 + sides * 0.125 + b1[x] * 0.25;
        }
    }
}

#[inline(always)]
fn three_shifts(plane: &Plane, y: isize) -> (&[f32], &[f32], &[f32]) {
    (
        plane.shifted_row(-1, y),
        plane.shifted_row(0, y),
        plane.shifted_row(1, y),
    )
}

#[simd]
fn halve<S: Simd>(simd: S, source: &Plane, target: &mut Plane) {
    let values = &source.values[..];
    for y in 0..target.height {
        let (upper, out) = (source.index(0, 2 * y as isize), target.index(0, y as isize));
        let lower = upper + source.stride;
        // The last step may run into the margins, which are wide enough for it.
        for x in (0..target.width).step_by(4) {
            let left = load4(simd, values, upper + 2 * x) + load4(simd, values, lower + 2 * x);
            let right =
                load4(simd, values, upper + 2 * x + 4) + load4(simd, values, lower + 2 * x + 4);
            let means: f32x4<S> = (left.unzip_low(right) + left.unzip_high(right)) * 0.25;
            means.store_slice(&mut target.values[out + x..][..4]);
        }
    }
}
