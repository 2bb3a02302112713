//! A small causal network over the ticks' sparse codes, which sees their order in time.
//!
//! A linear layer narrows each tick to the network's width. Each block then adds a convolution of
//! the rectified values, over this tick and two earlier ones. There are no biases, so stillness
//! gives zeros, which is also the state before a video begins.

use crate::describe::{Geometry, Signature};
use crate::matrix::{Matrix, add_scaled, dot, padded};
use crate::quantised::Quantised;
use crate::ring::Ring;
use crate::simd::greater;

/// The ticks that a block reads.
pub const TAPS: usize = 3;
/// The inputs that follow the atoms.
pub const DENSE_INPUTS: usize = size_of::<(Signature, Geometry)>() / size_of::<f32>();

const MOST_WIDTH: usize = 512;
const MOST_BLOCKS: usize = 16;
const MOST_DILATION: usize = 64;

#[derive(Clone)]
pub struct NetworkWeights {
    /// A row for each atom, and then for each dense input.
    pub input: Quantised,
    /// Each block's dilation, which is the ticks between its taps, and their matrices, newest first.
    pub blocks: Vec<(usize, Quantised)>,
}

pub struct Network {
    input: Matrix,
    blocks: Vec<(usize, Matrix)>,
}

/// What a network remembers of one video.
#[derive(Default)]
pub struct NetworkState {
    /// For each block, its latest inputs.
    histories: Vec<Ring<Vec<f32>>>,
    taps: Vec<f32>,
    change: Vec<f32>,
}

impl Network {
    /// `None` unless all shapes fit and all values are sane.
    pub fn new(weights: &NetworkWeights, atoms: usize) -> Option<Self> {
        let inputs = atoms + DENSE_INPUTS;
        let width = weights.input.values.len() / inputs;
        if !(1..=MOST_WIDTH).contains(&width) || weights.blocks.len() > MOST_BLOCKS {
            return None;
        }
        let block = |(dilation, taps): &(usize, Quantised)| {
            let dilation = Some(*dilation).filter(|ticks| (1..=MOST_DILATION).contains(ticks));
            dilation.zip(taps.expand(TAPS * width, width))
        };
        Some(Self {
            input: weights.input.expand(inputs, width)?,
            blocks: weights.blocks.iter().map(block).collect::<Option<_>>()?,
        })
    }

    pub fn width(&self) -> usize {
        self.input.columns()
    }

    pub fn state(&self) -> NetworkState {
        let history = |(dilation, _): &(usize, _)| {
            Ring::new((TAPS - 1) * dilation + 1, vec![0.0; self.width()])
        };
        NetworkState {
            histories: self.blocks.iter().map(history).collect(),
            taps: Vec::with_capacity(TAPS * self.width()),
            change: vec![0.0; padded(self.width())],
        }
    }

    /// Takes the next tick: the pooled coefficients of the atoms in use, and its [`dense_inputs`].
    pub fn step(
        &self,
        state: &mut NetworkState,
        entries: &[(u16, f32)],
        dense: &[f32; DENSE_INPUTS],
        out: &mut Vec<f32>,
    ) {
        out.clear();
        out.resize(self.width(), 0.0);
        for &(atom, energy) in entries {
            add_scaled(out, energy.sqrt(), self.input.row(atom.into()));
        }
        for (&value, row) in dense.iter().zip(self.input.rows() - DENSE_INPUTS..) {
            add_scaled(out, value, self.input.row(row));
        }
        for ((dilation, weights), history) in self.blocks.iter().zip(&mut state.histories) {
            let newest = history.advance();
            newest.copy_from_slice(out);
            rectify(newest);
            state.taps.clear();
            (0..TAPS).for_each(|tap| state.taps.extend(history.aged(tap * dilation)));
            if state.taps.iter().any(|&value| value > 0.0) {
                weights.combine(&state.taps, &mut state.change);
                add_scaled(out, 1.0, &state.change);
            }
        }
        rectify(out);
    }
}

impl NetworkState {
    /// Forgets the video so far.
    pub fn clear(&mut self) {
        let ticks = self.histories.iter_mut().flat_map(Ring::slots_mut);
        ticks.for_each(|values| values.fill(0.0));
    }
}

/// The direction of the flow in each part of the focus, and then the geometry. Like the codes,
/// they fade with the root of the strength.
pub fn dense_inputs(
    strength: f32,
    signature: &Signature,
    geometry: &Geometry,
) -> [f32; DENSE_INPUTS] {
    let (weight, length) = (strength.sqrt(), (dot(signature, signature) + 0.01).sqrt());
    std::array::from_fn(|input| match input.checked_sub(signature.len()) {
        None => 2.0 * weight * signature[input] / length,
        Some(index) => 0.5 * weight * geometry[index],
    })
}

/// Also caps the values, so that no weights in a file can make them overflow.
pub fn rectify(values: &mut [f32]) {
    for value in values {
        *value = -greater(-greater(*value, 0.0), -1e4);
    }
}
