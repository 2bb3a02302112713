//! Clips in the form that training goes over again and again.

use rand::RngExt;

use crate::coding::Codebook;
use crate::features::Features;
use crate::network::{DENSE_INPUTS, dense_inputs};
use crate::solvers::Random;

/// Values are stored in steps of one over this. A point has unit length, so they seldom pass 0.6.
const STEPS: f32 = 200.0;
/// The share of each channel's points that a showing keeps. Shape-flow has the fewest to spare.
const KEPT: [f32; 3] = [0.6, 0.6, 0.77];
const CHANNEL_DROPOUT: f64 = 0.3;
/// The reach of the noise in each value: a point's own, and that which a clip's points share.
const POINT_NOISE: f32 = 0.1;
const CLIP_NOISE: f32 = 0.06;
const DENSE_NOISE: f32 = 0.15;

/// A clip's descriptors, projected and assigned to dictionaries.
#[derive(Default)]
pub struct Projected {
    /// For each tick.
    pub strengths: Vec<f32>,
    dense: Vec<f32>,
    /// The tick and the dictionary of each point.
    points: Vec<(u16, u16)>,
    values: Vec<i8>,
}

pub struct Point {
    pub tick: usize,
    /// Numbered across all channels.
    pub dictionary: usize,
    /// What its coefficients' squares are multiplied by.
    pub weight: f32,
    pub values: Vec<f32>,
}

/// Changes a clip each time that it is shown, to stand in for all that drawn video lacks.
pub struct Augmenter {
    /// The channel of each dictionary, and its dimensions.
    dictionaries: Vec<(usize, usize)>,
    noise: Vec<f32>,
}

impl Projected {
    /// In under a third of the memory of the features, which may be of up to an hour.
    pub fn new(codebook: &Codebook, features: &Features) -> Self {
        let mut clip = Self::default();
        let (mut values, mut point, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        for (tick, seen) in features.observations.iter().enumerate() {
            clip.strengths.push(seen.strength);
            (clip.dense).extend(dense_inputs(seen.strength, &seen.signature, &seen.geometry));
            let mut first = 0;
            for (channel, coder) in codebook.coders() {
                let length = coder.projection.matrix.rows();
                for descriptor in seen.descriptors[*channel as usize].chunks_exact(length) {
                    coder.projection.apply(descriptor, &mut values, &mut point);
                    let dictionary = first + coder.centroids.nearest(&point, &mut scratch);
                    clip.points.push((tick as u16, dictionary as u16));
                    let rounded = |value: &f32| (value * STEPS + 0.5_f32.copysign(*value)) as i8;
                    clip.values.extend(point.iter().map(rounded));
                }
                first += coder.dictionaries.len();
            }
        }
        clip.values.shrink_to_fit();
        clip
    }
}

impl Augmenter {
    pub fn new(codebook: &Codebook, random: &mut Random) -> Self {
        let channels = codebook.coders().iter().enumerate();
        let dictionaries = channels.flat_map(|(channel, (_, coder))| {
            let dimensions = coder.projection.mean.len();
            std::iter::repeat_n((channel, dimensions), coder.dictionaries.len())
        });
        Self {
            dictionaries: dictionaries.collect(),
            noise: (0..1 << 13)
                .map(|_| random.random_range(-1.0..1.0))
                .collect(),
        }
    }

    fn noise(&self, random: &mut Random) -> &[f32] {
        &self.noise[random.random_range(0..self.noise.len() as u32 - 512) as usize..]
    }

    /// Some of the clip's points, with noise.
    pub fn points(&self, clip: &Projected, random: &mut Random) -> Vec<Point> {
        // At times a channel is left out, so that each must work without the others.
        let dropped = random
            .random_bool(CHANNEL_DROPOUT)
            .then(|| random.random_range(0..3_u32) as usize);
        let reach = POINT_NOISE * random.random_range(0.0..2.0);
        let offsets = [(); 3].map(|()| self.noise(random));
        let (mut points, mut rest) = (Vec::new(), &clip.values[..]);
        for &(tick, dictionary) in &clip.points {
            let (tick, dictionary) = (usize::from(tick), usize::from(dictionary));
            let (channel, dimensions) = self.dictionaries[dictionary];
            let values = rest
                .split_off(..dimensions)
                .expect("projected by this codebook");
            let kept = KEPT[channel];
            if random.random::<f32>() < kept && dropped != Some(channel) {
                let noisy = |((&value, noise), offset)| {
                    f32::from(value) / STEPS + reach * noise + CLIP_NOISE * offset
                };
                points.push(Point {
                    tick,
                    dictionary,
                    weight: clip.strengths[tick] / kept,
                    values: values
                        .iter()
                        .zip(self.noise(random))
                        .zip(offsets[channel])
                        .map(noisy)
                        .collect(),
                });
            }
        }
        points
    }

    /// Each tick's dense inputs, with noise.
    pub fn dense(&self, clip: &Projected, random: &mut Random) -> Vec<[f32; DENSE_INPUTS]> {
        let shared = self.noise(random);
        let ticks = clip
            .dense
            .as_chunks::<DENSE_INPUTS>()
            .0
            .iter()
            .zip(&clip.strengths);
        let noisy = |(values, strength): (&[f32; DENSE_INPUTS], &f32)| {
            let (own, reach) = (self.noise(random), DENSE_NOISE * strength.sqrt());
            std::array::from_fn(|i| values[i] + reach * (own[i] + shared[i]))
        };
        ticks.map(noisy).collect()
    }
}
