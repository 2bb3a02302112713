//! The SVMs of a few lessons.

use super::Lesson;
use crate::learn::svm::{self, Svm};
use crate::matrix::Matrix;

const COST: f32 = 20.0;
/// How much each counts beside a take of another action: all of an action's own takes, the
/// beginning or end of one, and a memory.
const OWN_WEIGHT: f32 = 3.0;
const PARTIAL_WEIGHT: f32 = 0.6;
const MEMORY_WEIGHT: f32 = 0.15;
/// A window with less of its take's movement must not fire, since other movements begin alike.
const WHOLE: f32 = 0.65;
const TOLERANCE: f32 = 0.05;

pub type Lessons<'a> = [(&'a str, &'a Lesson)];

pub fn count(lessons: &Lessons, label: &str) -> usize {
    lessons.iter().filter(|(other, _)| *other == label).count()
}

/// One SVM for each label, against the other lessons, the memories and stillness.
pub fn fit(labels: &[String], lessons: &Lessons, memories: Matrix) -> Vec<Svm> {
    let (remembered, mut vectors) = (memories.rows(), memories);
    // The origin is a window in which nothing moves.
    vectors.push(&vec![0.0; vectors.columns()]);
    for (_, lesson) in lessons {
        lesson
            .vectors
            .iter()
            .for_each(|vector| vectors.push(vector));
    }
    let costs = |label: &String| {
        let own_weight = OWN_WEIGHT / count(lessons, label) as f32;
        let mut costs = vec![-COST * MEMORY_WEIGHT; remembered];
        costs.push(-COST);
        for (other, lesson) in lessons {
            costs.extend(lesson.windows.iter().map(|window| {
                let side = match (other == label, window.fullness >= WHOLE) {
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
