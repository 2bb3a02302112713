//! How one camera's pooled vectors become scores.

use kinelet_format::checksum;

use crate::classifier::{Classifier, ClassifierWeights};
use crate::coding::{Dictionary, Lasso};
use crate::matrix::argmax;
use crate::quantised::Quantised;
use crate::settings::Coder;

/// The most classifiers in a view. Teaching on top of a model adds one.
const MOST_CLASSIFIERS: usize = 16;
/// The name of a model's only view until it is adapted to another.
pub const FIRST_VIEW: &str = "default";
/// The most atoms in a DTSC dictionary.
pub const MOST_TRANSFER_ATOMS: usize = 1024;

/// The most views that one may fall back on, one after another.
pub const MOST_FALLBACKS: usize = 3;
/// A lower score would not have fired, and must not hold back an action that has pairs.
const FAINT_GUESS: f32 = 0.3;

/// This view's half of a DTSC dictionary.
#[derive(Clone, PartialEq)]
pub struct TransferWeights {
    pub atoms: Quantised,
    /// In ½‖x − Da‖² + λ‖a‖₁.
    pub lambda: f32,
}

#[derive(Clone, PartialEq)]
pub struct ViewWeights {
    /// What links know it by. It is stored, so that it outlives changes of format.
    pub id: u32,
    pub name: String,
    pub transfer: Option<TransferWeights>,
    /// Each judges what those before it did not recognise.
    pub classifiers: Vec<ClassifierWeights>,
    pub fallback: Option<Box<Fallback>>,
}

/// The view that another was adapted from. Its scores stand where its best guess is one of `actions`,
/// so that adapting cannot make those worse.
#[derive(Clone, PartialEq)]
pub struct Fallback {
    pub view: ViewWeights,
    pub actions: Vec<String>,
}

impl ViewWeights {
    /// Of weights that have just been learnt. Its id is a checksum of them.
    pub fn new(transfer: Option<TransferWeights>, classifiers: Vec<ClassifierWeights>) -> Self {
        let contents = classifiers.iter().flat_map(|classifier| {
            let labels = classifier.labels.iter().map(String::as_bytes);
            labels.chain([&classifier.weights.values[..]])
        });
        Self {
            id: checksum(contents),
            name: FIRST_VIEW.into(),
            transfer,
            classifiers,
            fallback: None,
        }
    }

    /// Cuts its chain of fallbacks to this length.
    pub fn keep_fallbacks(&mut self, count: usize) {
        match &mut self.fallback {
            Some(fallback) if count > 0 => fallback.view.keep_fallbacks(count - 1),
            fallback => *fallback = None,
        }
    }

    /// With `first` before its own classifiers.
    pub fn under(&self, first: &ClassifierWeights) -> Self {
        let classifiers = [std::slice::from_ref(first), &self.classifiers].concat();
        let fallback = self.fallback.as_ref().map(|fallback| Fallback {
            view: fallback.view.under(first),
            actions: fallback.actions.clone(),
        });
        Self {
            name: self.name.clone(),
            fallback: fallback.map(Box::new),
            ..Self::new(self.transfer.clone(), classifiers)
        }
    }
}

pub struct View {
    pub weights: ViewWeights,
    pub transfer: Option<Dictionary>,
    pub classifiers: Vec<Classifier>,
    /// With the places of its actions.
    fallback: Option<(Box<View>, Vec<usize>)>,
}

/// Memory that scoring reuses.
#[derive(Default)]
pub struct Workspace {
    /// The pooled vector, then its DTSC code if the view has one.
    pub input: Vec<f32>,
    scratch: Vec<f32>,
    lasso: Lasso,
}

impl Workspace {
    /// Makes the classifiers' input.
    pub fn fill(&mut self, pooled: &[f32], transfer: Option<&Dictionary>) -> &[f32] {
        self.input.clear();
        self.input.extend(pooled);
        if let Some(dictionary) = transfer {
            dictionary.code(pooled, &mut self.scratch, &mut self.lasso);
            self.input.resize(pooled.len() + dictionary.atoms(), 0.0);
            for (atom, &coefficient) in self.lasso.atoms.iter().zip(&self.lasso.coefficients) {
                self.input[pooled.len() + atom] = coefficient;
            }
        }
        &self.input
    }
}

impl TransferWeights {
    /// `None` unless its atoms have this width and its values are sane.
    pub fn dictionary(&self, width: usize) -> Option<Dictionary> {
        let sane = (1..=MOST_TRANSFER_ATOMS).contains(&self.atoms.rows())
            && (0.0..=100.0).contains(&self.lambda);
        let atoms = self
            .atoms
            .expand(self.atoms.rows(), width)
            .filter(|_| sane)?;
        Some(Dictionary::new(&atoms, Coder::Signed, self.lambda))
    }
}

impl View {
    /// `None` unless all shapes fit and all values are sane. `actions` are the model's, in order.
    pub fn new(stored: ViewWeights, actions: &[String], width: usize) -> Option<Self> {
        let mut fallback = None;
        if let Some(stored) = stored.fallback.as_deref() {
            let chain =
                std::iter::successors(Some(stored), |fallback| fallback.view.fallback.as_deref());
            (chain.count() <= MOST_FALLBACKS).then_some(())?;
            let places = stored
                .actions
                .iter()
                .map(|action| actions.binary_search(action).ok());
            let view = Self::new(stored.view.clone(), actions, width)?;
            fallback = Some((Box::new(view), places.collect::<Option<_>>()?));
        }
        let transfer = match &stored.transfer {
            Some(transfer) => Some(transfer.dictionary(width)?),
            None => None,
        };
        let inputs = width + transfer.as_ref().map_or(0, Dictionary::atoms);
        let classifiers = stored.classifiers.iter();
        let classifiers =
            classifiers.map(|stored| Classifier::new(stored, actions, [width, inputs]));
        let sane = (1..=MOST_CLASSIFIERS).contains(&stored.classifiers.len());
        Some(Self {
            classifiers: classifiers.collect::<Option<_>>().filter(|_| sane)?,
            weights: stored,
            fallback,
            transfer,
        })
    }

    /// Each action that it knows the phase of, with that phase: see [`Classifier::phases`].
    pub fn phases(&self, pooled: &[f32]) -> impl Iterator<Item = (usize, [f32; 2])> {
        self.classifiers
            .iter()
            .flat_map(|classifier| classifier.phases(pooled))
    }

    /// Fills in a probability for each action and last for `none`. `shift` is added to the actions' log-odds.
    pub fn score(&self, pooled: &[f32], shift: f32, workspace: &mut Workspace, scores: &mut [f32]) {
        if let Some((view, places)) = &self.fallback {
            view.score(pooled, shift, workspace, scores);
            let best = argmax(&scores[..scores.len() - 1]);
            if places.contains(&best) && scores[best] > FAINT_GUESS {
                return;
            }
        }
        workspace.fill(pooled, self.transfer.as_ref());
        let Workspace { input, scratch, .. } = workspace;
        scores.fill(0.0);
        let remaining = self.classifiers.iter().fold(1.0, |remaining, classifier| {
            classifier.share(input, shift, remaining, scratch, scores)
        });
        scores[scores.len() - 1] += remaining;
    }
}
