//! Names the action in a whole clip.

use serde::Serialize;

use crate::coding::Codes;
use crate::label::NONE;
use crate::matrix::{add_scaled, argmax, scale};
use crate::model::Model;
use crate::pooling::{pool_clip, pool_window};
use crate::view::Workspace;

/// What a model makes of a whole clip.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Prediction {
    /// The best of the model's actions, or [`NONE`] if nothing moves.
    pub label: String,
    /// One for each action, given that the clip shows one. They sum to 1, or are 0 if nothing moves.
    pub scores: Vec<f32>,
}

/// Names the action in a clip that the model's codebook coded.
pub fn predict(model: &Model, codes: &Codes) -> Prediction {
    let mut scores = vec![0.0; model.actions().len() + 1];
    let Some(vector) = pool_clip(model.codebook(), codes) else {
        scores.pop();
        let label = NONE.into();
        return Prediction { label, scores };
    };
    let (view, mut workspace) = (model.view(0), Workspace::default());
    if model.pauses().all(|pause| pause.is_none()) {
        view.score(&vector, 0.0, &mut workspace, &mut scores);
    } else {
        // A score that speaks of one moment would be lost in the clip's mean vector.
        let mut moment = scores.clone();
        for end in (1..=codes.length).rev().step_by(2) {
            view.score(
                &pool_window(model.codebook(), codes, end),
                0.0,
                &mut workspace,
                &mut moment,
            );
            moment.iter_mut().for_each(|score| *score *= *score);
            add_scaled(&mut scores, 1.0, &moment);
        }
    }
    scores.pop();
    for score in &mut scores {
        *score += f32::MIN_POSITIVE;
    }
    let total: f32 = scores.iter().sum();
    scale(&mut scores, 1.0 / total);
    let label = model.actions()[argmax(&scores)].clone();
    Prediction { label, scores }
}
