//! Fits a classifier to a few lessons, and says which of them look odd.

use super::Lesson;
use crate::classifier::{Calibration, StoredClassifier};
use crate::coding::{Nibbles, Quantised};
use crate::learn::svm;
use crate::matrix::Matrix;
use crate::model::{Parts, is_label};
use crate::view::StoredView;
use crate::{Error, Event, Model, NONE, Options, Result, tune};

const TOLERANCE: f32 = 0.05;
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
        let mut vectors = self.memories().vectors(self.settings().atoms());
        let memories = vectors.rows();
        for (_, lesson) in lessons {
            lesson
                .vectors
                .iter()
                .for_each(|vector| vectors.push(vector));
        }
        let costs = |label: &String| {
            let own = lessons.iter().filter(|(other, _)| other == label).count();
            let cost = tune!("TCOST", 10.0);
            let mut costs = vec![-cost * tune!("MEMW", 0.3); memories];
            for (other, lesson) in lessons {
                costs.extend(lesson.windows.iter().map(|window| {
                    let side = if other == label {
                        tune!("TPOS", 3.0) * f32::from(window.telling) / own as f32
                    } else {
                        -1.0
                    };
                    cost * side * window.share
                }));
            }
            // The origin is a window in which nothing moves.
            costs.push(-cost * tune!("ORIGINW", 1.0));
            costs
        };
        let costs: Vec<_> = labels.iter().map(costs).collect();
        vectors.push(&vec![0.0; vectors.columns()]);
        let svms = svm::train(&vectors, &costs, TOLERANCE, 0);
        let weights = Matrix::from_rows(vectors.columns(), svms.iter().map(|svm| &svm.weights));
        let taught = StoredClassifier {
            labels,
            weights: Quantised::new(&weights, Nibbles::LEVELS),
            biases: svms.iter().map(|svm| svm.bias).collect(),
            calibration: Calibration {
                slope: tune!("TSLOPE", 8.0),
                offset: tune!("TOFFSET", 0.0),
            },
        };
        self.with_taught(taught, keep_actions)
    }

    /// For each lesson, what fires first when it is shown to a model that was taught without it, or
    /// [`NONE`]. Where that is not its label, the take is odd or two actions are alike.
    /// A label's only take is not left out.
    pub fn review(&self, lessons: &[(&str, &Lesson)], keep_actions: bool) -> Result<Vec<String>> {
        let count = |lessons: &[(&str, &Lesson)], label: &str| {
            lessons.iter().filter(|(other, _)| *other == label).count()
        };
        let round = |index: usize| count(&lessons[..index], lessons[index].0) % REVIEW_ROUNDS;
        let mut verdicts = vec![String::new(); lessons.len()];
        for this_round in 0..REVIEW_ROUNDS {
            let (tested, mut taught): (Vec<_>, Vec<_>) =
                (0..lessons.len()).partition(|&index| round(index) == this_round);
            if tested.is_empty() {
                break;
            }
            taught.extend(
                tested
                    .iter()
                    .filter(|&&index| count(lessons, lessons[index].0) == 1),
            );
            let taught: Vec<_> = taught.into_iter().map(|index| lessons[index]).collect();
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
