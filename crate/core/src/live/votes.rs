//! Joins several cameras' scores for one moment: for each action, the mean of their log-odds.

use crate::classifier::softmax;

/// No one camera can rule an action out beyond this.
const LEAST_SCORE: f32 = 1e-4;

/// For each action, the sum of the log-odds against `none`, and the cameras in it.
#[derive(Clone, Default)]
pub struct Votes(Vec<(f32, f32)>);

impl Votes {
    /// `scores` end with that of `none`. The camera has no say on the actions at `ignored`.
    pub fn add(&mut self, scores: &[f32], ignored: &[usize]) {
        let Some((none, actions)) = scores.split_last() else {
            return;
        };
        let log = |score: &f32| libm::logf(score.max(LEAST_SCORE));
        self.0.resize(actions.len(), (0.0, 0.0));
        for (place, ((sum, voters), score)) in self.0.iter_mut().zip(actions).enumerate() {
            if !ignored.contains(&place) {
                (*sum, *voters) = (*sum + log(score) - log(none), *voters + 1.0);
            }
        }
    }

    /// The scores, if any camera has voted. `shift` is added to the actions' log-odds.
    pub fn tally(&self, shift: f32) -> Option<Vec<f32>> {
        let mean = |&(sum, voters): &(f32, f32)| {
            if voters > 0.0 {
                sum / voters + shift
            } else {
                f32::MIN
            }
        };
        let mut scores = Vec::from_iter(self.0.iter().map(mean).chain([0.0]));
        softmax(&mut scores);
        (!self.0.is_empty()).then_some(scores)
    }
}
