//! A codebook with a classifier on it, and the file that holds them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::classifier::{Classifier, StoredClassifier, softmax};
use crate::coding::StoredCodebook;
use crate::format::Envelope;
use crate::live::Judge;
use crate::matrix::{add_scaled, argmax, scale};
use crate::pooling::pool;
use crate::{Codebook, Codes, Event, NONE, Options, Result, Settings};

const ENVELOPE: Envelope = Envelope {
    kind: "model",
    magic: *b"KINELETM",
    version: 1,
};

#[derive(Serialize, Deserialize)]
struct StoredModel {
    actions: Vec<String>,
    terms: String,
    codebook: StoredCodebook,
    classifier: StoredClassifier,
}

/// All that recognition needs. Cloning is cheap.
#[derive(Clone)]
pub struct Model {
    actions: Arc<[String]>,
    terms: Arc<str>,
    codebook: Codebook,
    classifier: Arc<Classifier>,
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
    /// The most characters in a label.
    pub const MAX_LABEL: usize = 200;

    pub(crate) fn new(
        codebook: Codebook,
        actions: Vec<String>,
        classifier: StoredClassifier,
    ) -> Result<Self> {
        let distinct =
            |(index, label): (usize, &String)| is_label(label) && !actions[..index].contains(label);
        if !(1..=Self::MAX_ACTIONS).contains(&actions.len())
            || !actions.iter().enumerate().all(distinct)
        {
            return Err(ENVELOPE.damaged("its list of actions is not valid"));
        }
        let classifier = Classifier::new(classifier, actions.len(), codebook.settings().atoms())
            .ok_or(
                ENVELOPE
                    .damaged("its classifier has the wrong size, or weights that are not numbers"),
            )?;
        Ok(Self {
            actions: actions.into(),
            terms: "".into(),
            codebook,
            classifier: Arc::new(classifier),
        })
    }

    /// Reads a `.kinelet` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(ENVELOPE.damaged("it is larger than the 64 MiB that a model may be"));
        }
        let stored: StoredModel = ENVELOPE.open(bytes)?;
        stored
            .codebook
            .settings
            .check()
            .map_err(|_| ENVELOPE.damaged("its settings are out of range"))?;
        let codebook = Codebook::from_stored(stored.codebook)
            .ok_or(ENVELOPE.damaged(
                "its dictionaries have the wrong size, or weights that are not numbers",
            ))?;
        Ok(Self::new(codebook, stored.actions, stored.classifier)?.with_terms(stored.terms))
    }

    /// The contents of a `.kinelet` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&StoredModel {
            actions: self.actions.to_vec(),
            terms: self.terms.to_string(),
            codebook: self.codebook.stored().clone(),
            classifier: self.classifier.stored.clone(),
        })
    }

    /// The labels, without [`NONE`].
    pub fn actions(&self) -> &[String] {
        &self.actions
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
            atoms: self.settings().atoms(),
            bytes: self.to_bytes().len(),
            terms: self.terms.to_string(),
            settings: self.settings().clone(),
        }
    }

    /// Names the action in a clip that this model's codebook coded.
    pub fn predict(&self, codes: &Codes) -> Prediction {
        let settings = self.settings();
        let mut vector = vec![0.0; settings.atoms()];
        let mut mean = vec![0.0; settings.atoms()];
        let mut scores = vec![0.0; self.actions.len()];
        let (window, mut total) = (settings.ticks(settings.window), 0.0);
        for end in (window.min(codes.ticks.len())..=codes.ticks.len())
            .rev()
            .step_by(2)
        {
            let movement = pool(
                settings,
                codes.ticks[end.saturating_sub(window)..end].iter(),
                &mut vector,
            );
            add_scaled(&mut mean, movement * movement, &vector);
            total += movement * movement;
        }
        if total == 0.0 {
            return Prediction {
                label: NONE.into(),
                scores,
            };
        }
        scale(&mut mean, 1.0 / total);
        if crate::tune!("WHOLE", 0.0) > 0.0 {
            pool(settings, codes.ticks.iter(), &mut mean);
        }
        self.classifier.log_odds(&mean, &mut scores);
        softmax(&mut scores);
        Prediction {
            label: self.actions[argmax(&scores)].clone(),
            scores,
        }
    }

    /// The events that a live stream of the clip gives, with times from its first frame.
    /// An action still open at the end is closed. The options' region is ignored, because it acts on frames.
    pub fn replay(&self, codes: &Codes, options: &Options) -> Result<Vec<Event>> {
        let mut judge = Judge::new(self, options)?;
        let period = 1.0 / f64::from(self.settings().features.rate);
        for (tick, code) in codes.ticks.iter().enumerate() {
            judge.tick(tick as f64 * period, |slot| slot.clone_from(code));
        }
        judge.finish();
        Ok(judge.events().collect())
    }

    pub(crate) fn classifier(&self) -> &Classifier {
        &self.classifier
    }
}

/// Whether an action may have this name.
pub(crate) fn is_label(label: &str) -> bool {
    (1..=Model::MAX_LABEL).contains(&label.chars().count()) && label != NONE
}
