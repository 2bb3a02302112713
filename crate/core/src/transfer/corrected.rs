//! DTSC as a correction. With x coded as Dᵀa, x + (Dˢ − Dᵀ)a is how the source camera would have
//! seen it. That is linear in x and a, so it folds into the source's SVMs, which are then tuned.

use super::agreement::Agreement;
use super::dtsc::{self, Halves, Penalties};
use super::pairs::{Labelled, Pair, by_label};
use crate::classifier::{Classifier, ClassifierWeights};
use crate::coding::Codes;
use crate::label::NONE;
use crate::matrix::{Matrix, dot, scale};
use crate::model::Model;
use crate::pooling::pool_window;
use crate::predict::score_window;
use crate::quantised::Quantised;
use crate::solvers::svm::{self, Svm};
use crate::train::Example;
use crate::train::windows::{self, Window};
use crate::view::{ViewWeights, Workspace};

/// The paper's λ and ρ leave most codes near zero on vectors of unit length.
const PENALTIES: Penalties = Penalties {
    lambda: 0.05,
    rho: 0.02,
};
/// The share of the correction that is made. A few pairs estimate it only roughly.
const CORRECTION: f32 = 0.3;
/// Codes are scaled by this in tuning, because a dictionary fits its own training windows too well.
const CODE_SCALE: f32 = 0.5;
/// The SVMs' C where the model already names every pair rightly, and where it names none.
const COSTS: (f32, f32) = (0.5, 5.5);
/// How much a window of an action counts, beside one of the many that are not.
const OWN_WEIGHT: f32 = 3.0;
const TOLERANCE: f32 = 0.05;

pub fn view(model: &Model, pairs: &[&Labelled]) -> ViewWeights {
    let (source, width) = (model.view(0), model.codebook().width());
    let classes: Vec<_> = by_label(pairs)
        .iter()
        .map(|pairs| stack(model, pairs))
        .collect();
    let halves = dtsc::learn(&classes, classes[0].columns() - width, PENALTIES);
    let transfer = PENALTIES.transfer(&halves.target);
    // The worse the model does at the new camera, the less of it is kept.
    let actions = pairs.iter().filter(|pair| pair.label != NONE);
    let missed = actions.clone().filter(|pair| !pair.was_right);
    let error_rate = missed.count() as f32 / actions.count().max(1) as f32;
    let agreement = Agreement::new(classes.iter().flat_map(Matrix::iter), width, error_rate);
    let cost = COSTS.0 + error_rate * (COSTS.1 - COSTS.0);

    let (examples, sources): (Vec<_>, Vec<_>) = examples(pairs).unzip();
    let (mut windows, pooled) = windows::cut(model.codebook(), &examples);
    for window in &mut windows {
        let (example, source) = (&examples[window.example], sources[window.example]);
        let end = window.end * source.length / example.codes.length;
        window.shows_action &= is_going_on(model, example.label, source, end);
    }
    let (dictionary, mut workspace) = (transfer.dictionary(width), Workspace::default());
    let mut inputs = Matrix::zeros(0, width + halves.target.rows());
    for vector in pooled.iter() {
        workspace.fill(vector, dictionary.as_ref());
        agreement.rescale(&mut workspace.input);
        scale(&mut workspace.input[width..], CODE_SCALE);
        inputs.push(&workspace.input);
    }
    let costs = |label: &String| {
        let cost = |window: &Window| {
            let example = &examples[window.example];
            let side = if example.label == label {
                OWN_WEIGHT * f32::from(window.shows_action)
            } else {
                -1.0
            };
            cost * side * window.share * example.weight
        };
        windows.iter().map(cost).collect()
    };
    let carry = |(classifier, stored): (&Classifier, &ClassifierWeights)| {
        let costs: Vec<Vec<f32>> = stored.labels.iter().map(costs).collect();
        // The pairs could only teach an action that they lack never to fire, so it is not tuned.
        let is_paired = |index: &usize| costs[*index].iter().any(|&cost| cost > 0.0);
        let mut svms = fold(classifier, &halves);
        let (paired, unpaired): (Vec<_>, Vec<_>) = (0..svms.len()).partition(is_paired);
        let starts = paired.iter().map(|&index| agreement.carry(&svms[index]));
        let paired_costs = Vec::from_iter(paired.iter().map(|&index| costs[index].clone()));
        let tuned = svm::retrain(starts.collect(), &inputs, &paired_costs, TOLERANCE, 0);
        for (index, mut svm) in paired.into_iter().zip(tuned) {
            agreement.rescale(&mut svm.weights);
            svms[index] = svm;
        }
        for index in unpaired {
            svms[index].weights[width..].fill(0.0);
        }
        let weights = Matrix::from_rows(inputs.columns(), svms.iter().map(|svm| &svm.weights));
        ClassifierWeights {
            weights: Quantised::new(&weights, i8::MAX),
            biases: svms.iter().map(|svm| svm.bias).collect(),
            ..stored.clone()
        }
    };
    let classifiers = source
        .classifiers
        .iter()
        .zip(&source.weights.classifiers)
        .map(carry);
    ViewWeights::new(Some(transfer), classifiers.collect())
}

/// False only for an action whose score is of the present, at a tick of the source's clip where it
/// is low. Tuning must not make such an action outlast its movement.
fn is_going_on(model: &Model, label: &str, source: &Codes, end: usize) -> bool {
    let place = model.actions().iter().position(|action| action == label);
    let place = place.filter(|&place| model.notes()[place].pause.is_some());
    place.is_none_or(|place| score_window(model, source, end)[place] >= 0.5)
}

/// The new camera's clips, each with the source's. A pair's variations share its weight.
fn examples<'a>(pairs: &[&'a Labelled]) -> impl Iterator<Item = (Example<'a>, &'a Codes)> {
    let variations = |Labelled { label, pair, .. }: &'a Labelled| {
        let weight = 1.0 / (1 + pair.variations.len()) as f32;
        let clips = [pair.target].into_iter().chain(pair.variations);
        let example = move |codes| Example {
            weight,
            ..Example::new(label, codes)
        };
        clips.map(example).zip(std::iter::repeat(pair.source))
    };
    pairs.iter().copied().flat_map(variations)
}

/// For each window of the target clips: the source SVMs' input at that moment, then its own vector.
fn stack(model: &Model, pairs: &[&Pair]) -> Matrix {
    let codebook = model.codebook();
    let examples: Vec<_> = pairs
        .iter()
        .map(|pair| Example::new("", pair.target))
        .collect();
    let (windows, targets) = windows::cut(codebook, &examples);
    let mut workspace = Workspace::default();
    let rows = windows.iter().zip(targets.iter()).map(|(window, target)| {
        let Pair {
            source,
            target: codes,
            ..
        } = pairs[window.example];
        let end = window.end * source.length / codes.length;
        let source = pool_window(codebook, source, end);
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
