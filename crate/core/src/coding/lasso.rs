//! The lasso in Gram form: the least ½aᵀGa − cᵀa + λ‖a‖₁, which for G = DᵀD and c = Dᵀx is the
//! least ½‖x − Da‖² + λ‖a‖₁.
//!
//! This is feature-sign search. The atom that most violates optimality joins the active set; the
//! set's signs turn the problem into a linear system; a coefficient that would cross zero leaves.
//! The system's Cholesky factor grows by one row for each atom.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;

use crate::matrix::Matrix;
use crate::simd::vectorised;

/// An atom joins only if it violates optimality by this share of λ.
const TOLERANCE: f32 = 1e-3;
/// An atom that depends on the active ones gets this pivot. The next step is then a long one along
/// the dependency, and ends when one of the others leaves.
const LEAST_PIVOT: f32 = 1e-6;

/// The solver's memory, reused from one problem to the next.
#[derive(Default)]
pub struct Lasso {
    /// The atoms with non-zero coefficients.
    pub atoms: Vec<usize>,
    pub coefficients: Vec<f32>,
    signs: Vec<f32>,
    /// The rows of the lower triangle, one after another, with the diagonal inverted.
    factor: Vec<f32>,
    /// The factor's inverse times the system's right-hand side.
    forward: Vec<f32>,
    target: Vec<f32>,
}

/// A code, with what it takes to differentiate it.
#[cfg(feature = "research")]
pub struct Solution {
    pub atoms: Vec<usize>,
    pub coefficients: Vec<f32>,
    factor: Vec<f32>,
}

#[cfg(feature = "research")]
impl Solution {
    /// Multiplies by the inverse of the active atoms' Gram matrix.
    pub fn divide(&self, values: &mut [f32]) {
        for position in 0..values.len() {
            let row = &self.factor[triangle(position)..][..=position];
            let known: f32 = row
                .iter()
                .zip(&values[..position])
                .map(|(a, b)| a * b)
                .sum();
            values[position] = (values[position] - known) * row[position];
        }
        substitute_backwards(&self.factor, values);
    }
}

#[inline(always)]
fn substitute_backwards(factor: &[f32], values: &mut [f32]) {
    for position in (0..values.len()).rev() {
        let row = &factor[triangle(position)..][..=position];
        let value = values[position] * row[position];
        for (earlier, entry) in values[..position].iter_mut().zip(row) {
            *earlier -= entry * value;
        }
        values[position] = value;
    }
}

impl Lasso {
    #[cfg(feature = "research")]
    pub fn solution(&self) -> Solution {
        Solution {
            atoms: self.atoms.clone(),
            coefficients: self.coefficients.clone(),
            factor: self.factor.clone(),
        }
    }

    /// Has room for this many non-zeros before it allocates.
    pub fn with_capacity(atoms: usize) -> Self {
        let vector = || Vec::with_capacity(atoms);
        Self {
            atoms: Vec::with_capacity(atoms),
            coefficients: vector(),
            signs: vector(),
            factor: Vec::with_capacity(atoms * (atoms + 1) / 2),
            forward: vector(),
            target: vector(),
        }
    }

    /// `correlations` is c, padded with zeros as the rows of `gram` are.
    pub fn solve(&mut self, gram: &Matrix, correlations: &[f32], lambda: f32, signed: bool) {
        vectorised!(solve(self, gram, correlations, lambda, signed));
    }

    /// Extends the factor to the active atom at `position`.
    #[inline(always)]
    fn factorise(&mut self, position: usize, gram: &Matrix, correlations: &[f32], lambda: f32) {
        let atom = self.atoms[position];
        let products = gram.row(atom);
        let start = self.factor.len();
        let mut pivot = products[atom];
        let mut side = correlations[atom] - lambda * self.signs[position];
        for earlier in 0..position {
            let row = &self.factor[triangle(earlier)..][..=earlier];
            let known: f32 = row
                .iter()
                .zip(&self.factor[start..])
                .map(|(a, b)| a * b)
                .sum();
            let value = (products[self.atoms[earlier]] - known) * row[earlier];
            pivot -= value * value;
            side -= value * self.forward[earlier];
            self.factor.push(value);
        }
        let inverse = 1.0 / crate::simd::greater(pivot, LEAST_PIVOT).sqrt();
        self.factor.push(inverse);
        self.forward.push(side * inverse);
    }

    /// Moves towards the solution for the present signs. Returns the atom that reached zero first.
    #[inline(always)]
    fn step(&mut self) -> Option<usize> {
        self.target.clone_from(&self.forward);
        substitute_backwards(&self.factor, &mut self.target);
        let (mut share, mut leaving) = (1.0, None);
        for (position, (now, target)) in self.coefficients.iter().zip(&self.target).enumerate() {
            if target * self.signs[position] < 0.0 && now / (now - target) <= share {
                (share, leaving) = (now / (now - target), Some(position));
            }
        }
        for (now, target) in self.coefficients.iter_mut().zip(&self.target) {
            *now += share * (target - *now);
        }
        leaving
    }
}

#[inline(always)]
fn triangle(row: usize) -> usize {
    row * (row + 1) / 2
}

#[simd]
fn solve<S: Simd>(
    simd: S,
    lasso: &mut Lasso,
    gram: &Matrix,
    correlations: &[f32],
    lambda: f32,
    signed: bool,
) {
    lasso.atoms.clear();
    for vector in [
        &mut lasso.coefficients,
        &mut lasso.signs,
        &mut lasso.factor,
        &mut lasso.forward,
    ] {
        vector.clear();
    }
    // Each round lowers the objective, so only rounding could use up this many.
    for _ in 0..4 * gram.rows() {
        let (atom, gradient) = steepest(simd, lasso, gram, correlations, signed);
        if gradient.abs() <= lambda * (1.0 + TOLERANCE) || lasso.atoms.contains(&atom) {
            return;
        }
        lasso.atoms.push(atom);
        lasso.coefficients.push(0.0);
        lasso.signs.push(1.0_f32.copysign(gradient));
        lasso.factorise(lasso.atoms.len() - 1, gram, correlations, lambda);
        while let Some(position) = lasso.step() {
            let left = lasso.atoms.remove(position);
            lasso.coefficients.remove(position);
            lasso.signs.remove(position);
            lasso.factor.truncate(triangle(position));
            lasso.forward.truncate(position);
            for later in position..lasso.atoms.len() {
                lasso.factorise(later, gram, correlations, lambda);
            }
            if left == atom {
                return;
            }
        }
    }
}

/// The atom that correlates most with the residual, and that correlation.
#[inline(always)]
fn steepest<S: Simd>(
    simd: S,
    lasso: &Lasso,
    gram: &Matrix,
    correlations: &[f32],
    signed: bool,
) -> (usize, f32) {
    let mut best = f32x16::splat(simd, 0.0);
    let mut best_start = best;
    let mask = if signed { 0x7fff_ffff } else { u32::MAX };
    for (chunk, lanes) in correlations.as_chunks::<16>().0.iter().enumerate() {
        let mut gradient = f32x16::from_slice(simd, lanes);
        for (&atom, &coefficient) in lasso.atoms.iter().zip(&lasso.coefficients) {
            gradient -=
                f32x16::from_slice(simd, &gram.padded_row(atom)[16 * chunk..][..16]) * coefficient;
        }
        let size = f32x16::from_bits(gradient.to_bits() & mask);
        let better = size.simd_gt(best);
        best = better.select(size, best);
        best_start = better.select(f32x16::splat(simd, (16 * chunk) as f32), best_start);
    }
    let peak = best.reduce_max();
    let lane = best.simd_eq(peak).to_bitmask().trailing_zeros() as usize % 16;
    let atom = best_start[lane] as usize + lane;
    if !signed {
        return (atom, peak);
    }
    let explained: f32 = lasso
        .atoms
        .iter()
        .zip(&lasso.coefficients)
        .map(|(&a, c)| gram.row(a)[atom] * c)
        .sum();
    (atom, peak.copysign(correlations[atom] - explained))
}

#[cfg(test)]
mod tests;
