//! The SVMs of a few takes.

use super::CodedTake;
use crate::matrix::{Matrix, quantile, scale};
use crate::solvers::svm::{self, Svm};
use crate::train::windows::Window;

const COST: f32 = 3.0;
/// How much each counts beside a take of another action: all of an action's own takes, the
/// beginning or end of one, and all of the negatives.
const OWN_WEIGHT: f32 = 3.0;
const PARTIAL_WEIGHT: f32 = 0.85;
const NEGATIVES_WEIGHT: f32 = 6.5;
/// A window with less of its take's movement must not fire, since other movements begin alike.
const WHOLE: f32 = 0.65;
/// A gesture must not fire before the first of these shares of its movement, and must from the second.
const STROKE_END: (f32, f32) = (0.45, 0.65);
/// The margins that held-out takes get show how much alike an action's takes are. Its threshold
/// rises by this share of their mean.
const STRICTNESS: f32 = 0.15;
const HELD_OUT: usize = 2;
const TOLERANCE: f32 = 0.05;

pub type Takes<'a> = [(&'a str, &'a CodedTake)];

pub fn count(takes: &Takes, label: &str) -> usize {
    takes.iter().filter(|(other, _)| *other == label).count()
}

/// The seconds of a repetition, if most takes of the label show several.
pub fn period(takes: &Takes, label: &str) -> Option<f32> {
    let own = takes.iter().filter(|(other, _)| *other == label);
    let mut periods = Vec::from_iter(own.filter_map(|(_, take)| take.period));
    quantile(&mut periods, 0.5).filter(|_| 2 * periods.len() >= count(takes, label))
}

/// One SVM for each label, against the other takes, the negatives and stillness.
pub fn fit(labels: &[String], takes: &Takes, negatives: Matrix) -> Vec<Svm> {
    let (negative_count, mut vectors) = (negatives.rows(), negatives);
    // The origin is a window in which nothing moves.
    vectors.push(&vec![0.0; vectors.columns()]);
    for (_, take) in takes {
        take.vectors.iter().for_each(|vector| vectors.push(vector));
    }

    let problems = |label| {
        let own = (0..takes.len()).filter(move |&index| takes[index].0 == label);
        let held_out = own.take(if count(takes, label) > 1 { HELD_OUT } else { 0 });
        held_out
            .map(Some)
            .chain([None])
            .map(move |take| (label, take))
    };
    let problems = Vec::from_iter(labels.iter().map(String::as_str).flat_map(problems));
    let costs = |&(label, held_out): &_| costs(takes, label, held_out, negative_count);
    let svms = svm::train(
        &vectors,
        &Vec::from_iter(problems.iter().map(costs)),
        TOLERANCE,
        0,
    );

    let (mut fitted, mut margins) = (Vec::new(), Vec::new());
    for ((_, held_out), mut svm) in problems.into_iter().zip(svms) {
        if let Some(index) = held_out {
            margins.push(best_margin(&svm, takes[index].1));
        } else {
            let count = margins.len().max(1) as f32;
            svm.bias -= STRICTNESS * margins.drain(..).sum::<f32>() / count;
            fitted.push(svm);
        }
    }
    fitted
}

/// For the negatives, stillness and each window of each take: yᵢCᵢ in this label's SVM.
fn costs(takes: &Takes, label: &str, held_out: Option<usize>, negatives: usize) -> Vec<f32> {
    let own_weight = OWN_WEIGHT / (count(takes, label) - usize::from(held_out.is_some())) as f32;
    let is_gesture = period(takes, label).is_none();
    let own = |window: &Window| match window.progress {
        _ if window.coverage < WHOLE => -PARTIAL_WEIGHT,
        progress if !is_gesture || progress >= STROKE_END.1 => own_weight,
        progress => -PARTIAL_WEIGHT * f32::from(progress < STROKE_END.0),
    };
    let mut costs = vec![-NEGATIVES_WEIGHT / negatives.max(32) as f32; negatives];
    costs.push(-1.0);
    for (index, (other, take)) in takes.iter().enumerate() {
        costs.extend(take.windows.iter().map(|window| {
            let side = match *other == label {
                _ if held_out == Some(index) => 0.0,
                true => own(window),
                false => -1.0,
            };
            side * window.share
        }));
    }
    scale(&mut costs, COST);
    costs
}

/// Of the take as it was filmed.
fn best_margin(svm: &Svm, take: &CodedTake) -> f32 {
    let windows = take.windows.iter().zip(take.vectors.iter());
    let filmed = windows.filter(|(window, _)| window.example == 0);
    filmed.fold(-1.0, |best, (_, vector)| svm.margin(vector).max(best))
}
