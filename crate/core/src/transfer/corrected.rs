//! DTSC as a correction. With x coded as Dᵀa, x + (Dˢ − Dᵀ)a is how the source camera would have
//! seen it. That is linear in x and a, so it folds into the source's SVMs, which are then tuned.

use super::adapt::{Labelled, Pair, by_label};
use super::dtsc::{self, Halves, Penalties};
use crate::classifier::{Classifier, StoredClassifier};
use crate::coding::Quantised;
use crate::learn::svm::{self, Svm};
use crate::learn::{Window, cut_windows};
use crate::matrix::{Matrix, dot, scale};
use crate::pooling::pool_window;
use crate::view::{StoredView, Workspace};
use crate::{Example, Model, tune};

pub fn view(model: &Model, pairs: &[&Labelled]) -> StoredView {
    let penalties = Penalties {
        lambda: tune!("DLAMBDA", 0.05),
        rho: tune!("DRHO", 0.02),
    };
    let (source, width) = (model.view(0), model.settings().atoms());
    let classes: Vec<_> = by_label(pairs)
        .iter()
        .map(|pairs| stack(model, pairs))
        .collect();
    let halves = dtsc::learn(&classes, classes[0].columns() - width, penalties);
    let transfer = penalties.transfer(&halves.target);

    let examples = pairs.iter().flat_map(|Labelled { label, pair }| {
        let weight = 1.0 / (1 + pair.variations.len()) as f32;
        let clips = [pair.target].into_iter().chain(pair.variations);
        let own = clips.map(move |codes| Example {
            weight,
            ..Example::new(label, codes)
        });
        own.chain((tune!("DSRC", 0.0) > 0.0).then(|| Example {
            weight: tune!("DSRC", 0.0),
            ..Example::new(label, pair.source)
        }))
    });
    let examples: Vec<_> = examples.collect();
    let (windows, pooled) = cut_windows(model.settings(), &examples);
    let (dictionary, mut workspace) = (transfer.dictionary(width), Workspace::default());
    let mut inputs = Matrix::zeros(0, width + halves.target.rows());
    for vector in pooled.iter() {
        workspace.fill(vector, dictionary.as_ref());
        // Codes of the very windows that the dictionary was learnt from are too good to be true.
        scale(&mut workspace.input[width..], tune!("DTRUST", 0.3));
        inputs.push(&workspace.input);
    }
    let carry = |(classifier, stored): (&Classifier, &StoredClassifier)| {
        let costs = |label: &String| {
            let cost = |window: &Window| {
                let example = &examples[window.example];
                let side = if example.label == label {
                    tune!("DPOS", 3.0) * f32::from(window.telling)
                } else {
                    -1.0
                };
                tune!("DCOST", 3.0) * side * window.share * example.weight
            };
            windows.iter().map(cost).collect()
        };
        let costs: Vec<Vec<f32>> = stored.labels.iter().map(costs).collect();
        let svms = svm::retrain(fold(classifier, &halves), &inputs, &costs, 0.05, 0);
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
        let on_code = atoms.map(|(source, target)| {
            tune!("DCORR", 1.0) * (dot(weights, source) - dot(target, weights))
        });
        let weights = weights[..width].iter().copied().chain(on_code);
        Svm {
            weights: weights.map(|w| w * tune!("DPRIOR", 1.0)).collect(),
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
