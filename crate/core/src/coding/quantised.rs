//! Matrices as a model stores them. Learning rounds them the same way, so a model gives the same
//! results before and after it is saved.

use serde::{Deserialize, Serialize};

use crate::format::in_bulk;
use crate::matrix::Matrix;

/// Row r is `steps[r]` times its integers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Quantised {
    steps: Vec<f32>,
    /// In two's complement.
    #[serde(deserialize_with = "in_bulk")]
    values: Vec<u8>,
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
            stored.values.extend(
                row.iter()
                    .map(|value| libm::roundf(value / step) as i8 as u8),
            );
        }
        stored
    }

    pub fn rows(&self) -> usize {
        self.steps.len()
    }

    /// Exact if it was rounded to [`Nibbles::LEVELS`].
    pub fn to_nibbles(&self) -> Nibbles {
        let nibble = |pair: &[u8], at: usize| pair.get(at).map_or(0, |&value| value & 15);
        let pairs = self.values.chunks(2);
        Nibbles {
            steps: self.steps.clone(),
            pairs: pairs
                .map(|pair| nibble(pair, 0) << 4 | nibble(pair, 1))
                .collect(),
        }
    }

    /// `None` unless it has this shape and sane values.
    pub fn expand(&self, rows: usize, columns: usize) -> Option<Matrix> {
        let sane = self.steps.iter().all(|step| (0.0..1e4).contains(step));
        if !sane || self.steps.len() != rows || Some(self.values.len()) != rows.checked_mul(columns)
        {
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
                *out = f32::from(value as i8) * step;
            }
        }
        Some(matrix)
    }
}

/// A [`Quantised`] matrix with two integers in each byte, for links, which nothing compresses.
#[derive(Serialize, Deserialize)]
pub struct Nibbles {
    steps: Vec<f32>,
    #[serde(deserialize_with = "in_bulk")]
    pairs: Vec<u8>,
}

impl Nibbles {
    pub const LEVELS: i8 = 7;

    pub fn unpack(self, columns: usize) -> Quantised {
        let values = self
            .pairs
            .iter()
            .flat_map(|&pair| [pair as i8 >> 4, (pair << 4) as i8 >> 4].map(i8::cast_unsigned));
        Quantised {
            values: values
                .take(self.steps.len().saturating_mul(columns))
                .collect(),
            steps: self.steps,
        }
    }
}
