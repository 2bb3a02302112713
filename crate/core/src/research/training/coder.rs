//! The lasso as a layer: from points to each tick's inputs, and back to the atoms' gradients
//! (Mairal, Bach and Ponce, 2012).

use super::projected::Point;
use crate::coding::{Dictionary, Lasso, Solution};
use crate::matrix::{Matrix, add_scaled};
use crate::settings::Settings;

/// Keeps the root's slope finite for an atom that is hardly used.
const LEAST_ROOT: f32 = 0.02;

pub struct SparseCoder<'a> {
    /// Each with its atoms, and the number of its first atom among all.
    dictionaries: Vec<(Dictionary, &'a Matrix, usize)>,
}

impl<'a> SparseCoder<'a> {
    pub fn new(atoms: &'a [Matrix], settings: &Settings) -> Self {
        let codings = (settings.channels())
            .flat_map(|(_, coding)| std::iter::repeat_n(coding, coding.clusters.into()));
        let mut next = 0;
        let dictionaries = atoms.iter().zip(codings).map(|(atoms, coding)| {
            next += atoms.rows();
            let dictionary = Dictionary::new(atoms, coding.coder, coding.lambda);
            (dictionary, atoms, next - atoms.rows())
        });
        Self {
            dictionaries: dictionaries.collect(),
        }
    }

    /// Writes the root of each atom's summed squares to each tick's row, which must be zero.
    pub fn forward(&self, points: &[Point], inputs: &mut Matrix) -> Vec<Solution> {
        let (mut scratch, mut lasso) = (Vec::new(), Lasso::default());
        let solutions = points.iter().map(|point| {
            let (dictionary, _, first) = &self.dictionaries[point.dictionary];
            dictionary.code(&point.values, &mut scratch, &mut lasso);
            let energies = &mut inputs.row_mut(point.tick)[*first..];
            for (&atom, coefficient) in lasso.atoms.iter().zip(&lasso.coefficients) {
                energies[atom] += point.weight * coefficient * coefficient;
            }
            lasso.solution()
        });
        let solutions = solutions.collect();
        for value in inputs.flat_mut() {
            *value = value.sqrt();
        }
        solutions
    }

    /// `errors` are the loss's derivatives by the inputs. By the paper's Proposition 1, with β the
    /// derivatives by a code divided by its atoms' Gram matrix, the gradient is (x − Da)βᵀ − Dβaᵀ.
    pub fn backward(
        &self,
        (points, solutions): (Vec<Point>, Vec<Solution>),
        inputs: &Matrix,
        errors: &Matrix,
        gradients: &mut [Matrix],
    ) {
        let (mut betas, mut mixture) = (Vec::new(), Vec::new());
        for (point, solution) in points.into_iter().zip(solutions) {
            let (_, atoms, first) = self.dictionaries[point.dictionary];
            let [roots, errors] = [inputs, errors].map(|all| &all.row(point.tick)[first..]);
            let active = || solution.atoms.iter().zip(&solution.coefficients);
            betas.clear();
            betas.extend(active().map(|(&atom, coefficient)| {
                errors[atom] * point.weight * coefficient / (roots[atom] + LEAST_ROOT)
            }));
            solution.divide(&mut betas);
            let mut residual = point.values;
            mixture.clear();
            mixture.resize(residual.len(), 0.0);
            for ((&atom, &coefficient), &beta) in active().zip(&betas) {
                add_scaled(&mut residual, -coefficient, atoms.row(atom));
                add_scaled(&mut mixture, beta, atoms.row(atom));
            }
            for ((&atom, &coefficient), &beta) in active().zip(&betas) {
                let gradient = gradients[point.dictionary].row_mut(atom);
                add_scaled(gradient, beta, &residual);
                add_scaled(gradient, -coefficient, &mixture);
            }
        }
    }
}
