//! Task-driven dictionary learning (Mairal, Bach and Ponce, 2012): atoms move down the gradient of
//! a classifier's loss, through pooling and the lasso. Projections and clusters stay as they are.

mod adam;
mod gradient;
mod projected;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::coding::{Codebook, Dictionary};
use crate::matrix::{Matrix, normalise};
use crate::quantised::Quantised;
use crate::solvers::{Random, map_indices};
use crate::train::ATOM_LEVELS as LEVELS;
use adam::Adam;
use gradient::{Gradient, Network};
pub use projected::Projected;

const EPOCHS: usize = 2;
const BATCH: usize = 16;
/// A batch is cut into this many shares whatever the number of cores, so that sums round alike.
const SHARES: usize = 2;
const ATOM_RATE: f32 = 0.01;
const HEAD_RATE: f32 = 0.15;
const HEAD_DECAY: f32 = 0.01;
/// The share of the steps in which the classifier gets a head start.
const WARM_UP: f32 = 0.05;

/// Tunes the dictionaries to tell `actions` from each other and from the clips' other labels.
/// It pays from a few thousand clips up, and needs a pooling that sums.
#[must_use]
pub fn refine(
    codebook: &Codebook,
    clips: &[(&str, &Projected)],
    actions: &[&str],
    seed: u64,
) -> Codebook {
    let settings = codebook.settings();
    let mut labels = actions.to_vec();
    let mut class = |label| {
        labels
            .iter()
            .position(|&known| known == label)
            .unwrap_or_else(|| {
                labels.push(label);
                labels.len() - 1
            })
    };
    let clips: Vec<_> = clips
        .iter()
        .map(|&(label, clip)| (class(label), clip))
        .collect();
    let mut stored = codebook.weights().clone();
    let (mut atoms, mut codings) = (Vec::new(), Vec::new());
    for (channel, (_, coding)) in stored.channels.iter().zip(settings.channels()) {
        for dictionary in &channel.dictionaries {
            let values = dictionary.expand(coding.atoms.into(), channel.mean.len());
            atoms.push(Adam::new(
                values.expect("checked when the codebook was made"),
            ));
            codings.push(coding);
        }
    }
    let mut head = Adam::new(Matrix::zeros(labels.len(), settings.atoms() + 1));
    let mut random = Random::seed_from_u64(seed);
    let mut order = clips.repeat(EPOCHS);
    order
        .chunks_mut(clips.len().max(1))
        .for_each(|epoch| epoch.shuffle(&mut random));

    for (step, batch) in order.chunks_exact(BATCH).enumerate() {
        let dictionaries = atoms.iter().zip(&codings).map(|(atoms, coding)| {
            (
                &atoms.values,
                Dictionary::new(&atoms.values, coding.coder, coding.lambda),
            )
        });
        let network = Network {
            settings,
            dictionaries: dictionaries.collect(),
            head: &head.values,
            actions: actions.len(),
        };
        let gradient = batch_gradient(&network, batch, random.random());
        let progress = (step * BATCH) as f32 / order.len() as f32;
        head.step(&gradient.head, HEAD_RATE * (1.0 - progress), HEAD_DECAY);
        let rate = ATOM_RATE * (progress / WARM_UP).min(1.0) * (1.0 - progress);
        for (atoms, gradient) in atoms.iter_mut().zip(&gradient.atoms) {
            atoms.step(gradient, rate, 0.0);
            (0..gradient.rows()).for_each(|atom| normalise(atoms.values.row_mut(atom)));
        }
    }
    let dictionaries = stored
        .channels
        .iter_mut()
        .flat_map(|channel| &mut channel.dictionaries);
    for (stored, atoms) in dictionaries.zip(&atoms) {
        *stored = Quantised::new(&atoms.values, LEVELS);
    }
    Codebook::new(stored)
}

fn batch_gradient(network: &Network, batch: &[(usize, &Projected)], seed: u64) -> Gradient {
    let shares = map_indices(SHARES, |share| {
        let mut gradient = Gradient::zero(network);
        let mut random = Random::seed_from_u64(seed.wrapping_add(share as u64));
        for &(class, clip) in batch.iter().skip(share).step_by(SHARES) {
            network.add_gradient(class, clip, &mut random, &mut gradient);
        }
        gradient
    });
    shares
        .into_iter()
        .reduce(Gradient::plus)
        .expect("there are shares")
}
