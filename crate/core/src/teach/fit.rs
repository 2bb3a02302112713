//! The SVMs of a few takes.

use super::CodedTake;
use crate::matrix::Matrix;
use crate::solvers::svm::{self, Svm};

const COST: f32 = 8.0;
/// How much each counts beside a take of another action: all of an action's own takes, the
/// beginning or end of one, and one of the base's negatives.
const OWN_WEIGHT: f32 = 3.0;
const PARTIAL_WEIGHT: f32 = 0.6;
const NEGATIVE_WEIGHT: f32 = 0.25;
/// A window with less of its take's movement must not fire, since other movements begin alike.
const WHOLE: f32 = 0.65;
const TOLERANCE: f32 = 0.05;

pub type Takes<'a> = [(&'a str, &'a CodedTake)];

pub fn count(takes: &Takes, label: &str) -> usize {
    takes.iter().filter(|(other, _)| *other == label).count()
}

/// One SVM for each label, against the other takes, the negatives and stillness.
pub fn fit(labels: &[String], takes: &Takes, negatives: Matrix) -> Vec<Svm> {
    let (negative_count, mut vectors) = (negatives.rows(), negatives);
    // The origin is a window in which nothing moves.
    vectors.push(&vec![0.0; vectors.columns()]);
    for (_, take) in takes {
        take.vectors.iter().for_each(|vector| vectors.push(vector));
    }
    let costs = |label: &String| {
        let own_weight = OWN_WEIGHT / count(takes, label) as f32;
        let mut costs = vec![-COST * NEGATIVE_WEIGHT; negative_count];
        costs.push(-COST);
        for (other, take) in takes {
            costs.extend(take.windows.iter().map(|window| {
                let side = match (other == label, window.coverage >= WHOLE) {
                    (true, true) => own_weight,
                    (true, false) => -PARTIAL_WEIGHT,
                    (false, _) => -1.0,
                };
                COST * side * window.share
            }));
        }
        costs
    };
    svm::train(
        &vectors,
        &Vec::from_iter(labels.iter().map(costs)),
        TOLERANCE,
        0,
    )
}
