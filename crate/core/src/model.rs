//! A codebook with classifiers on it, and the file that holds them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::coding::StoredCodebook;
use crate::format::Envelope;
use crate::live::Judge;
use crate::matrix::{argmax, scale};
use crate::pooling::pool_clip;
use crate::teach::Memories;
use crate::view::{StoredView, View, Workspace};
use crate::{Codebook, Codes, Error, Event, NONE, Options, Result, Settings};

const ENVELOPE: Envelope = Envelope {
    kind: "model file",
    magic: *b"KINELETM",
    version: 1,
};
/// Bytes of lengths and integers: enough for every view to name every action several times.
const RATION: usize = 8 * Model::MAX_VIEWS * Model::MAX_ACTIONS;

/// All of a model but its codebook.
#[derive(Clone, Serialize, Deserialize)]
pub struct Parts {
    pub terms: String,
    /// The first is the default.
    pub views: Vec<StoredView>,
    pub memories: Memories,
}

/// All that recognition needs. Cloning is cheap.
#[derive(Clone)]
pub struct Model {
    actions: Arc<[String]>,
    terms: Arc<str>,
    codebook: Codebook,
    views: Arc<[View]>,
    memories: Arc<Memories>,
}

/// The verdict on a whole clip.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Prediction {
    /// The best of the model's actions, or [`NONE`] if nothing moves.
    pub label: String,
    /// One for each action, given that the clip shows one. They sum to 1, or are 0 if nothing moves.
    pub scores: Vec<f32>,
}

/// What a model holds.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The version of the file format.
    pub format: u32,
    /// The labels, without [`NONE`].
    pub actions: Vec<String>,
    /// The cameras that it knows; the first is the default.
    pub views: Vec<String>,
    /// Atoms in all dictionaries, which is the length of the SVM's input.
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
    /// The most actions in a model.
    pub const MAX_ACTIONS: usize = 1000;
    /// The most views in a model.
    pub const MAX_VIEWS: usize = 32;
    /// The most characters in a label or a view's name.
    pub const MAX_LABEL: usize = 200;
    /// The name of a model's only view until it is adapted to another.
    pub const FIRST_VIEW: &str = "default";

    pub(crate) fn new(codebook: Codebook, parts: Parts) -> Result<Self> {
        let mut actions: Vec<String> = Vec::new();
        let classifiers = parts.views.iter().flat_map(|view| &view.classifiers);
        for label in classifiers.flat_map(|classifier| &classifier.labels) {
            if let Err(place) = actions.binary_search(label)
                && label != NONE
            {
                if !is_label(label) || actions.len() == Self::MAX_ACTIONS {
                    return Err(ENVELOPE.damaged("it has too many actions, or a bad label"));
                }
                actions.insert(place, label.clone());
            }
        }
        if actions.is_empty() || parts.views.len() > Self::MAX_VIEWS {
            return Err(ENVELOPE.damaged("it has no action, or too many views"));
        }
        let mut names = parts.views.iter().map(|view| &view.name);
        while let Some(name) = names.next() {
            if !(is_label(name) || name == NONE) || names.clone().any(|other| other == name) {
                return Err(ENVELOPE.damaged("a view has a bad name, or that of another"));
            }
        }
        let atoms = codebook.settings().atoms();
        let views = parts.views.into_iter();
        let views = views.map(|view| View::new(view, &actions, atoms));
        let views = views
            .collect::<Option<_>>()
            .filter(|_| parts.memories.fit(atoms));
        let fault = "its classifiers have the wrong size, or weights that are not numbers";
        Ok(Self {
            views: views.ok_or(ENVELOPE.damaged(fault))?,
            actions: actions.into(),
            terms: parts.terms.into(),
            codebook,
            memories: Arc::new(parts.memories),
        })
    }

    /// Reads a `.kinelet` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(ENVELOPE.damaged("it is larger than the 64 MiB that a model may be"));
        }
        let (codebook, parts): (StoredCodebook, Parts) = ENVELOPE.open_within(bytes, RATION)?;
        if codebook.settings.check().is_err() {
            return Err(ENVELOPE.damaged("its settings are out of range"));
        }
        let fault = "its dictionaries have the wrong size, or weights that are not numbers";
        let codebook = Codebook::from_stored(codebook).ok_or(ENVELOPE.damaged(fault))?;
        Self::new(codebook, parts)
    }

    /// The contents of a `.kinelet` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&(self.codebook.stored(), self.parts()))
    }

    /// The labels in alphabetical order, without [`NONE`].
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// The names of the cameras that the model knows. The first is the one that it uses.
    pub fn views(&self) -> impl Iterator<Item = &str> {
        self.views.iter().map(|view| view.stored.name.as_str())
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
            format: ENVELOPE.version,
            actions: self.actions.to_vec(),
            views: self.views().map(Into::into).collect(),
            atoms: self.settings().atoms(),
            bytes: self.to_bytes().len(),
            terms: self.terms.to_string(),
            settings: self.settings().clone(),
        }
    }

    /// Names the action in a clip that this model's codebook coded.
    pub fn predict(&self, codes: &Codes) -> Prediction {
        let mut scores = vec![0.0; self.actions.len() + 1];
        let Some(vector) = pool_clip(self.settings(), codes) else {
            scores.pop();
            let label = NONE.into();
            return Prediction { label, scores };
        };
        self.views[0].score(&vector, 0.0, &mut Workspace::default(), &mut scores);
        scores.pop();
        scores
            .iter_mut()
            .for_each(|score| *score += f32::MIN_POSITIVE);
        let total: f32 = scores.iter().sum();
        scale(&mut scores, 1.0 / total);
        let label = self.actions[argmax(&scores)].clone();
        Prediction { label, scores }
    }

    /// The events of a live stream that shows the clip and then stands still, with times from its
    /// first frame. The options' region is ignored, because it acts on frames.
    pub fn replay(&self, codes: &Codes, options: &Options) -> Result<Vec<Event>> {
        let mut judge = Judge::new(self, options)?;
        let period = 1.0 / f64::from(self.settings().features.rate);
        let still = Default::default();
        let held = std::iter::repeat_n(&still, self.settings().ticks(2.0));
        for (tick, code) in codes.ticks.iter().chain(held).enumerate() {
            judge.tick(tick as f64 * period, |slot| slot.clone_from(code));
        }
        Ok(judge.events().collect())
    }

    pub(crate) fn parts(&self) -> Parts {
        Parts {
            terms: self.terms.to_string(),
            views: self.views.iter().map(|view| view.stored.clone()).collect(),
            memories: (*self.memories).clone(),
        }
    }

    pub(crate) fn memories(&self) -> &Memories {
        &self.memories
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

/// Whether an action may have this name.
pub(crate) fn is_label(label: &str) -> bool {
    (1..=Model::MAX_LABEL).contains(&label.chars().count())
        && !label.contains(char::is_control)
        && label != NONE
}

#[cfg(test)]
mod tests;
