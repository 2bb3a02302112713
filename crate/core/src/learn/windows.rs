//! Cuts clips into the windows that a live stream of them would be judged on.

use super::{Example, map_indices};
use crate::matrix::Matrix;
use crate::pooling::pool_window;
use crate::{Codes, Settings};

/// The seconds from one window to the next, unless a clip would have too many.
const STEP: f32 = 0.4;
const MOST_PER_CLIP: usize = 16;
/// A window is telling if it has this many seconds of its action or, where those are not known,
/// this share of the most movement in any window.
const TELLING_SECONDS: f32 = 0.7;
const TELLING_SHARE: f32 = 0.5;

#[derive(Clone)]
pub struct Window {
    /// Its index among the examples.
    pub example: usize,
    /// It holds enough of its clip's movement to be called by the clip's label. Other windows teach
    /// only that they are no *other* action.
    pub telling: bool,
    /// Its movement, as a share of the most in any window of its clip.
    pub fullness: f32,
    /// Its share of its clip.
    pub share: f32,
    pub end: usize,
}

/// The windows of all examples, and their vectors.
pub fn cut(settings: &Settings, examples: &[Example]) -> (Vec<Window>, Matrix) {
    let windows: Vec<Window> = examples
        .iter()
        .enumerate()
        .flat_map(|(index, example)| choose(settings, example.codes, index))
        .collect();
    let mut vectors = Matrix::zeros(0, settings.atoms());
    for batch in windows.chunks(1024) {
        let pooled = map_indices(batch.len(), |index| {
            let Window { example, end, .. } = batch[index];
            pool_window(settings, examples[example].codes, end)
        });
        pooled.iter().for_each(|vector| vectors.push(vector));
    }
    (windows, vectors)
}

pub fn choose(settings: &Settings, codes: &Codes, example: usize) -> Vec<Window> {
    let length = settings.ticks(settings.window);
    // Windows go on past the clip, as they do when someone stops moving.
    let movements: Vec<(usize, f32)> = (1..=codes.ticks.len() + length / 2)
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
    let window = |&(end, movement): &(usize, f32)| Window {
        example,
        telling: match codes.span {
            Some((from, to)) => {
                let end = end as f32 / settings.features.rate;
                end.min(to) - from.max(end - settings.window)
                    >= TELLING_SECONDS.min(0.8 * (to - from))
            }
            None => movement >= TELLING_SHARE * peak,
        },
        fullness: movement / peak,
        share: 1.0 / count as f32,
        end,
    };
    moving[first..].iter().step_by(step).map(window).collect()
}
