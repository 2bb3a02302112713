//! The few dense kernels that projection, coding and the SVM spend their time in.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;

use crate::simd::vectorised;

const LANES: usize = 16;

/// A length rounded up to whole vectors.
pub fn padded(length: usize) -> usize {
    length.next_multiple_of(LANES)
}

/// Row-major, with each row zero-padded to whole vectors.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    columns: usize,
    stride: usize,
    values: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let stride = padded(columns.max(1));
        Self {
            columns,
            stride,
            values: vec![0.0; rows * stride],
        }
    }

    pub fn from_rows<R: AsRef<[f32]>>(columns: usize, rows: impl IntoIterator<Item = R>) -> Self {
        let mut matrix = Self::zeros(0, columns);
        for row in rows {
            matrix.push(row.as_ref());
        }
        matrix
    }

    pub fn push(&mut self, row: &[f32]) {
        let end = self.values.len() + self.stride;
        self.values.extend_from_slice(&row[..self.columns]);
        self.values.resize(end, 0.0);
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.stride
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.stride..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.stride..][..self.columns]
    }

    #[inline(always)]
    pub fn padded_row(&self, row: usize) -> &[f32] {
        &self.values[row * self.stride..][..self.stride]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        self.values
            .chunks_exact(self.stride)
            .map(|row| &row[..self.columns])
    }

    /// All rows, with their padding.
    pub fn flat(&self) -> &[f32] {
        &self.values
    }

    pub fn flat_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    pub fn scale(&mut self, factor: f32) {
        scale(&mut self.values, factor);
    }

    pub fn transposed(&self) -> Self {
        let mut result = Self::zeros(self.columns, self.rows());
        for (r, row) in self.iter().enumerate() {
            for (c, &value) in row.iter().enumerate() {
                result.values[c * result.stride + r] = value;
            }
        }
        result
    }

    /// `out = Σ weights[r] × row r`, over the padded width.
    pub fn combine(&self, weights: &[f32], out: &mut [f32]) {
        vectorised!(combine(
            &self.values,
            self.stride,
            weights,
            &mut out[..self.stride]
        ));
    }

    /// The matrix product `self × other`.
    pub fn times(&self, other: &Matrix) -> Self {
        let mut result = Self::zeros(self.rows(), other.columns);
        for (row, out) in self
            .iter()
            .zip(result.values.chunks_exact_mut(other.stride))
        {
            other.combine(row, out);
        }
        result
    }
}

#[simd]
fn combine<S: Simd>(simd: S, values: &[f32], stride: usize, weights: &[f32], out: &mut [f32]) {
    let mut start = 0;
    // Three vectors are twelve of wasm's sixteen registers.
    while start < stride {
        start += match (stride - start) / LANES {
            1 => combine_columns::<S, 1>(simd, values, stride, weights, start, out),
            2 | 4 => combine_columns::<S, 2>(simd, values, stride, weights, start, out),
            _ => combine_columns::<S, 3>(simd, values, stride, weights, start, out),
        };
    }
}

#[inline(always)]
fn combine_columns<S: Simd, const N: usize>(
    simd: S,
    values: &[f32],
    stride: usize,
    weights: &[f32],
    start: usize,
    out: &mut [f32],
) -> usize {
    let mut sums = [f32x16::splat(simd, 0.0); N];
    for (row, &weight) in weights.iter().enumerate() {
        let part = &values[row * stride + start..][..N * LANES];
        for (sum, lanes) in sums.iter_mut().zip(part.as_chunks::<LANES>().0.iter()) {
            *sum += f32x16::from_slice(simd, lanes) * weight;
        }
    }
    for (sum, lanes) in sums
        .iter()
        .zip(out[start..].as_chunks_mut::<LANES>().0.iter_mut())
    {
        sum.store_slice(lanes);
    }
    N * LANES
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    vectorised!(dot_kernel(a, &b[..a.len()]))
}

#[simd]
fn dot_kernel<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = f32x16::splat(simd, 0.0);
    for (a, b) in a.iter().zip(b) {
        sums += f32x16::from_slice(simd, a) * f32x16::from_slice(simd, b);
    }
    a_rest
        .iter()
        .zip(b_rest)
        .fold(sums.reduce_sum(), |sum, (a, b)| sum + a * b)
}

/// `target += weight × other`
pub fn add_scaled(target: &mut [f32], weight: f32, other: &[f32]) {
    vectorised!(add_scaled_kernel(target, weight, other));
}

#[simd]
fn add_scaled_kernel<S: Simd>(_: S, target: &mut [f32], weight: f32, other: &[f32]) {
    for (target, other) in target.iter_mut().zip(other) {
        *target += weight * other;
    }
}

pub fn scale(values: &mut [f32], factor: f32) {
    for value in values {
        *value *= factor;
    }
}

/// Scales to unit length. Zero stays zero.
pub fn normalise(values: &mut [f32]) {
    let length = dot(values, values).sqrt();
    if length > 1e-12 {
        scale(values, 1.0 / length);
    }
}

/// The index of the first of the greatest values.
pub fn argmax(values: &[f32]) -> usize {
    (1..values.len()).fold(0, |best, i| if values[i] > values[best] { i } else { best })
}

/// The value that `share` of the values lie below. Reorders them.
pub fn quantile(values: &mut [f32], share: f32) -> Option<f32> {
    let rank = (values.len().checked_sub(1)? as f32 * share) as usize;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}
