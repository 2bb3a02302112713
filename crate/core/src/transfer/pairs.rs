//! The clips that two cameras took of the same events, and their labels.

use crate::coding::Codes;
use crate::error::{Error, Result};
use crate::label::NONE;
use crate::model::Model;
use crate::predict::predict;

/// The fewest pairs of actions that adapting takes.
pub const FEWEST_PAIRS: usize = 4;

/// One event, as two cameras saw it. The two clips begin and end at about the same moments.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    /// One of the model's actions or [`NONE`]. Without it, the model names the source clip's action.
    pub label: Option<&'a str>,
    /// From the camera that the model knows.
    pub source: &'a Codes,
    /// From the new camera.
    pub target: &'a Codes,
    /// The new camera's clip in other [`Variation`](crate::learn::Variation)s. Optional; they add a few points.
    pub variations: &'a [Codes],
}

/// A pair whose label is known.
pub struct Labelled<'a> {
    pub label: String,
    pub pair: Pair<'a>,
    /// The model names the new camera's clip rightly before it is adapted.
    pub was_right: bool,
}

/// The pairs in which both cameras see movement, with a label each.
pub fn label<'a>(model: &Model, pairs: &[Pair<'a>]) -> Result<Vec<Labelled<'a>>> {
    let mut labelled = Vec::new();
    for &pair in pairs {
        let label = (pair.label).map_or_else(|| predict(model, pair.source).label, Into::into);
        if label != NONE && !model.actions().contains(&label) {
            let known = model.actions().join(", ");
            return Err(Error::Training(format!(
                "a pair is labelled \"{label}\", but the model knows only {known}"
            )));
        }
        if pair.source.moves() && pair.target.moves() {
            let was_right = predict(model, pair.target).label == label;
            labelled.push(Labelled {
                label,
                pair,
                was_right,
            });
        }
    }
    let useful = labelled.iter().filter(|pair| pair.label != NONE).count();
    if useful < FEWEST_PAIRS {
        return Err(Error::Training(format!(
            "too few pairs: {useful} show an action that moves in both cameras, and it takes {FEWEST_PAIRS}; do each action a few times in front of both"
        )));
    }
    Ok(labelled)
}

/// The pairs of each label.
pub fn by_label<'a, 'b>(pairs: &[&'a Labelled<'b>]) -> Vec<Vec<&'a Pair<'b>>> {
    let mut classes: Vec<(&str, Vec<&Pair>)> = Vec::new();
    for Labelled { label, pair, .. } in pairs {
        match classes.iter_mut().find(|class| class.0 == label) {
            Some(class) => class.1.push(pair),
            None => classes.push((label, vec![pair])),
        }
    }
    classes.into_iter().map(|class| class.1).collect()
}
