//! One clip through the dictionaries, the network and the heads, and its errors back again.

use super::coder::SparseCoder;
use super::layers::{Layers, Linear};
use super::loss::{Heads, Target};
use super::parameters::{DILATIONS, Parameters};
use super::projected::Point;
use crate::matrix::{Matrix, add_scaled, padded};
use crate::network::DENSE_INPUTS;
use crate::settings::Settings;

/// The parameters, made ready to be run both ways.
pub struct Pass<'a> {
    at: &'a Parameters,
    coder: SparseCoder<'a>,
    layers: Layers<'a>,
    outputs: Linear<'a>,
    heads: Heads,
}

impl<'a> Pass<'a> {
    pub fn new(at: &'a Parameters, settings: &Settings, heads: Heads) -> Self {
        Self {
            at,
            coder: SparseCoder::new(&at.atoms, settings),
            layers: Layers::new(&at.layers, &DILATIONS),
            outputs: Linear::new(&at.heads, 0..at.heads.rows() - 1),
            heads,
        }
    }

    /// A gradient to add to.
    pub fn zeros(&self) -> Parameters {
        let mut zeros = self.at.clone();
        zeros.all().for_each(|matrix| matrix.flat_mut().fill(0.0));
        zeros
    }

    /// Returns the clip's loss.
    pub fn add_gradient(
        &self,
        points: Vec<Point>,
        dense: &[[f32; DENSE_INPUTS]],
        targets: &[Target],
        gradient: &mut Parameters,
    ) -> f32 {
        let (ticks, width) = (targets.len(), self.at.heads.rows() - 1);
        let mut inputs = Matrix::zeros(ticks, self.at.layers[0].rows());
        let solutions = self.coder.forward(&points, &mut inputs);
        let atoms = inputs.columns() - DENSE_INPUTS;
        for (tick, dense) in dense.iter().enumerate() {
            inputs.row_mut(tick)[atoms..].copy_from_slice(dense);
        }
        let activations = self.layers.forward(&inputs);
        let output = &activations[activations.len() - 1];

        let biases = std::iter::repeat_n(self.at.heads.row(width), ticks);
        let mut errors = Matrix::from_rows(self.heads.outputs(), biases);
        self.outputs.forward(output, 0, &mut errors);
        let mut loss = 0.0;
        for (tick, target) in targets.iter().enumerate() {
            loss += self.heads.differentiate(errors.row_mut(tick), target);
            add_scaled(gradient.heads.row_mut(width), 1.0, errors.row(tick));
        }

        let mut output_errors = Matrix::zeros(ticks, width);
        let of_weights = &mut gradient.heads.flat_mut()[..width * padded(errors.columns())];
        (self.outputs).backward(output, 0, &errors, &mut output_errors, of_weights);
        let input_errors =
            (self.layers).backward(&inputs, &activations, &output_errors, &mut gradient.layers);
        let codes = (points, solutions);
        (self.coder).backward(codes, &inputs, &input_errors, &mut gradient.atoms);
        loss
    }
}
