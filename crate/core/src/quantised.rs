//! Matrices of small integers, as models hold them. Learning rounds to them before it goes on, so
//! a model gives the same results before and after it is saved.

use crate::matrix::Matrix;

/// Row r is `steps[r]` times its integers.
#[derive(Clone, Default, PartialEq)]
pub struct Quantised {
    pub steps: Vec<f32>,
    /// Row by row, in two's complement.
    pub values: Vec<u8>,
}

fn peak(row: &[f32]) -> f32 {
    row.iter().fold(1e-12_f32, |peak, v| peak.max(v.abs()))
}

impl Quantised {
    /// The levels that fit in half a byte.
    pub const NIBBLE_LEVELS: i8 = 7;

    /// Rounds each row to integers from −`levels` to `levels`. Fewer levels compress better.
    pub fn new(matrix: &Matrix, levels: i8) -> Self {
        Self::round(matrix, |row| peak(row) / f32::from(levels))
    }

    /// Like [`Self::new`], with steps of few digits, which also compress.
    #[cfg(feature = "research")]
    pub fn compact(matrix: &Matrix, levels: i8) -> Self {
        let shortened = |step: f32| f32::from_bits(step.to_bits() & 0xfff0_0000);
        Self::round(matrix, |row| shortened(peak(row) / f32::from(levels)))
    }

    /// With one step for all rows.
    #[cfg(feature = "research")]
    pub fn in_steps_of(matrix: &Matrix, step: f32) -> Self {
        Self::round(matrix, |_| step)
    }

    fn round(matrix: &Matrix, step: impl Fn(&[f32]) -> f32) -> Self {
        let mut rounded = Self::default();
        for row in matrix.iter() {
            let step = step(row);
            let integer = |value: &f32| libm::roundf(value / step) as i8 as u8;
            rounded.steps.push(step);
            rounded.values.extend(row.iter().map(integer));
        }
        rounded
    }

    pub fn rows(&self) -> usize {
        self.steps.len()
    }

    /// Two integers in each byte, for links, which nothing compresses. `None` if one does not fit.
    pub fn to_nibbles(&self) -> Option<Vec<u8>> {
        let fits = |&value: &u8| (-8..8).contains(&value.cast_signed());
        let pack = |pair: &[u8]| pair[0] << 4 | pair.get(1).map_or(0, |low| low & 15);
        (self.values.iter().all(fits)).then(|| self.values.chunks(2).map(pack).collect())
    }

    pub fn from_nibbles(steps: &[f32], nibbles: &[u8], columns: usize) -> Self {
        let unpack = |&pair: &u8| [pair, pair << 4].map(|high| (high as i8 >> 4).cast_unsigned());
        let values = nibbles.iter().flat_map(unpack);
        Self {
            values: values.take(steps.len().saturating_mul(columns)).collect(),
            steps: steps.to_vec(),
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
        let integers = self.values.chunks_exact(columns);
        for (row, (values, step)) in integers.zip(&self.steps).enumerate() {
            for (out, &value) in matrix.row_mut(row).iter_mut().zip(values) {
                *out = f32::from(value as i8) * step;
            }
        }
        Some(matrix)
    }
}
