//! Muon (Jordan and others, 2024) for one matrix: momentum, with its singular values made alike.
//! Rare directions then learn as fast as common ones.

use super::Optimiser;
use super::products::{Strided, add_product};
use crate::matrix::{Matrix, add_scaled, dot, padded, scale};

const MOMENTUM: f32 = 0.95;
/// Of the polynomial ax + bx³ + cx⁵, which takes singular values near 1 in this many rounds.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
const ROUNDS: usize = 4;

pub struct Muon {
    mean: Matrix,
    rate: f32,
    decay: f32,
}

impl Muon {
    /// For a matrix with no more columns than rows. `rate` and `decay` mean what Adam's do.
    pub fn new(values: &Matrix, rate: f32, decay: f32) -> Self {
        let mean = Matrix::zeros(values.rows(), values.columns());
        Self { mean, rate, decay }
    }
}

impl Optimiser for Muon {
    fn step(&mut self, values: &mut Matrix, gradient: &Matrix, pace: f32) {
        scale(self.mean.flat_mut(), MOMENTUM);
        add_scaled(self.mean.flat_mut(), 1.0, gradient.flat());
        let mut direction = gradient.clone();
        add_scaled(direction.flat_mut(), MOMENTUM, self.mean.flat());
        orthogonalise(&mut direction);
        // Adam's steps are typically a fifth of its rate.
        let size = 0.2 * (values.rows() as f32).sqrt();
        scale(values.flat_mut(), 1.0 - pace * self.rate * self.decay);
        add_scaled(
            values.flat_mut(),
            -pace * self.rate * size,
            direction.flat(),
        );
    }
}

/// By Newton–Schulz iteration.
fn orthogonalise(matrix: &mut Matrix) {
    let (columns, [a, b, c]) = (matrix.columns(), COEFFICIENTS);
    let (length, stride) = (dot(matrix.flat(), matrix.flat()).sqrt(), padded(columns));
    scale(matrix.flat_mut(), 1.0 / (length + 1e-12));
    for _ in 0..ROUNDS {
        let before = matrix.clone();
        let mut gram = Matrix::zeros(columns, columns);
        let mut factor = gram.clone();
        let transposed = Strided {
            values: before.flat(),
            row_step: 1,
            column_step: stride,
        };
        add_product(gram.flat_mut(), transposed, before.flat(), columns);
        let by_rows = Strided {
            values: gram.flat(),
            row_step: stride,
            column_step: 1,
        };
        add_product(factor.flat_mut(), by_rows, gram.flat(), columns);
        scale(factor.flat_mut(), c);
        add_scaled(factor.flat_mut(), b, gram.flat());
        scale(matrix.flat_mut(), a);
        let by_rows = Strided {
            values: before.flat(),
            ..by_rows
        };
        add_product(matrix.flat_mut(), by_rows, factor.flat(), columns);
    }
}
