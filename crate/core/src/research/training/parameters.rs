//! All that training learns: where it starts, and how it is rounded into a model.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::loss::Heads;
use crate::classifier::{Calibration, ClassifierWeights};
use crate::coding::Codebook;
use crate::error::Result;
use crate::matrix::{Matrix, add_scaled, dot};
use crate::model::{Model, Parts};
use crate::network::{DENSE_INPUTS, NetworkWeights, TAPS};
use crate::pooling::OUTPUT_GAIN;
use crate::quantised::Quantised;
use crate::solvers::Random;
use crate::view::ViewWeights;

const WIDTH: usize = 64;
/// With three taps each, the blocks look back 62 ticks.
pub const DILATIONS: [usize; 5] = [1, 2, 4, 8, 16];
/// Margins of ±1 then mean what they do for an SVM, which is how adapting tunes them.
const SLOPE: f32 = 5.0;
/// The step between a layer's rounded weights, as a share of their spread: under three bits each.
const LAYER_STEP: f32 = 0.65;
const ATOM_LEVELS: i8 = 7;
const PROJECTION_LEVELS: i8 = 5;

/// The same shape also holds their gradient.
#[derive(Clone)]
pub struct Parameters {
    pub atoms: Vec<Matrix>,
    /// The input layer, then the blocks.
    pub layers: Vec<Matrix>,
    /// The heads side by side: a row for each of the network's outputs, and then the biases.
    pub heads: Matrix,
}

/// The same codebook with its projections rounded more coarsely, for a smaller download. It costs
/// nothing if training then tunes the dictionaries to them.
pub fn coarsened(codebook: &Codebook) -> Codebook {
    let mut weights = codebook.weights().clone();
    for (channel, (_, coder)) in weights.channels.iter_mut().zip(codebook.coders()) {
        channel.projection = Quantised::compact(&coder.projection.matrix, PROJECTION_LEVELS);
    }
    Codebook::new(weights)
}

fn round_layer(layer: &Matrix) -> Quantised {
    let count = (layer.rows() * layer.columns()) as f32;
    let spread = (dot(layer.flat(), layer.flat()) / count).sqrt();
    Quantised::in_steps_of(layer, LAYER_STEP * spread)
}

fn round_atoms(atoms: &Matrix) -> Quantised {
    Quantised::compact(atoms, ATOM_LEVELS)
}

impl Parameters {
    /// The codebook's atoms, under a random network.
    pub fn new(codebook: &Codebook, heads: Heads, random: &mut Random) -> Self {
        let mut gaussian = |rows: usize, columns: usize, deviation: f32| {
            let mut value = |_| deviation * random.sample::<f32, _>(StandardNormal);
            let rows = (0..rows).map(|_| Vec::from_iter((0..columns).map(&mut value)));
            Matrix::from_rows(columns, rows)
        };
        let inputs = codebook.settings().atoms() + DENSE_INPUTS;
        let mut layers = vec![gaussian(inputs, WIDTH, 0.1)];
        layers.extend(DILATIONS.map(|_| gaussian(TAPS * WIDTH, WIDTH, 0.04)));
        let mut outputs = gaussian(WIDTH + 1, heads.outputs(), 0.02);
        // Most ticks show no action.
        outputs.row_mut(WIDTH)[..heads.actions].fill(-4.0);
        // The phase of an action that has none is never trained, and must stay zero.
        (0..=WIDTH)
            .for_each(|row| outputs.row_mut(row)[heads.actions..3 * heads.actions].fill(0.0));
        let dictionaries = codebook.weights().channels.iter().flat_map(|channel| {
            let expand = |atoms: &Quantised| atoms.expand(atoms.rows(), channel.mean.len());
            channel.dictionaries.iter().filter_map(expand)
        });
        Self {
            atoms: dictionaries.collect(),
            layers,
            heads: outputs,
        }
    }

    pub fn all(&mut self) -> impl Iterator<Item = &mut Matrix> {
        (self.atoms.iter_mut().chain(&mut self.layers)).chain([&mut self.heads])
    }

    /// With the atoms and layers as they will be in the model.
    pub fn rounded(&self) -> Self {
        let all = |matrices: &[Matrix], round: fn(&Matrix) -> Quantised| {
            let expand = |matrix: &Matrix| round(matrix).expand(matrix.rows(), matrix.columns());
            matrices.iter().filter_map(expand).collect()
        };
        Self {
            atoms: all(&self.atoms, round_atoms),
            layers: all(&self.layers, round_layer),
            heads: self.heads.clone(),
        }
    }

    /// `start` is the codebook that training began with.
    pub fn model(&self, start: &Codebook, actions: &[&str]) -> Result<Model> {
        let mut weights = start.weights().clone();
        let dictionaries = (weights.channels.iter_mut()).flat_map(|one| &mut one.dictionaries);
        for (rounded, atoms) in dictionaries.zip(&self.atoms) {
            *rounded = round_atoms(atoms);
        }
        let blocks = self.layers[1..].iter().map(round_layer);
        weights.network = Some(NetworkWeights {
            input: round_layer(&self.layers[0]),
            blocks: DILATIONS.into_iter().zip(blocks).collect(),
        });
        let codebook = Codebook::new(weights);
        let classifier = self.classifier(&codebook, actions);
        let parts = Parts {
            views: vec![ViewWeights::new(None, vec![classifier])],
            ..Parts::default()
        };
        Model::new(codebook, parts)
    }

    /// The heads of the actions and their phases, which read the network's present output alone.
    fn classifier(&self, codebook: &Codebook, actions: &[&str]) -> ClassifierWeights {
        let (mut rows, mut biases) = (Vec::new(), Vec::new());
        for head in self.heads.transposed().iter().take(3 * actions.len()) {
            let mut row = vec![0.0; codebook.width()];
            let on_output = &mut row[codebook.settings().atoms()..];
            add_scaled(on_output, 1.0 / (SLOPE * OUTPUT_GAIN), &head[..WIDTH]);
            rows.push(row);
            biases.push(head[WIDTH] / SLOPE);
        }
        let rounded = |rows| Quantised::new(&Matrix::from_rows(codebook.width(), rows), i8::MAX);
        ClassifierWeights {
            labels: actions.iter().map(|&action| action.into()).collect(),
            weights: rounded(&rows[..actions.len()]),
            phases: rounded(&rows[actions.len()..]),
            phase_biases: biases.split_off(actions.len()),
            biases,
            calibration: Calibration {
                slope: SLOPE,
                offset: 0.0,
            },
        }
    }
}
