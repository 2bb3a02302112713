//! How one camera's pooled vectors become scores.

use serde::{Deserialize, Serialize};

use crate::classifier::{Classifier, StoredClassifier};
use crate::coding::{Dictionary, Lasso, Quantised};
use crate::{Coder, Model};

/// The most classifiers in a view. Teaching on top of a model adds one.
const MOST_CLASSIFIERS: usize = 16;
/// The most atoms in a DTSC dictionary.
pub const MOST_TRANSFER_ATOMS: usize = 1024;

/// This view's half of a DTSC dictionary.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredTransfer {
    pub atoms: Quantised,
    /// In ½‖x − Da‖² + λ‖a‖₁.
    pub lambda: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredView {
    pub name: String,
    pub transfer: Option<StoredTransfer>,
    /// Each judges what those before it did not recognise.
    pub classifiers: Vec<StoredClassifier>,
}

impl StoredView {
    /// The view of a model that has not been adapted.
    pub fn first(classifiers: Vec<StoredClassifier>) -> Self {
        Self {
            name: Model::FIRST_VIEW.into(),
            transfer: None,
            classifiers,
        }
    }
}

pub struct View {
    pub stored: StoredView,
    pub transfer: Option<Dictionary>,
    pub classifiers: Vec<Classifier>,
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

impl StoredTransfer {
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
    pub fn new(stored: StoredView, actions: &[String], atoms: usize) -> Option<Self> {
        let transfer = match &stored.transfer {
            Some(transfer) => Some(transfer.dictionary(atoms)?),
            None => None,
        };
        let inputs = atoms + transfer.as_ref().map_or(0, Dictionary::atoms);
        let classifiers = stored.classifiers.iter();
        let classifiers =
            classifiers.map(|stored| Classifier::new(stored, actions, [atoms, inputs]));
        let sane = (1..=MOST_CLASSIFIERS).contains(&stored.classifiers.len())
            && (1..=Model::MAX_LABEL).contains(&stored.name.chars().count());
        Some(Self {
            classifiers: classifiers.collect::<Option<_>>().filter(|_| sane)?,
            stored,
            transfer,
        })
    }

    /// Fills in a probability for each action and last for `none`. `lean` favours the actions.
    pub fn score(&self, pooled: &[f32], lean: f32, workspace: &mut Workspace, scores: &mut [f32]) {
        workspace.fill(pooled, self.transfer.as_ref());
        let Workspace { input, scratch, .. } = workspace;
        scores.fill(0.0);
        let unclaimed = self.classifiers.iter().fold(1.0, |unclaimed, classifier| {
            classifier.claim(input, lean, unclaimed, scratch, scores)
        });
        scores[scores.len() - 1] += unclaimed;
    }
}
