//! What a camera tells a fusion.

use serde::{Deserialize, Serialize};

use crate::sampling::LATEST_TIME;

const MOST_REPETITIONS: u32 = 1_000_000;

/// What one camera makes of one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The time, in seconds.
    pub at: f64,
    /// One for each action, and last for `none`.
    pub scores: Vec<f32>,
    /// Whether anything moves.
    pub moving: bool,
    /// The place of the action that this camera has recognised, if it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<usize>,
    /// That action's repetitions so far.
    pub count: u32,
    /// The share of the next one that is done, from 0 to 1.
    #[serde(default)]
    pub progress: f32,
    /// If the model says so, the seconds that the action with the best score may pause for and
    /// still be one action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause: Option<f32>,
    /// The seconds since its action began.
    #[serde(default)]
    pub lasted: f32,
    /// The places of the actions that this camera does not allow, and so has no say on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<usize>,
    /// The seconds that its scores look back, unless that is as in the default model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<f32>,
}

impl Reading {
    /// What is wrong with it, for a model with this many actions.
    pub(super) fn fault(&self, actions: usize) -> Option<&'static str> {
        let mut lengths = [self.pause, self.window].into_iter().flatten();
        Some(
            if self.scores.len() != actions + 1 || self.ignored.len() > actions {
                "has another number of scores; give every camera a model with the same actions"
            } else if !self
                .scores
                .iter()
                .all(|score| (0.0..=1.001).contains(score))
            {
                "has a score that is not from 0 to 1"
            } else if self.count > MOST_REPETITIONS || !(0.0..=1.0).contains(&self.progress) {
                "has a count over a million, or a progress that is not from 0 to 1"
            } else if !(-LATEST_TIME..LATEST_TIME).contains(&self.at)
                || !(0.0..1e9).contains(&self.lasted)
            {
                "has a time that is not finite"
            } else if !lengths.all(|seconds| (0.0..=60.0).contains(&seconds)) {
                "has a pause or a window that is not from 0 to 60 seconds"
            } else {
                return None;
            },
        )
    }
}
