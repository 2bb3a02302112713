//! Against scikit-learn's `LinearSVC`, whose solutions `tests/reference/make.py` writes.

use serde::Deserialize;

use super::*;

#[derive(Deserialize)]
struct Problem {
    vectors: Vec<Vec<f32>>,
    solutions: Vec<Reference>,
}

#[derive(Deserialize)]
struct Reference {
    costs: Vec<f32>,
    weights: Vec<f32>,
    bias: f32,
}

/// The vectors, and our SVM beside each of scikit-learn's.
fn solve(tolerance: f32) -> (Matrix, Vec<(Svm, Reference)>) {
    let text = include_str!("../../../tests/reference/svm.json");
    let Problem { vectors, solutions } = serde_json::from_str(text).unwrap();
    let vectors = Matrix::from_rows(vectors[0].len(), &vectors);
    let costs: Vec<_> = solutions.iter().map(|one| one.costs.clone()).collect();
    let svms = train(&vectors, &costs, tolerance, 0);
    (vectors, svms.into_iter().zip(solutions).collect())
}

#[test]
fn weights_match_scikit_learn() {
    for (svm, reference) in solve(1e-4).1 {
        let expected = reference.weights.iter().chain([&reference.bias]);
        let pairs = svm.weights.iter().chain([&svm.bias]).zip(expected);
        let worst = pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        println!("The worst weight is off by {worst:e}");
        assert!(worst < 1e-3);
    }
}

#[test]
fn the_tolerance_of_training_leaves_the_objective_near_its_least() {
    let (vectors, pairs) = solve(0.1);
    for (
        svm,
        Reference {
            costs,
            weights,
            bias,
        },
    ) in pairs
    {
        let [found, least] = [svm, Svm { weights, bias }].map(|svm| {
            let losses = vectors.iter().zip(&costs).map(|(vector, cost)| {
                cost.abs() * (1.0 - cost.signum() * svm.margin(vector)).max(0.0).powi(2)
            });
            0.5 * (dot(&svm.weights, &svm.weights) + svm.bias.powi(2)) + losses.sum::<f32>()
        });
        assert!(found < 1.02 * least, "{found} for {least}");
    }
}
