//! A codebook with classifiers on it. It is data: recognising and learning both work from it.

mod file;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use kinelet_format::MODEL;
use serde::Serialize;

use crate::classifier::ClassifierWeights;
use crate::coding::Codebook;
use crate::error::{Error, Result};
use crate::label::{check_labels, is_name};
use crate::matrix::Matrix;
use crate::quantised::Quantised;
use crate::settings::Settings;
use crate::view::{View, ViewWeights};

const MOST_NEGATIVES: usize = 256;
const LONGEST_PAUSE: f32 = 60.0;

/// What a model says of an action, besides how to score it.
#[derive(Clone, Default, PartialEq)]
pub struct ActionNotes {
    pub label: String,
    /// One line on how to do it, or nothing.
    pub instructions: String,
    /// For an action whose score says what is going on now, as a network's does: the seconds that
    /// it may pause for and still be one action. Without it, the score is of the whole window.
    pub pause: Option<f32>,
    /// It is a gesture: it fires as its stroke ends, and is then ready again.
    pub once: bool,
    /// The seconds that a repetition took, if it was taught with several in a take.
    pub period: Option<f32>,
}

impl ActionNotes {
    fn is_sane(&self) -> bool {
        (self.instructions.is_empty() || is_name(&self.instructions))
            && [self.pause, self.period]
                .into_iter()
                .flatten()
                .all(|seconds| (0.0..=LONGEST_PAUSE).contains(&seconds))
    }
}

/// All of a model but its codebook.
#[derive(Clone, Default)]
pub struct Parts {
    pub terms: String,
    /// The first is the default.
    pub views: Vec<ViewWeights>,
    /// Typical vectors of its training video. They stand in for "everything else" in teaching.
    pub negatives: Quantised,
    /// For any of the actions. Of two on one action, the later holds.
    pub notes: Vec<ActionNotes>,
}

/// All that recognition needs. Cloning is cheap.
#[derive(Clone)]
pub struct Model {
    actions: Arc<[String]>,
    terms: Arc<str>,
    codebook: Codebook,
    views: Arc<[View]>,
    negatives: Arc<Quantised>,
    /// One for each action.
    notes: Arc<[ActionNotes]>,
}

/// What a model holds.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The version of the file format that it is saved in.
    pub format: u32,
    /// The labels, without [`NONE`](crate::NONE).
    pub actions: Vec<String>,
    /// For the actions that have one, a line on how to do it.
    pub instructions: BTreeMap<String, String>,
    /// The cameras that it knows; the first is the default.
    pub views: Vec<String>,
    /// Atoms in all dictionaries.
    pub atoms: usize,
    /// The size of the file.
    pub bytes: usize,
    /// The terms of use.
    pub terms: String,
    /// The settings of the pipeline.
    pub settings: Settings,
}

impl Model {
    /// The largest file accepted.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most views in a model.
    pub const MAX_VIEWS: usize = 32;

    pub(crate) fn new(codebook: Codebook, parts: Parts) -> Result<Self> {
        let classifiers = parts.views.iter().flat_map(|view| &view.classifiers);
        let labels = classifiers.flat_map(|classifier| &classifier.labels);
        let actions = check_labels(labels.map(String::as_str))
            .or(Err(MODEL.damaged("it has too many actions, or a bad label")))?;
        let actions = Vec::from_iter(actions.into_iter().map(String::from));
        if actions.is_empty() || parts.views.len() > Self::MAX_VIEWS {
            return Err(MODEL.damaged("it has no action, or too many views").into());
        }
        let mut names = parts.views.iter().map(|view| &view.name);
        while let Some(name) = names.next() {
            if !is_name(name) || names.clone().any(|other| other == name) {
                return Err(MODEL
                    .damaged("a view has a bad name, or that of another")
                    .into());
            }
        }
        let mut notes = vec![ActionNotes::default(); actions.len()];
        for given in parts.notes {
            let place = actions
                .binary_search(&given.label)
                .ok()
                .filter(|_| given.is_sane());
            let place = place.ok_or(MODEL.damaged("a note on an action is bad"))?;
            notes[place] = given;
        }
        let (width, rows) = (codebook.width(), parts.negatives.rows());
        let views = (parts.views.into_iter()).map(|view| View::new(view, &actions, width));
        let views = (views.collect::<Option<_>>())
            .filter(|_| rows <= MOST_NEGATIVES && parts.negatives.expand(rows, width).is_some());
        let fault = "its classifiers have the wrong size, or weights that are not numbers";
        Ok(Self {
            views: views.ok_or(MODEL.damaged(fault))?,
            actions: actions.into(),
            terms: parts.terms.into(),
            codebook,
            negatives: Arc::new(parts.negatives),
            notes: notes.into(),
        })
    }

    /// Reads a `.kinelet` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(MODEL
                .damaged("it is larger than the 64 MiB that a model may be")
                .into());
        }
        file::read(bytes)
    }

    /// The contents of a `.kinelet` file, in the newest format.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }

    /// The labels in alphabetical order, without [`NONE`](crate::NONE).
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// For each action, a line on how to do it. It may be empty.
    pub fn instructions(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(|notes| notes.instructions.as_str())
    }

    /// The same model, with these lines on how to do the actions of these labels.
    pub fn with_instructions<'a>(
        &self,
        lines: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut model = self.clone();
        for (label, line) in lines {
            let Some(place) = self.actions.iter().position(|action| action == label) else {
                return Err(Error::Setting(format!("there is no action \"{label}\"")));
            };
            let notes = &mut Arc::make_mut(&mut model.notes)[place];
            (notes.label, notes.instructions) = (label.into(), line.into());
            if !notes.is_sane() {
                let fault = "instructions are one line of at most 200 characters";
                return Err(Error::Setting(fault.into()));
            }
        }
        Ok(model)
    }

    /// One for each action.
    pub(crate) fn notes(&self) -> &[ActionNotes] {
        &self.notes
    }

    /// The names of the cameras that the model knows. The first is the one that it uses.
    pub fn views(&self) -> impl Iterator<Item = &str> {
        self.views.iter().map(|view| view.weights.name.as_str())
    }

    /// The same model, using this view.
    pub fn with_view(&self, name: &str) -> Result<Self> {
        let mut parts = self.parts();
        parts.views[..=self.find_view(Some(name))?].rotate_right(1);
        Self::new(self.codebook.clone(), parts)
    }

    /// The settings of the pipeline.
    pub fn settings(&self) -> &Settings {
        self.codebook.settings()
    }

    /// The projections and dictionaries, on which other models can be fitted.
    pub fn codebook(&self) -> &Codebook {
        &self.codebook
    }

    /// The terms of use, which follow from the training video. May be empty.
    pub fn terms(&self) -> &str {
        &self.terms
    }

    /// The same model with these terms of use.
    #[must_use]
    pub fn with_terms(self, terms: String) -> Self {
        Self {
            terms: terms.into(),
            ..self
        }
    }

    /// What the model holds.
    pub fn summary(&self) -> Summary {
        Summary {
            format: MODEL.version,
            actions: self.actions.to_vec(),
            instructions: (self.notes.iter())
                .filter(|notes| !notes.instructions.is_empty())
                .map(|notes| (notes.label.clone(), notes.instructions.clone()))
                .collect(),
            views: self.views().map(Into::into).collect(),
            atoms: self.settings().atoms(),
            bytes: self.to_bytes().len(),
            terms: self.terms.to_string(),
            settings: self.settings().clone(),
        }
    }

    /// This model's codebook under a taught classifier. A kept action keeps its timing.
    pub(crate) fn with_taught(
        &self,
        taught: ClassifierWeights,
        taught_notes: Vec<ActionNotes>,
        keep_actions: bool,
    ) -> Result<Self> {
        let Parts {
            terms,
            views,
            negatives,
            notes,
        } = self.parts();
        let mut parts = Parts {
            negatives,
            ..Parts::default()
        };
        if keep_actions {
            parts
                .views
                .extend(views.iter().map(|view| view.under(&taught)));
            (parts.terms, parts.notes) = (terms, notes);
        } else {
            parts.views.push(ViewWeights::new(None, vec![taught]));
        }
        for mut notes in taught_notes {
            let kept = self.actions.binary_search(&notes.label).ok();
            if let Some(place) = kept.filter(|_| keep_actions) {
                if notes.instructions.is_empty() {
                    continue;
                }
                let own = &self.notes[place];
                (notes.pause, notes.once, notes.period) = (own.pause, own.once, own.period);
            }
            parts.notes.push(notes);
        }
        Self::new(self.codebook.clone(), parts)
    }

    pub(crate) fn parts(&self) -> Parts {
        Parts {
            terms: self.terms.to_string(),
            views: self.views.iter().map(|view| view.weights.clone()).collect(),
            negatives: (*self.negatives).clone(),
            notes: (self
                .notes
                .iter()
                .filter(|notes| !notes.label.is_empty())
                .cloned())
            .collect(),
        }
    }

    pub(crate) fn negatives(&self) -> Matrix {
        let vectors = (self.negatives).expand(self.negatives.rows(), self.codebook.width());
        vectors.expect("checked when the model was made")
    }

    pub(crate) fn view(&self, index: usize) -> &View {
        &self.views[index]
    }

    /// The index of the view of this name, or of the default one.
    pub(crate) fn find_view(&self, name: Option<&str>) -> Result<usize> {
        let Some(name) = name else { return Ok(0) };
        self.views().position(|view| view == name).ok_or_else(|| {
            let known = self.views().collect::<Vec<_>>().join(", ");
            Error::Setting(format!("the model has no view \"{name}\"; it has {known}"))
        })
    }
}
