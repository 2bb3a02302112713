//! DTSC as a correction. With x coded as Dᵀa, x + (Dˢ − Dᵀ)a is how the source camera would have
//! seen it. That is linear in x and a, so it folds into the source's SVMs, which are then tuned.

use super::adapt::{Labelled, Pair, by_label};
use super::agreement::Agreement;
use super::dtsc::{self, Halves, Penalties};
use crate::classifier::{Classifier, StoredClassifier};
use crate::coding::Quantised;
use crate::learn::svm::{self, Svm};
use crate::learn::{Window, cut_windows};
use crate::matrix::{Matrix, dot, scale};
use crate::pooling::pool_window;
use crate::view::{StoredView, Workspace};
use crate::{Example, Model};

/// The paper's λ and ρ leave most codes near zero on vectors of unit length.
const PENALTIES: Penalties = Penalties {
    lambda: 0.05,
    rho: 0.02,
};
/// The share of the correction that is made. A few pairs estimate it only roughly.
const CORRECTION: f32 = 0.3;
/// Codes of the very windows that the dictionary was learnt from are too good to be true.
const CODE_TRUST: f32 = 0.5;
/// The SVMs' C where the model already names every pair rightly, and where it names none.
const COSTS: (f32, f32) = (0.5, 5.5);
/// How much a window of an action counts, beside one of the many that are not.
const OWN_WEIGHT: f32 = 3.0;
const TOLERANCE: f32 = 0.05;

pub fn view(model: &Model, pairs: &[&Labelled]) -> StoredView {
    let (source, width) = (model.view(0), model.settings().atoms());
    let classes: Vec<_> = by_label(pairs)
        .iter()
        .map(|pairs| stack(model, pairs))
        .collect();
    let halves = dtsc::learn(&classes, classes[0].columns() - width, PENALTIES);
    let transfer = PENALTIES.transfer(&halves.target);
    // The worse the model does at the new camera, the less of it is kept.
    let actions = pairs.iter().filter(|pair| pair.label != crate::NONE);
    let missed = actions
        .clone()
        .filter(|pair| model.predict(pair.pair.target).label != pair.label);
    let strangeness = missed.count() as f32 / actions.count().max(1) as f32;
    let agreement = Agreement::new(classes.iter().flat_map(Matrix::iter), width, strangeness);
    let cost = COSTS.0 + strangeness * (COSTS.1 - COSTS.0);

    let examples = examples(pairs);
    let (windows, pooled) = cut_windows(model.settings(), &examples);
    let (dictionary, mut workspace) = (transfer.dictionary(width), Workspace::default());
    let mut inputs = Matrix::zeros(0, width + halves.target.rows());
    for vector in pooled.iter() {
        workspace.fill(vector, dictionary.as_ref());
        agreement.rescale(&mut workspace.input);
        scale(&mut workspace.input[width..], CODE_TRUST);
        inputs.push(&workspace.input);
    }
    let costs = |label: &String| {
        let cost = |window: &Window| {
            let example = &examples[window.example];
            let side = if example.label == label {
                OWN_WEIGHT * f32::from(window.telling)
            } else {
                -1.0
            };
            cost * side * window.share * example.weight
        };
        windows.iter().map(cost).collect()
    };
    let carry = |(classifier, stored): (&Classifier, &StoredClassifier)| {
        let mut svms = fold(classifier, &halves);
        svms.iter_mut().for_each(|svm| agreement.carry(svm));
        let costs: Vec<Vec<f32>> = stored.labels.iter().map(costs).collect();
        let mut svms = svm::retrain(svms, &inputs, &costs, TOLERANCE, 0);
        svms.iter_mut()
            .for_each(|svm| agreement.rescale(&mut svm.weights));
        // The pairs could only teach an action that they lack never to fire, so it stays as it was.
        for (index, svm) in svms.iter_mut().enumerate() {
            if !costs[index].iter().any(|&cost| cost > 0.0) {
                svm.weights[..width].copy_from_slice(&classifier.weights.row(index)[..width]);
                svm.weights[width..].fill(0.0);
                svm.bias = classifier.biases[index];
            }
        }
        let weights = Matrix::from_rows(inputs.columns(), svms.iter().map(|svm| &svm.weights));
        StoredClassifier {
            weights: Quantised::new(&weights, i8::MAX),
            biases: svms.iter().map(|svm| svm.bias).collect(),
            ..stored.clone()
        }
    };
    let classifiers = source
        .classifiers
        .iter()
        .zip(&source.stored.classifiers)
        .map(carry);
    StoredView {
        transfer: Some(transfer),
        ..StoredView::first(classifiers.collect())
    }
}

/// The new camera's clips. A pair's variations share its weight.
fn examples<'a>(pairs: &[&'a Labelled]) -> Vec<Example<'a>> {
    let variations = |Labelled { label, pair }: &'a Labelled| {
        let weight = 1.0 / (1 + pair.variations.len()) as f32;
        let clips = [pair.target].into_iter().chain(pair.variations);
        clips.map(move |codes| Example {
            weight,
            ..Example::new(label, codes)
        })
    };
    pairs.iter().copied().flat_map(variations).collect()
}

/// For each window of the target clips: the source SVMs' input at that moment, then its own vector.
fn stack(model: &Model, pairs: &[&Pair]) -> Matrix {
    let settings = model.settings();
    let examples: Vec<_> = pairs
        .iter()
        .map(|pair| Example::new("", pair.target))
        .collect();
    let (windows, targets) = cut_windows(settings, &examples);
    let mut workspace = Workspace::default();
    let rows = windows.iter().zip(targets.iter()).map(|(window, target)| {
        let Pair {
            source,
            target: codes,
            ..
        } = pairs[window.example];
        let end = window.end * source.ticks.len() / codes.ticks.len();
        let source = pool_window(settings, source, end);
        [
            workspace.fill(&source, model.view(0).transfer.as_ref()),
            target,
        ]
        .concat()
    });
    let rows: Vec<_> = rows.collect();
    Matrix::from_rows(rows[0].len(), rows)
}

/// The source's SVMs, with the weights on the code that make the correction.
fn fold(classifier: &Classifier, halves: &Halves) -> Vec<Svm> {
    let width = halves.target.columns();
    let folded = |(weights, &bias): (&[f32], &f32)| {
        let atoms = halves.source.iter().zip(halves.target.iter());
        let on_code = atoms
            .map(|(source, target)| CORRECTION * (dot(weights, source) - dot(target, weights)));
        let weights = weights[..width].iter().copied().chain(on_code);
        Svm {
            weights: weights.collect(),
            bias,
        }
    };
    classifier
        .weights
        .iter()
        .zip(&classifier.biases)
        .map(folded)
        .collect()
}
