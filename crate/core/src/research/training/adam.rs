//! Adam (Kingma and Ba, 2015) for one matrix, with decoupled weight decay.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Optimiser;
use crate::matrix::Matrix;
use crate::simd::vectorised;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.99;

pub struct Adam {
    /// Running means of the gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The share of those that is still their starting value of zero.
    start: f32,
    rate: f32,
    decay: f32,
}

impl Adam {
    pub fn new(values: &Matrix, rate: f32, decay: f32) -> Self {
        let zeros = vec![0.0; values.flat().len()];
        Self {
            means: zeros.clone(),
            squares: zeros,
            start: 1.0,
            rate,
            decay,
        }
    }
}

impl Optimiser for Adam {
    fn step(&mut self, values: &mut Matrix, gradient: &Matrix, pace: f32) {
        self.start *= MEMORY;
        vectorised!(step(self, values.flat_mut(), gradient.flat(), pace));
    }
}

#[simd]
fn step<S: Simd>(_: S, adam: &mut Adam, values: &mut [f32], gradient: &[f32], pace: f32) {
    let rate = pace * adam.rate;
    let (size, decay) = (rate * (1.0 - adam.start).sqrt(), rate * adam.decay);
    let state = adam.means.iter_mut().zip(&mut adam.squares);
    for ((value, gradient), (mean, square)) in values.iter_mut().zip(gradient).zip(state) {
        // The tiny terms keep the state of unused entries from becoming subnormal, and slow.
        *mean += (1.0 - MOMENTUM) * (gradient - *mean) + 1e-30;
        *square += (1.0 - MEMORY) * (gradient * gradient - *square) + 1e-14;
        *value -= size * *mean / square.sqrt() + decay * *value;
    }
}
