//! Trains a network and its classifier, and tunes the dictionaries under it by the same gradient.
//! Projections and clusters stay as they are. It takes tens of thousands of clips.

mod adam;
mod coder;
mod gradient;
mod layers;
mod loss;
mod muon;
mod parameters;
mod products;
mod projected;
#[cfg(test)]
mod tests;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::coding::Codebook;
use crate::error::Result;
use crate::matrix::{Matrix, add_scaled, normalise};
use crate::model::Model;
use crate::solvers::{Random, map_indices};
use adam::Adam;
use gradient::Pass;
use loss::Heads;
pub use loss::Target;
use muon::Muon;
use parameters::Parameters;
pub use parameters::coarsened;
use projected::Augmenter;
pub use projected::Projected;

const BATCH: usize = 16;
/// A batch is cut into this many shares whatever the number of cores, so that sums round alike.
const SHARES: usize = 2;
/// The share of the steps over which the rates rise from zero.
const WARM_UP: f32 = 0.03;
/// From this share of the steps on, the network runs on rounded weights, as it will when saved.
const ROUNDING_FROM: f32 = 0.75;

trait Optimiser {
    /// `pace` scales the rate.
    fn step(&mut self, values: &mut Matrix, gradient: &Matrix, pace: f32);
}

/// A clip with a target for each tick. Further targets are for stillness after it.
pub struct TrainingClip {
    pub points: Projected,
    pub targets: Vec<Target>,
}

/// A model of `actions`, whose order is that of the targets' bits. `progress` is told the share
/// that is done. The same clips give the same bytes.
pub fn train(
    codebook: &Codebook,
    actions: &[&str],
    clips: &[TrainingClip],
    epochs: usize,
    mut progress: impl FnMut(f32),
) -> Result<Model> {
    let random = &mut Random::seed_from_u64(0);
    let heads = Heads::new(actions.len(), clips.iter().flat_map(|clip| &clip.targets));
    let augmenter = Augmenter::new(codebook, random);
    let mut parameters = Parameters::new(codebook, heads, random);
    let mut optimisers = optimisers(&parameters);
    let mut order = Vec::from_iter(clips).repeat(epochs);
    for epoch in order.chunks_mut(clips.len()) {
        epoch.shuffle(random);
    }
    for (step, batch) in order.as_chunks::<BATCH>().0.iter().enumerate() {
        let done = (step * BATCH) as f32 / order.len() as f32;
        let rounded = (done > ROUNDING_FROM).then(|| parameters.rounded());
        let used = rounded.as_ref().unwrap_or(&parameters);
        let pass = Pass::new(used, codebook.settings(), heads);
        let mut gradient = batch_gradient(&pass, batch, &augmenter, random.random());
        let pace = (done / WARM_UP).min(1.0) * ((1.0 - done) * 1.5).min(1.0);
        let steps = parameters.all().zip(gradient.all()).zip(&mut optimisers);
        steps.for_each(|((values, gradient), optimiser)| optimiser.step(values, gradient, pace));
        for atoms in &mut parameters.atoms {
            (0..atoms.rows()).for_each(|atom| normalise(atoms.row_mut(atom)));
        }
        progress(done);
    }
    parameters.model(codebook, actions)
}

/// In the order of [`Parameters::all`].
fn optimisers(parameters: &Parameters) -> Vec<Box<dyn Optimiser>> {
    let mut optimisers = Vec::<Box<dyn Optimiser>>::new();
    for atoms in &parameters.atoms {
        optimisers.push(Box::new(Adam::new(atoms, 0.003, 0.0)));
    }
    optimisers.push(Box::new(Muon::new(&parameters.layers[0], 0.004, 0.012)));
    for block in &parameters.layers[1..] {
        optimisers.push(Box::new(Muon::new(block, 0.001, 0.04)));
    }
    optimisers.push(Box::new(Adam::new(&parameters.heads, 0.002, 0.012)));
    optimisers
}

fn batch_gradient(
    pass: &Pass,
    batch: &[&TrainingClip],
    augmenter: &Augmenter,
    seed: u64,
) -> Parameters {
    let mut shares = map_indices(SHARES, |share| {
        let random = &mut Random::seed_from_u64(seed.wrapping_add(share as u64));
        let mut gradient = pass.zeros();
        for clip in batch.iter().skip(share).step_by(SHARES) {
            let points = augmenter.points(&clip.points, random);
            let dense = augmenter.dense(&clip.points, random);
            pass.add_gradient(points, &dense, &clip.targets, &mut gradient);
        }
        gradient
    });
    let mut sum = shares.remove(0);
    for share in &mut shares {
        for (sum, term) in sum.all().zip(share.all()) {
            add_scaled(sum.flat_mut(), 1.0, term.flat());
        }
    }
    sum
}
