//! Names the action in a whole clip.

use serde::Serialize;

use crate::coding::Codes;
use crate::label::NONE;
use crate::matrix::{argmax, scale};
use crate::model::Model;
use crate::pooling::pool_clip;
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
    (model.view(0)).score(&vector, 0.0, &mut Workspace::default(), &mut scores);
    scores.pop();
    for score in &mut scores {
        *score += f32::MIN_POSITIVE;
    }
    let total: f32 = scores.iter().sum();
    scale(&mut scores, 1.0 / total);
    let label = model.actions()[argmax(&scores)].clone();
    Prediction { label, scores }
}
