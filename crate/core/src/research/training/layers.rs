//! The network of [`crate::network`] on a whole clip at once, forwards and backwards.

use super::products::{Strided, add_product};
use crate::matrix::{Matrix, add_scaled, dot, padded};
use crate::network::{TAPS, rectify};

/// A linear map from each tick's values, or those of an earlier tick, with a row for each value.
pub struct Linear<'a> {
    weights: &'a [f32],
    transposed: Matrix,
}

impl<'a> Linear<'a> {
    /// Of some of a matrix's rows.
    pub fn new(matrix: &'a Matrix, rows: std::ops::Range<usize>) -> Self {
        let stride = padded(matrix.columns());
        Self {
            weights: &matrix.flat()[rows.start * stride..rows.end * stride],
            transposed: Matrix::from_rows(matrix.columns(), rows.map(|row| matrix.row(row)))
                .transposed(),
        }
    }

    /// Adds what each tick of `from` gives to the tick of `to` that is `lag` later.
    pub fn forward(&self, from: &Matrix, lag: usize, to: &mut Matrix) {
        let columns = to.columns();
        if let Some(later) = to.flat_mut().get_mut(lag * padded(columns)..) {
            add_product(later, by_rows(from.flat(), from), self.weights, columns);
        }
    }

    /// From the errors of `to`, adds to those of `from` and to the weights' gradient.
    pub fn backward(
        &self,
        from: &Matrix,
        lag: usize,
        errors: &Matrix,
        from_errors: &mut Matrix,
        gradient: &mut [f32],
    ) {
        let ticks = errors.rows().saturating_sub(lag);
        if ticks == 0 {
            return;
        }
        let later = &errors.flat()[lag * padded(errors.columns())..];
        let by_columns = Strided {
            values: from.flat(),
            row_step: 1,
            column_step: padded(from.columns()),
        };
        add_product(gradient, by_columns, later, errors.columns());
        let earlier = &mut from_errors.flat_mut()[..ticks * padded(from.columns())];
        add_product(
            earlier,
            by_rows(later, errors),
            self.transposed.flat(),
            from.columns(),
        );
    }
}

fn by_rows<'a>(values: &'a [f32], like: &Matrix) -> Strided<'a> {
    Strided {
        values,
        row_step: padded(like.columns()),
        column_step: 1,
    }
}

pub struct Layers<'a> {
    input: &'a Matrix,
    blocks: Vec<(usize, [Linear<'a>; TAPS])>,
}

impl<'a> Layers<'a> {
    /// `weights` are the input layer's, and then each block's.
    pub fn new(weights: &'a [Matrix], dilations: &[usize]) -> Self {
        let width = weights[0].columns();
        let taps =
            |block| std::array::from_fn(|tap| Linear::new(block, tap * width..(tap + 1) * width));
        Self {
            input: &weights[0],
            blocks: dilations
                .iter()
                .copied()
                .zip(weights[1..].iter().map(taps))
                .collect(),
        }
    }

    /// The rectified values that each block reads, and last the output.
    pub fn forward(&self, inputs: &Matrix) -> Vec<Matrix> {
        let mut values = Matrix::zeros(inputs.rows(), self.input.columns());
        for (tick, inputs) in inputs.iter().enumerate() {
            for (input, value) in non_zeros(inputs) {
                add_scaled(values.row_mut(tick), value, self.input.row(input));
            }
        }
        let rectified = |values: &Matrix| {
            let mut copy = values.clone();
            rectify(copy.flat_mut());
            copy
        };
        let mut activations = vec![rectified(&values)];
        for (block, (dilation, taps)) in self.blocks.iter().enumerate() {
            for (tap, linear) in taps.iter().enumerate() {
                linear.forward(&activations[block], tap * dilation, &mut values);
            }
            activations.push(rectified(&values));
        }
        activations
    }

    /// From the errors of the output to those of the inputs that are not zero.
    pub fn backward(
        &self,
        inputs: &Matrix,
        activations: &[Matrix],
        output_errors: &Matrix,
        gradients: &mut [Matrix],
    ) -> Matrix {
        let zeros = || Matrix::zeros(inputs.rows(), self.input.columns());
        let mut errors = zeros();
        add_where_active(&mut errors, output_errors, &activations[self.blocks.len()]);
        for (block, (dilation, taps)) in self.blocks.iter().enumerate().rev() {
            let (mut read_errors, gradient) = (zeros(), gradients[block + 1].flat_mut());
            let parts = gradient.chunks_exact_mut(gradient.len() / TAPS);
            for (tap, (linear, gradient)) in taps.iter().zip(parts).enumerate() {
                linear.backward(
                    &activations[block],
                    tap * dilation,
                    &errors,
                    &mut read_errors,
                    gradient,
                );
            }
            add_where_active(&mut errors, &read_errors, &activations[block]);
        }
        let mut input_errors = Matrix::zeros(inputs.rows(), inputs.columns());
        for (tick, (inputs, errors)) in inputs.iter().zip(errors.iter()).enumerate() {
            for (input, value) in non_zeros(inputs) {
                add_scaled(gradients[0].row_mut(input), value, errors);
                input_errors.row_mut(tick)[input] = dot(errors, self.input.row(input));
            }
        }
        input_errors
    }
}

/// By way of bit masks, since a branch on each value would seldom be predicted.
fn non_zeros(values: &[f32]) -> impl Iterator<Item = (usize, f32)> {
    values.chunks(64).enumerate().flat_map(|(chunk, values)| {
        let bits = values
            .iter()
            .enumerate()
            .map(|(bit, &value)| u64::from(value != 0.0) << bit);
        let mut mask = bits.fold(0, |mask, bit| mask | bit);
        std::iter::from_fn(move || {
            let bit = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some((64 * chunk + bit, values[bit]))
        })
    })
}

fn add_where_active(sums: &mut Matrix, errors: &Matrix, activations: &Matrix) {
    let terms = errors.flat().iter().zip(activations.flat());
    for (sum, (error, &activation)) in sums.flat_mut().iter_mut().zip(terms) {
        *sum += if activation > 0.0 { *error } else { 0.0 };
    }
}
