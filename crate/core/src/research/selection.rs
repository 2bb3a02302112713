//! Makes a model to ship from some of the actions that a network was trained on.

use crate::error::Result;
use crate::label::NONE;
use crate::model::{ActionNotes, Model};
use crate::view::ViewWeights;

/// An action to keep.
pub struct Selected {
    pub label: &'static str,
    /// One line on how to do it.
    pub instructions: &'static str,
    /// The seconds that it may pause for and still be one action.
    pub pause: f32,
    /// Whether its repetitions are counted by its phase, and not by the strokes of the flow.
    pub by_phase: bool,
}

/// The other actions count as `none`. `offsets` are added to the log-odds of the kept ones, and of
/// those others.
pub fn select_actions(model: &Model, kept: &[Selected], offsets: (f32, f32)) -> Result<Model> {
    let mut parts = model.parts();
    let mut classifier = parts.views[0].classifiers[0].clone();
    for (label, bias) in classifier.labels.iter_mut().zip(&mut classifier.biases) {
        let action = kept.iter().find(|action| action.label == label);
        *bias += action.map_or(offsets.1, |_| offsets.0) / classifier.calibration.slope;
        *label = action.map_or(NONE, |action| action.label).into();
    }
    let is_phased = |label: &String| {
        kept.iter()
            .any(|action| action.by_phase && action.label == label)
    };
    let width = model.codebook().width();
    for row in (0..classifier.phases.rows()).filter(|row| !is_phased(&classifier.labels[row / 2])) {
        classifier.phases.values[row * width..][..width].fill(0);
        classifier.phase_biases[row] = 0.0;
    }
    parts.views = vec![ViewWeights::new(None, vec![classifier])];
    let notes = kept.iter().map(|action| ActionNotes {
        label: action.label.into(),
        instructions: action.instructions.into(),
        pause: Some(action.pause),
    });
    parts.notes = notes.collect();
    Model::new(model.codebook().clone(), parts)
}
