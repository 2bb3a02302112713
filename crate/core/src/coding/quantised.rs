//! Matrices as a model stores them. Learning rounds them the same way, so a model gives the same
//! results before and after it is saved.

use serde::{Deserialize, Serialize};

use crate::matrix::Matrix;

/// Row r is `steps[r]` times its integers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Quantised {
    steps: Vec<f32>,
    values: Vec<i8>,
}

impl Quantised {
    /// Rounds each row to integers from −`levels` to `levels`. Fewer levels compress better.
    pub fn new(matrix: &Matrix, levels: i8) -> Self {
        let mut stored = Self {
            steps: Vec::new(),
            values: Vec::new(),
        };
        for row in matrix.iter() {
            let step = row.iter().fold(1e-12_f32, |peak, v| peak.max(v.abs())) / f32::from(levels);
            stored.steps.push(step);
            stored
                .values
                .extend(row.iter().map(|value| libm::roundf(value / step) as i8));
        }
        stored
    }

    /// `None` unless it has this shape and sane values.
    pub fn expand(&self, rows: usize, columns: usize) -> Option<Matrix> {
        let sane = self.steps.iter().all(|step| (0.0..1e4).contains(step));
        if !sane || self.steps.len() != rows || self.values.len() != rows * columns {
            return None;
        }
        let mut matrix = Matrix::zeros(rows, columns);
        for (row, (values, step)) in self
            .values
            .chunks_exact(columns)
            .zip(&self.steps)
            .enumerate()
        {
            for (out, &value) in matrix.row_mut(row).iter_mut().zip(values) {
                *out = f32::from(value) * step;
            }
        }
        Some(matrix)
    }
}
