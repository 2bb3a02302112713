//! Fits a classifier to a few lessons, and says which of them look odd.

use super::Lesson;
use super::fit::{count, fit};
use crate::classifier::{Calibration, StoredClassifier};
use crate::coding::{Nibbles, Quantised};

use crate::matrix::Matrix;
use crate::model::{Parts, is_label};
use crate::view::StoredView;
use crate::{Error, Event, Model, NONE, Options, Result};

/// A few takes are too few to calibrate on. At this offset, misses and false events are about as rare.
const CALIBRATION: Calibration = Calibration {
    slope: 8.0,
    offset: 0.95,
};
/// Reviewing leaves out one take of each label at a time, in at most this many rounds.
const REVIEW_ROUNDS: usize = 3;

impl Model {
    /// The most takes in one teaching.
    pub const MAX_TAKES: usize = 2000;

    /// Learns the lessons' actions on this model's codebook. One take of one action is enough.
    ///
    /// Takes labelled [`NONE`] are optional, and show what must not fire. With `keep_actions`, this
    /// model judges whatever the new classifier does not recognise, and a take may add to one of its
    /// actions or, as `none`, overrule it.
    pub fn teach(&self, lessons: &[(&str, &Lesson)], keep_actions: bool) -> Result<Self> {
        let labels = self.taught_labels(lessons, keep_actions)?;
        let atoms = self.settings().atoms();
        let svms = fit(&labels, lessons, self.memories().vectors(atoms));
        let weights = Matrix::from_rows(atoms, svms.iter().map(|svm| &svm.weights));
        let taught = StoredClassifier {
            labels,
            weights: Quantised::new(&weights, Nibbles::LEVELS),
            biases: svms.iter().map(|svm| svm.bias).collect(),
            calibration: CALIBRATION,
        };
        self.with_taught(taught, keep_actions)
    }

    /// For each lesson, what fires first when it is shown to a model that was taught without it, or
    /// [`NONE`]. Where that is not its label, the take is odd or two actions are alike.
    /// A label's only take is not left out.
    pub fn review(&self, lessons: &[(&str, &Lesson)], keep_actions: bool) -> Result<Vec<String>> {
        let round = |(index, (label, _)): (usize, &(&str, _))| {
            (count(lessons, label) > 1).then(|| count(&lessons[..index], label) % REVIEW_ROUNDS)
        };
        let rounds: Vec<_> = lessons.iter().enumerate().map(round).collect();
        let mut verdicts = vec![String::new(); lessons.len()];
        for round in 0..REVIEW_ROUNDS {
            let all = 0..lessons.len();
            let tested: Vec<_> = all
                .clone()
                .filter(|&index| rounds[index].unwrap_or(0) == round)
                .collect();
            if tested.is_empty() {
                break;
            }
            let taught = all.filter(|&index| rounds[index] != Some(round));
            let taught: Vec<_> = taught.map(|index| lessons[index]).collect();
            let model = self.teach(&taught, keep_actions)?;
            for index in tested {
                let events = model.replay(&lessons[index].1.codes, &Options::default())?;
                verdicts[index] = events.first().map_or(NONE, Event::label).into();
            }
        }
        Ok(verdicts)
    }

    /// This model's codebook under a taught classifier.
    pub(crate) fn with_taught(&self, taught: StoredClassifier, keep_actions: bool) -> Result<Self> {
        let mut view = self.view(0).stored.clone();
        let mut terms = self.terms().to_owned();
        if !keep_actions {
            terms.clear();
            view = StoredView::first(Vec::new());
        }
        view.classifiers.insert(0, taught);
        let parts = Parts {
            terms,
            views: vec![view],
            memories: self.memories().clone(),
        };
        Self::new(self.codebook().clone(), parts)
    }

    /// The labels that need an SVM.
    fn taught_labels(
        &self,
        lessons: &[(&str, &Lesson)],
        keep_actions: bool,
    ) -> Result<Vec<String>> {
        let refuse = |why: String| Err(Error::Training(why));
        if lessons.len() > Self::MAX_TAKES {
            return refuse("there are over 2,000 takes; train a model instead".into());
        }
        let mut labels: Vec<String> = Vec::new();
        for &(label, lesson) in lessons {
            if label != NONE && !is_label(label) {
                return refuse("a label must be one line of 1 to 200 characters".into());
            }
            if lesson.vectors.columns() != self.settings().atoms() {
                return refuse(format!(
                    "a take of \"{label}\" was prepared for another model"
                ));
            }
            if let Err(place) = labels.binary_search_by(|known| known.as_str().cmp(label))
                && (label != NONE || keep_actions)
            {
                labels.insert(place, label.into());
            }
        }
        if labels.is_empty() {
            return refuse("there is no take of an action; record one".into());
        }
        if labels.len() + usize::from(keep_actions) * self.actions().len() > Self::MAX_ACTIONS {
            return refuse("a model holds 1,000 actions; remove some".into());
        }
        Ok(labels)
    }
}
