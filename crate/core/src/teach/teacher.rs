//! Fits a classifier to a few takes, and says which of them look odd.

use super::fit::{Takes, count, fit, period};
use super::{CodedTake, invented};
use crate::classifier::{Calibration, ClassifierWeights};
use crate::error::{Error, Result};
use crate::label::{NONE, check_labels};
use crate::live::{Event, Options, replay};
use crate::matrix::Matrix;
use crate::model::{ActionNotes, Model};
use crate::quantised::Quantised;

/// A few takes are too few to calibrate on. At this offset, misses and false events are about as rare.
const CALIBRATION: Calibration = Calibration {
    slope: 8.0,
    offset: 2.35,
};
/// The seconds of a low score that end a gesture.
const GESTURE_PAUSE: f32 = 0.1;
/// Reviewing leaves out one take of each label at a time, in at most this many rounds.
const REVIEW_ROUNDS: usize = 3;

/// The most takes in one teaching.
pub const MAX_TAKES: usize = 2000;

/// Learns the takes' actions on the base's codebook. One take of one action is enough.
///
/// An action whose takes show it once is a gesture, which fires each time that it is done. One whose
/// takes show it several times goes on for as long as it is repeated, and is counted.
///
/// Takes labelled [`NONE`] are optional, and show what must not fire. With `keep_actions`, the
/// base scores whatever the new classifier does not recognise, and a take may add to one of its
/// actions or, as `none`, overrule it.
pub fn teach(base: &Model, takes: &[(&str, &CodedTake)], keep_actions: bool) -> Result<Model> {
    let labels = taught_labels(base, takes, keep_actions)?;
    let width = base.codebook().width();
    let svms = fit(&labels, takes, invented::negatives(base));
    let notes = labels.iter().filter(|label| *label != NONE).map(|label| {
        let period = period(takes, label);
        ActionNotes {
            label: label.clone(),
            pause: period.is_none().then_some(GESTURE_PAUSE),
            once: period.is_none(),
            period,
            ..ActionNotes::default()
        }
    });
    let notes = notes.collect();
    let weights = Matrix::from_rows(width, svms.iter().map(|svm| &svm.weights));
    let taught = ClassifierWeights::new(
        labels,
        Quantised::new(&weights, Quantised::NIBBLE_LEVELS),
        svms.iter().map(|svm| svm.bias).collect(),
        CALIBRATION,
    );
    base.with_taught(taught, notes, keep_actions)
}

/// For each take, what fires first when it is shown to a model that was taught without it, or
/// [`NONE`]. Where that is not its label, the take is odd or two actions are alike.
/// A label's only take is not left out.
pub fn review(
    base: &Model,
    takes: &[(&str, &CodedTake)],
    keep_actions: bool,
) -> Result<Vec<String>> {
    let round = |(index, (label, _)): (usize, &(&str, _))| {
        (count(takes, label) > 1).then(|| count(&takes[..index], label) % REVIEW_ROUNDS)
    };
    let rounds: Vec<_> = takes.iter().enumerate().map(round).collect();
    let mut fired = vec![String::new(); takes.len()];
    for round in 0..REVIEW_ROUNDS {
        let all = 0..takes.len();
        let tested: Vec<_> = all
            .clone()
            .filter(|&index| rounds[index].unwrap_or(0) == round)
            .collect();
        if tested.is_empty() {
            break;
        }
        let taught = all.filter(|&index| rounds[index] != Some(round));
        let taught: Vec<_> = taught.map(|index| takes[index]).collect();
        let model = teach(base, &taught, keep_actions)?;
        for index in tested {
            let events = replay(&model, &takes[index].1.codes, &Options::default())?;
            fired[index] = events.first().map_or(NONE, Event::label).into();
        }
    }
    Ok(fired)
}

/// The labels that need an SVM.
fn taught_labels(base: &Model, takes: &Takes, keep_actions: bool) -> Result<Vec<String>> {
    let refuse = |why: String| Err(Error::Training(why));
    if takes.len() > MAX_TAKES {
        return refuse("there are over 2,000 takes; train a model instead".into());
    }
    let width = base.codebook().width();
    if let Some((label, _)) = takes
        .iter()
        .find(|(_, take)| take.vectors.columns() != width)
    {
        return refuse(format!(
            "a take of \"{label}\" was prepared for another model"
        ));
    }
    let given = takes.iter().map(|(label, _)| *label);
    let mut labels = check_labels(given.clone())?;
    if keep_actions {
        check_labels(given.chain(base.actions().iter().map(String::as_str)))?;
        labels.extend((count(takes, NONE) > 0).then_some(NONE));
    }
    if labels.is_empty() {
        return refuse("there is no take of an action; record one".into());
    }
    Ok(labels.into_iter().map(Into::into).collect())
}
