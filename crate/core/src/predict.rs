//! Names the action in a whole clip.

use serde::Serialize;

use crate::coding::Codes;
use crate::label::NONE;
use crate::matrix::{argmax, scale};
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

/// The scores, with `none`'s last, of the window that ends before tick `end`.
pub fn score_window(model: &Model, codes: &Codes, end: usize) -> Vec<f32> {
    score(model, &pool_window(model.codebook(), codes, end))
}

fn score(model: &Model, vector: &[f32]) -> Vec<f32> {
    let mut scores = vec![0.0; model.actions().len() + 1];
    (model.view(0)).score(vector, 0.0, &mut Workspace::default(), &mut scores);
    scores
}

/// `None` if nothing moves.
fn score_clip(model: &Model, codes: &Codes) -> Option<Vec<f32>> {
    // Taught gestures score whole windows, and are told apart best by the clip's mean.
    if model
        .notes()
        .iter()
        .all(|notes| notes.pause.is_none() || notes.once)
    {
        return Some(score(model, &pool_clip(model.codebook(), codes)?));
    }
    // A score that speaks of one moment would be lost in the clip's mean vector.
    let mut sums = vec![0.0; model.actions().len() + 1];
    for end in (1..=codes.length).rev().step_by(2) {
        for (sum, score) in sums.iter_mut().zip(score_window(model, codes, end)) {
            *sum += score * score;
        }
    }
    codes.moves().then_some(sums)
}

/// Names the action in a clip that the model's codebook coded.
pub fn predict(model: &Model, codes: &Codes) -> Prediction {
    let Some(mut scores) = score_clip(model, codes) else {
        let (label, scores) = (NONE.into(), vec![0.0; model.actions().len()]);
        return Prediction { label, scores };
    };
    scores.pop();
    for score in &mut scores {
        *score += f32::MIN_POSITIVE;
    }
    let total: f32 = scores.iter().sum();
    scale(&mut scores, 1.0 / total);
    let label = model.actions()[argmax(&scores)].clone();
    Prediction { label, scores }
}
