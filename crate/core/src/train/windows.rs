//! Cuts clips into the windows that a live stream of them would be scored on.

use crate::coding::{Codebook, Codes};
use crate::matrix::Matrix;
use crate::pooling::pool_window;
use crate::settings::Settings;
use crate::solvers::map_indices;

/// The seconds from one window to the next, unless a clip would have too many.
const STEP: f32 = 0.4;
const MOST_PER_CLIP: usize = 16;
/// A window shows its action if it has this share of the most movement in any window.
const ENOUGH_SHARE: f32 = 0.5;

/// A labelled clip.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    /// Its action, or [`NONE`](crate::NONE) for movement that should fire nothing.
    pub label: &'a str,
    /// Its codes on the codebook that the model is fitted on.
    pub codes: &'a Codes,
    /// The same for all clips of one person, or else for all variations of one clip.
    /// Scores are calibrated on groups that the classifier has not seen.
    pub group: usize,
    /// How much it counts among the clips of its label; usually 1.
    pub weight: f32,
}

impl<'a> Example<'a> {
    /// With a weight of 1, in group 0.
    pub fn new(label: &'a str, codes: &'a Codes) -> Self {
        Self {
            label,
            codes,
            group: 0,
            weight: 1.0,
        }
    }
}

#[derive(Clone)]
pub struct Window {
    /// Its index among the examples.
    pub example: usize,
    /// It holds enough of its clip's movement to be called by the clip's label. Other windows teach
    /// only that they are no *other* action.
    pub shows_action: bool,
    /// Its movement, as a share of the most in any window of its clip.
    pub coverage: f32,
    /// The share of its clip's movement that is over when it ends.
    pub progress: f32,
    /// Its share of its clip.
    pub share: f32,
    pub end: usize,
}

/// The windows of all examples, and their vectors.
pub fn cut(codebook: &Codebook, examples: &[Example]) -> (Vec<Window>, Matrix) {
    let windows: Vec<Window> = examples
        .iter()
        .enumerate()
        .flat_map(|(index, example)| choose(codebook.settings(), example.codes, index))
        .collect();
    let mut vectors = Matrix::zeros(0, codebook.width());
    for batch in windows.chunks(1024) {
        let pooled = map_indices(batch.len(), |index| {
            let Window { example, end, .. } = batch[index];
            pool_window(codebook, examples[example].codes, end)
        });
        pooled.iter().for_each(|vector| vectors.push(vector));
    }
    (windows, vectors)
}

pub fn choose(settings: &Settings, codes: &Codes, example: usize) -> Vec<Window> {
    let length = settings.ticks(settings.window);
    // Windows go on past the clip, as they do when someone stops moving.
    let movements: Vec<(usize, f32)> = (1..=codes.length + length / 2)
        .map(|end| {
            (
                end,
                codes
                    .window(settings, end)
                    .iter()
                    .map(|tick| tick.strength)
                    .sum(),
            )
        })
        .collect();
    let peak = movements
        .iter()
        .fold(0.0_f32, |peak, &(_, movement)| peak.max(movement));
    let moving: Vec<_> = movements
        .into_iter()
        .filter(|&(_, movement)| movement > 0.15 * peak)
        .collect();
    let step = settings
        .ticks(STEP)
        .max(moving.len().div_ceil(MOST_PER_CLIP));
    let first = (example % step).min(moving.len() / 2);
    let count = (moving.len() - first).div_ceil(step);
    let moved = |end| {
        codes
            .ticks
            .iter()
            .take(end)
            .map(|tick| tick.strength)
            .sum::<f32>()
    };
    let total = moved(codes.length);
    let window = |&(end, movement): &(usize, f32)| Window {
        example,
        shows_action: movement >= ENOUGH_SHARE * peak,
        coverage: movement / peak,
        progress: moved(end) / total,
        share: 1.0 / count as f32,
        end,
    };
    moving[first..].iter().step_by(step).map(window).collect()
}
