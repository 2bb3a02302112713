//! How well a model, or a recipe for one, recognises labelled clips.

mod cross_validation;
mod html;
mod live;
mod scorecard;
mod text;

use std::collections::BTreeMap;

use anyhow::Result;
use kinelet::{Codes, Extractor, FeatureSettings, Features, Model, Variation};
use serde::Serialize;

use crate::video::Video;
pub use cross_validation::{CrossValidation, cross_validate};
pub use live::{HeldStream, score_model};
pub use scorecard::Scorecard;

/// What a model makes of a whole clip.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    pub label: String,
    /// By action.
    pub scores: BTreeMap<String, f32>,
}

impl Verdict {
    pub fn new(model: &Model, codes: &Codes) -> Self {
        let prediction = model.predict(codes);
        let scores = model
            .actions()
            .iter()
            .cloned()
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

/// A video's features, as filmed.
pub fn features(video: Video, settings: &FeatureSettings) -> Result<Features> {
    let mut extractor = Extractor::new(settings, &Variation::default())?;
    video.for_each(|grey| Ok(extractor.push(&grey.frame()?, grey.seconds)?))?;
    Ok(extractor.finish())
}
