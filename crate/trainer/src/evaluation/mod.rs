//! How well a model, or a recipe for one, recognises labelled clips.

mod cross_validation;
mod html;
mod live;
mod scorecard;
mod segments;
mod text;

use std::collections::BTreeMap;

use kinelet::learn::{Codes, Prediction, predict, replay};
use kinelet::{Event, Model, NONE, Options};
use serde::Serialize;

pub use cross_validation::{CrossValidation, cross_validate};
pub use live::{HeldStream, score_model};
pub use scorecard::Scorecard;
pub use segments::{SegmentScore, find_segments, score_segments};

/// What a model makes of a whole clip.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClipScores {
    pub label: String,
    /// By action.
    pub scores: BTreeMap<String, f32>,
}

impl ClipScores {
    pub fn new(model: &Model, codes: &Codes) -> Self {
        Self::of(model.actions(), predict(model, codes))
    }

    /// Like [`Self::new`], but with the label `none` unless the clip would fire an action live.
    pub fn fired(model: &Model, codes: &Codes) -> kinelet::Result<Self> {
        let (scores, events) = (
            Self::new(model, codes),
            replay(model, codes, &Options::default())?,
        );
        let best = (events.iter().map(Event::label))
            .max_by(|one, other| scores.score(one).total_cmp(&scores.score(other)));
        Ok(Self {
            label: best.unwrap_or(NONE).into(),
            ..scores
        })
    }

    fn of(actions: &[impl ToString], prediction: Prediction) -> Self {
        let scores = actions
            .iter()
            .map(ToString::to_string)
            .zip(prediction.scores)
            .collect();
        Self {
            label: prediction.label,
            scores,
        }
    }

    /// Zero for an action that the model does not know.
    pub fn score(&self, label: &str) -> f32 {
        self.scores.get(label).copied().unwrap_or(0.0)
    }
}
