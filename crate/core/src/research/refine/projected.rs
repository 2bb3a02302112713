//! Clips in the form that refining goes over again and again.

use rand::RngExt;

use crate::coding::Codebook;
use crate::features::{Features, Span};
use crate::settings::Settings;
use crate::solvers::Random;

/// Values are stored in steps of one over this. A point has unit length, so they seldom pass 0.6.
const STEPS: f32 = 200.0;
/// Each showing of a clip has this share of its points.
pub const KEPT: f32 = 0.35;
/// The reach of the uniform noise on each value, which stands in for all that the clips lack.
const NOISE: f32 = 0.14;
/// The share of showings without one of the channels, so that each must work without the others.
const CHANNEL_DROPOUT: f32 = 0.5;

/// A clip's descriptors, projected and assigned to dictionaries.
pub struct Projected {
    pub(super) span: Option<Span>,
    pub(super) strengths: Vec<f32>,
    /// The tick and the dictionary of each point.
    points: Vec<(u32, u16)>,
    values: Vec<i8>,
}

pub struct Point {
    pub tick: usize,
    /// Numbered across all channels.
    pub dictionary: usize,
    pub values: Vec<f32>,
}

impl Projected {
    /// Prepares a clip for [`Self::refine`], in under half the memory of its features.
    pub fn new(codebook: &Codebook, features: &Features) -> Projected {
        let mut clip = Projected {
            span: features.span,
            strengths: Vec::new(),
            points: Vec::new(),
            values: Vec::new(),
        };
        let (mut values, mut point, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        for (tick, observation) in features.observations.iter().enumerate() {
            clip.strengths.push(observation.strength);
            let mut first = 0;
            for (channel, coder) in codebook.coders() {
                let length = coder.projection.matrix.rows();
                for descriptor in observation.descriptors[*channel as usize].chunks_exact(length) {
                    coder.projection.apply(descriptor, &mut values, &mut point);
                    let dictionary = first + coder.centroids.nearest(&point, &mut scratch);
                    clip.points.push((tick as u32, dictionary as u16));
                    clip.values.extend(
                        point
                            .iter()
                            .map(|value| (value * STEPS + 0.5_f32.copysign(*value)) as i8),
                    );
                }
                first += coder.dictionaries.len();
            }
        }
        clip.values.shrink_to_fit();
        clip
    }
}

impl Projected {
    /// Some of its points, with noise. `dimensions` gives those of a dictionary.
    pub(super) fn show(
        &self,
        settings: &Settings,
        dimensions: impl Fn(usize) -> usize,
        random: &mut Random,
    ) -> Vec<Point> {
        let mut dropped = 0..0;
        let channels = settings.channels().count();
        if channels > 1 && random.random::<f32>() < CHANNEL_DROPOUT {
            for (_, coding) in settings.channels().take(random.random_range(1..=channels)) {
                dropped = dropped.end..dropped.end + usize::from(coding.clusters);
            }
        }
        let (mut points, mut rest) = (Vec::new(), &self.values[..]);
        for &(tick, dictionary) in &self.points {
            let dictionary = usize::from(dictionary);
            let values = rest
                .split_off(..dimensions(dictionary))
                .expect("projected by this codebook");
            if random.random::<f32>() < KEPT && !dropped.contains(&dictionary) {
                let noisy = |&value| {
                    f32::from(value) / STEPS + NOISE * (2.0 * random.random::<f32>() - 1.0)
                };
                points.push(Point {
                    tick: tick as usize,
                    dictionary,
                    values: values.iter().map(noisy).collect(),
                });
            }
        }
        points
    }
}
