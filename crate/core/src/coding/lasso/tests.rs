//! Against scikit-learn's solutions, which `tests/reference/make.py` writes.

use serde::Deserialize;

use super::*;
use crate::coding::Dictionary;
use crate::matrix::{add_scaled, dot};
use crate::settings::Coder;

#[derive(Deserialize)]
struct Problem {
    name: String,
    atoms: Vec<Vec<f32>>,
    points: Vec<Vec<f32>>,
    solutions: Vec<Reference>,
}

#[derive(Deserialize)]
struct Reference {
    lambda: f32,
    positive: bool,
    objectives: Vec<f32>,
}

fn problems() -> Vec<Problem> {
    serde_json::from_str(include_str!("../../../tests/reference/lasso.json")).unwrap()
}

fn objective(atoms: &Matrix, point: &[f32], lambda: f32, lasso: &Lasso) -> f32 {
    let (mut residual, mut norm) = (point.to_vec(), 0.0);
    for (&atom, coefficient) in lasso.atoms.iter().zip(&lasso.coefficients) {
        add_scaled(&mut residual, -coefficient, atoms.row(atom));
        norm += coefficient.abs();
    }
    0.5 * dot(&residual, &residual) + lambda * norm
}

#[test]
fn objectives_match_scikit_learn() {
    let (mut scratch, mut lasso, mut worst) = (Vec::new(), Lasso::default(), 0.0_f32);
    for problem in problems() {
        let atoms = Matrix::from_rows(problem.atoms[0].len(), &problem.atoms);
        for reference in &problem.solutions {
            let (name, lambda) = (&problem.name, reference.lambda);
            let coder = [Coder::Signed, Coder::Positive][usize::from(reference.positive)];
            let dictionary = Dictionary::new(&atoms, coder, lambda);
            for (point, least) in problem.points.iter().zip(&reference.objectives) {
                dictionary.code(point, &mut scratch, &mut lasso);
                let gap = (objective(&atoms, point, lambda, &lasso) / least - 1.0).abs();
                assert!(gap < 1e-3, "{name}, {coder:?}, λ = {lambda}: {gap}");
                assert!(!reference.positive || lasso.coefficients.iter().all(|&a| a >= 0.0));
                worst = worst.max(gap);
            }
        }
    }
    println!("The worst objective is off by a share of {worst:e}");
}

#[test]
fn a_solution_divides_by_its_gram_matrix() {
    let problem = &problems()[0];
    let atoms = Matrix::from_rows(problem.atoms[0].len(), &problem.atoms);
    let (dictionary, mut lasso) = (
        Dictionary::new(&atoms, Coder::Signed, 0.1),
        Lasso::default(),
    );
    for point in &problem.points {
        dictionary.code(point, &mut Vec::new(), &mut lasso);
        let solution = lasso.solution();
        let mut rebuilt = vec![0.0; point.len()];
        for (&atom, &coefficient) in solution.atoms.iter().zip(&solution.coefficients) {
            add_scaled(&mut rebuilt, coefficient, atoms.row(atom));
        }
        let products = solution
            .atoms
            .iter()
            .map(|&atom| dot(atoms.row(atom), &rebuilt));
        let mut values: Vec<_> = products.collect();
        solution.divide(&mut values);
        assert!(values.len() > 3);
        for (found, expected) in values.iter().zip(&solution.coefficients) {
            assert!((found - expected).abs() < 1e-4, "{found} for {expected}");
        }
    }
}
