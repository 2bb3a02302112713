//! Makes the files to ship from a network that was trained on all of their actions.

use kinelet_format::{v2, write_negatives};

use crate::coding::Codebook;
use crate::error::Result;
use crate::label::NONE;
use crate::link::Link;
use crate::model::{ActionNotes, Model};
use crate::train::{Example, summarise};
use crate::view::ViewWeights;

/// An action to keep.
pub struct Selected {
    pub label: &'static str,
    /// One line on how to do it.
    pub instructions: &'static str,
    /// The seconds that it may pause for and still be one action. A gesture has none.
    pub pause: Option<f32>,
    /// Added to its log-odds.
    pub offset: f32,
}

/// The seconds of a low score that end a gesture.
const GESTURE_PAUSE: f32 = 0.1;

/// The other actions count as `none`, with `rest` added to their log-odds.
pub fn select_actions(model: &Model, kept: &[Selected], rest: f32) -> Result<Model> {
    let mut parts = model.parts();
    let (mut classifier, width) = (
        parts.views[0].classifiers[0].clone(),
        model.codebook().width(),
    );
    let rows = classifier.labels.iter_mut().zip(&mut classifier.biases);
    for (row, (label, bias)) in rows.enumerate() {
        let action = kept.iter().find(|action| action.label == label);
        *bias += action.map_or(rest, |action| action.offset) / classifier.calibration.slope;
        if action.is_none() {
            *label = NONE.into();
            classifier.phases.values[2 * row * width..][..2 * width].fill(0);
        }
    }
    parts.views = vec![ViewWeights::new(None, vec![classifier])];
    let notes = kept.iter().map(|action| ActionNotes {
        label: action.label.into(),
        instructions: action.instructions.into(),
        pause: Some(action.pause.unwrap_or(GESTURE_PAUSE)),
        once: action.pause.is_none(),
        period: None,
    });
    parts.notes = notes.collect();
    Model::new(model.codebook().clone(), parts)
}

/// The text of a link that holds `model`'s weights in full.
pub fn link_file(model: &Model, base: &Model) -> String {
    Link::unpacked(model, base).to_string()
}

/// A summary of the examples in `count` vectors, for [`kinelet_models::NEGATIVES`].
pub fn negatives_file(codebook: &Codebook, examples: &[Example], count: usize) -> Vec<u8> {
    write_negatives(&v2::Negatives {
        codebook: codebook.id(),
        vectors: summarise(codebook, examples, count, 0).into(),
    })
}
