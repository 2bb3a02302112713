//! Fits a classifier to labelled clips.

use super::windows::{self, Example, Window};
use crate::classifier::{Calibration, ClassifierWeights};
use crate::coding::{Codebook, Codes};
use crate::error::{Error, Result};
use crate::label::{MAX_ACTIONS, NONE, check_labels};
use crate::matrix::{Matrix, quantile};
use crate::model::{Model, Parts};
use crate::predict::{Prediction, predict};
use crate::quantised::Quantised;
use crate::solvers::svm::{self, Svm};
use crate::solvers::{calibration, map_indices};
use crate::view::ViewWeights;

const FOLDS: usize = 3;
/// How many SVMs share one pass over the vectors, and so one core.
const SVMS_PER_PASS: usize = 4;
/// The settings' cost is C for this many examples. With fewer, each counts more, up to a limit.
const TYPICAL_CLIPS: f32 = 8000.0;
const MOST_GAIN: f32 = 25.0;
/// The share of unseen clips of `none` that each action's threshold lets through.
const FALSE_SHARE: f32 = 0.008;
/// Limits on that margin. With a lower one, an action that is unlike `none` takes over its neighbours.
const THRESHOLDS: (f32, f32) = (-0.1, 0.3);
const TOLERANCE: f32 = 0.1;
const LEVELS: i8 = 31;

/// Learns a classifier with calibrated scores. Its actions are in alphabetical order.
pub fn fit(codebook: &Codebook, examples: &[Example], seed: u64) -> Result<Model> {
    let problem = Problem::new(codebook, examples, seed)?;
    let (calibration, shifts) = problem.calibrate();
    problem.model(calibration, &shifts)
}

/// Learns from the examples and names each of `clips`, as one fold of a cross-validation does.
/// It is a few times faster than [`fit`], because it leaves the scores uncalibrated.
pub fn fit_and_predict(
    codebook: &Codebook,
    examples: &[Example],
    clips: &[&Codes],
    seed: u64,
) -> Result<Vec<Prediction>> {
    let model = fit_uncalibrated(codebook, examples, seed)?;
    Ok(clips.iter().map(|codes| predict(&model, codes)).collect())
}

/// Like [`fit`], with the same best labels but rough scores.
pub fn fit_uncalibrated(codebook: &Codebook, examples: &[Example], seed: u64) -> Result<Model> {
    Problem::new(codebook, examples, seed)?.model(calibration::PRIOR, &[0.0; MAX_ACTIONS])
}

struct Problem<'a> {
    codebook: &'a Codebook,
    examples: &'a [Example<'a>],
    actions: Vec<&'a str>,
    windows: Vec<Window>,
    vectors: Matrix,
    /// For each action and window, the weight of getting it wrong, negative if it is not that action.
    weights: Vec<Vec<f32>>,
    seed: u64,
}

impl<'a> Problem<'a> {
    fn new(codebook: &'a Codebook, examples: &'a [Example], seed: u64) -> Result<Self> {
        let actions = actions(examples)?;
        let (windows, vectors) = windows::cut(codebook, examples);
        let class = |window: &Window| {
            actions
                .binary_search(&examples[window.example].label)
                .unwrap_or(actions.len())
        };
        let weight = |window: &Window| window.share * examples[window.example].weight;
        let mut totals = vec![0.0; actions.len() + 1];
        windows
            .iter()
            .for_each(|window| totals[class(window)] += weight(window));
        if let Some((action, _)) = actions
            .iter()
            .zip(&totals)
            .find(|(_, total)| **total == 0.0)
        {
            return Err(Error::Training(format!(
                "nothing moves in the clips of \"{action}\"; give clips that show it"
            )));
        }
        // Every action counts alike, however many clips it has.
        let typical = totals[..actions.len()].iter().sum::<f32>() / actions.len() as f32;
        let balance = |class: usize| {
            if class < actions.len() {
                typical / totals[class]
            } else {
                1.0
            }
        };
        let signed = |action: usize, window: &Window| match class(window) {
            own if own == action => f32::from(window.shows_action) * balance(own) * weight(window),
            other => -balance(other) * weight(window),
        };
        let weights = (0..actions.len())
            .map(|action| windows.iter().map(|w| signed(action, w)).collect())
            .collect();
        Ok(Self {
            codebook,
            examples,
            actions,
            windows,
            vectors,
            weights,
            seed,
        })
    }

    fn train(&self, included: impl Fn(&Window) -> bool + Sync) -> Vec<Svm> {
        let cost = self.codebook.settings().cost
            * (TYPICAL_CLIPS / self.examples.len() as f32).min(MOST_GAIN);
        let costs = |weights: &Vec<f32>| -> Vec<f32> {
            weights
                .iter()
                .zip(&self.windows)
                .map(|(weight, window)| f32::from(included(window)) * cost * weight)
                .collect()
        };
        let passes: Vec<_> = self.weights.chunks(SVMS_PER_PASS).collect();
        let trained = map_indices(passes.len(), |pass| {
            svm::train(
                &self.vectors,
                &passes[pass].iter().map(costs).collect::<Vec<_>>(),
                TOLERANCE,
                self.seed,
            )
        });
        trained.into_iter().flatten().collect()
    }

    /// With a shift for each action's bias.
    fn calibrate(&self) -> (Calibration, Vec<f32>) {
        let mut groups: Vec<usize> = self.examples.iter().map(|example| example.group).collect();
        groups.sort_unstable();
        groups.dedup();
        let fold = |window: &Window| {
            groups.partition_point(|&group| group < self.examples[window.example].group) % FOLDS
        };
        let mut samples = Vec::new();
        let mut peaks = vec![vec![f32::MIN; self.examples.len()]; self.actions.len()];
        for held_out in 0..FOLDS.min(groups.len()) {
            for ((svm, weights), peaks) in self
                .train(|window| fold(window) != held_out)
                .iter()
                .zip(&self.weights)
                .zip(&mut peaks)
            {
                let windows = || self.windows.iter().zip(weights);
                // An SVM that saw no clip of its action says nothing about the final one.
                if windows().any(|(window, &weight)| weight > 0.0 && fold(window) != held_out) {
                    let tested = windows()
                        .zip(self.vectors.iter())
                        .filter(|((window, _), _)| fold(window) == held_out);
                    for ((window, &weight), vector) in tested {
                        let margin = svm.margin(vector);
                        samples.push((margin, weight));
                        peaks[window.example] = peaks[window.example].max(margin);
                    }
                }
            }
        }
        let shift = |peaks: &Vec<f32>| {
            let quiet = peaks
                .iter()
                .zip(self.examples)
                .filter(|(_, example)| example.label == NONE);
            let mut quiet: Vec<f32> = quiet.map(|(peak, _)| *peak).collect();
            let threshold = quantile(&mut quiet, 1.0 - FALSE_SHARE);
            -threshold.unwrap_or(0.0).clamp(THRESHOLDS.0, THRESHOLDS.1)
        };
        let mut calibration = calibration::fit(&samples);
        // With clips of `none`, each action's own threshold takes the place of the shared offset.
        if self.examples.iter().any(|example| example.label == NONE) {
            calibration.offset = 0.0;
        }
        (calibration, peaks.iter().map(shift).collect())
    }

    fn model(&self, calibration: Calibration, shifts: &[f32]) -> Result<Model> {
        let svms = self.train(|_| true);
        let weights =
            Matrix::from_rows(self.vectors.columns(), svms.iter().map(|svm| &svm.weights));
        let classifier = ClassifierWeights::new(
            self.actions.iter().map(|&action| action.into()).collect(),
            Quantised::new(&weights, LEVELS),
            svms.iter()
                .zip(shifts)
                .map(|(svm, shift)| svm.bias + shift)
                .collect(),
            calibration,
        );
        let parts = Parts {
            views: vec![ViewWeights::new(None, vec![classifier])],
            ..Parts::default()
        };
        Model::new(self.codebook.clone(), parts)
    }
}

/// The distinct labels but `none`, in order.
fn actions<'a>(examples: &[Example<'a>]) -> Result<Vec<&'a str>> {
    let labels = || examples.iter().map(|example| example.label);
    let actions = check_labels(labels())?;
    let refuse = |why: String| Err(Error::Training(why));
    if actions.len() + usize::from(labels().any(|label| label == NONE)) < 2 {
        return refuse(format!(
            "there must be two labels or more; add clips of another action, or of \"{NONE}\""
        ));
    }
    if !examples
        .iter()
        .all(|example| (1e-6..1e6).contains(&example.weight))
    {
        return refuse("each example's weight must be a positive number".into());
    }
    Ok(actions)
}
