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

/// The two integers in each byte.
pub fn unpack(nibbles: &[u8]) -> impl Iterator<Item = u8> {
    let halves = |&pair: &u8| [pair, pair << 4].map(|high| (high as i8 >> 4).cast_unsigned());
    nibbles.iter().flat_map(halves)
}

/// A step of few digits, which compresses, at which the row rounds to at most `levels`, up to 7.
#[cfg(feature = "research")]
fn short_step(row: &[f32], levels: i8) -> f32 {
    // Dropping the digits takes up to a ninth off.
    let step = 1.06 * peak(row) / f32::from(levels);
    f32::from_bits(step.to_bits() & 0xfff0_0000)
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
        Self::round(matrix, |row| short_step(row, levels))
    }

    /// With one step for all rows, but a longer one for a row that would not fit in nibbles.
    #[cfg(feature = "research")]
    pub fn in_steps_of(matrix: &Matrix, step: f32) -> Self {
        Self::round(matrix, |row| step.max(short_step(row, Self::NIBBLE_LEVELS)))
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

    /// Two integers in each byte. `None` if one does not fit.
    pub fn to_nibbles(&self) -> Option<Vec<u8>> {
        let fits = |&value: &u8| (-8..8).contains(&value.cast_signed());
        let pack = |pair: &[u8]| pair[0] << 4 | pair.get(1).map_or(0, |low| low & 15);
        (self.values.iter().all(fits)).then(|| self.values.chunks(2).map(pack).collect())
    }

    pub fn from_nibbles(steps: &[f32], nibbles: &[u8], columns: usize) -> Self {
        Self {
            values: unpack(nibbles)
                .take(steps.len().saturating_mul(columns))
                .collect(),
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
