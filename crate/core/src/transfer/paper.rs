//! DTSC as published: SVMs learn from the source clips' codes, and classify the target's.

use super::dtsc::{self, Penalties};
use super::pairs::{Labelled, Pair, by_label};
use crate::classifier::ClassifierWeights;
use crate::error::{Error, Result};
use crate::matrix::Matrix;
use crate::model::Model;
use crate::pooling::pool_clip;
use crate::quantised::Quantised;
use crate::settings::within;
use crate::solvers::calibration::PRIOR;
use crate::solvers::svm;
use crate::train::Example;
use crate::view::{ViewWeights, Workspace};

const COST: f32 = 10.0;

pub fn view(
    model: &Model,
    pairs: &[&Labelled],
    sources: &[Example],
    penalties: Penalties,
) -> Result<ViewWeights> {
    within("lambda", penalties.lambda, 0.001, 100.0)?;
    within("rho", penalties.rho, 0.0, 100.0)?;
    let labels = model.actions().to_vec();
    if let Some(label) = labels
        .iter()
        .find(|&label| sources.iter().all(|clip| clip.label != label))
    {
        return Err(Error::Training(format!(
            "the paper's form trains the SVMs anew, and no source clip is labelled \"{label}\"; add some"
        )));
    }
    let width = model.codebook().width();
    let pooled = |codes| pool_clip(model.codebook(), codes).unwrap_or_else(|| vec![0.0; width]);
    let stack = |pairs: &Vec<&Pair>| {
        let rows = pairs
            .iter()
            .map(|pair| [pair.source, pair.target].map(|codes| pool_clip(model.codebook(), codes)));
        Matrix::from_rows(
            2 * width,
            rows.map(|halves| Vec::from_iter(halves.into_iter().flatten().flatten())),
        )
    };
    let halves = dtsc::learn(
        &Vec::from_iter(by_label(pairs).iter().map(stack)),
        width,
        penalties,
    );

    let dictionary = penalties.transfer(&halves.source).dictionary(width);
    let mut workspace = Workspace::default();
    let codes = sources
        .iter()
        .map(|clip| workspace.fill(&pooled(clip.codes), dictionary.as_ref())[width..].to_vec());
    let codes = Matrix::from_rows(halves.source.rows(), codes);
    let costs = |label: &String| {
        sources
            .iter()
            .map(|clip| if clip.label == label { COST } else { -COST })
            .collect()
    };
    let svms = svm::train(&codes, &Vec::from_iter(labels.iter().map(costs)), 0.01, 0);
    let weights = svms
        .iter()
        .map(|svm| [&vec![0.0; width], &svm.weights[..]].concat());
    let classifier = ClassifierWeights::new(
        labels,
        Quantised::new(
            &Matrix::from_rows(width + codes.columns(), weights),
            i8::MAX,
        ),
        svms.iter().map(|svm| svm.bias).collect(),
        PRIOR,
    );
    let transfer = penalties.transfer(&halves.target);
    Ok(ViewWeights::new(Some(transfer), vec![classifier]))
}
