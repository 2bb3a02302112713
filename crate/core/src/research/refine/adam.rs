//! Adam (Kingma and Ba, 2015) for one matrix, with decoupled weight decay.

use crate::matrix::Matrix;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.99;

pub struct Adam {
    pub values: Matrix,
    means: Matrix,
    squares: Matrix,
    /// How much of the running squares is still their zero start.
    unseen: f32,
}

impl Adam {
    pub fn new(values: Matrix) -> Self {
        let zeros = Matrix::zeros(values.rows(), values.columns());
        Self {
            values,
            means: zeros.clone(),
            squares: zeros,
            unseen: 1.0,
        }
    }

    pub fn step(&mut self, gradient: &Matrix, rate: f32, decay: f32) {
        self.unseen *= MEMORY;
        let size = rate * (1.0 - self.unseen).sqrt();
        let state = self
            .means
            .flat_mut()
            .iter_mut()
            .zip(self.squares.flat_mut());
        let entries = self.values.flat_mut().iter_mut().zip(gradient.flat());
        for ((value, gradient), (mean, square)) in entries.zip(state) {
            // The tiny terms keep the state of unused entries from becoming subnormal, and slow.
            *mean += (1.0 - MOMENTUM) * (gradient - *mean) + 1e-30;
            *square += (1.0 - MEMORY) * (gradient * gradient - *square) + 1e-14;
            *value -= size * *mean / square.sqrt() + rate * decay * *value;
        }
    }
}
