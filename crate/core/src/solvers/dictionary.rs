//! Online dictionary learning (Mairal, Bach, Ponce and Sapiro, 2010): code a batch, add it to
//! fading sums, and move each atom to its best place given the others.

use rand::RngExt;

use super::kmeans::{kmeans, pick};
use super::{Random, map_indices};
use crate::coding::{Dictionary, Lasso};
use crate::matrix::{Matrix, add_scaled, dot, normalise, padded, scale};
use crate::settings::{Coder, CodingSettings};

const BATCHES: usize = 32;
/// Small batches move poor atoms soon, and large ones settle them. A batch begins with one point
/// for each atom, and gains another in this many batches.
const GROWTH: usize = 8;
const CHUNK: usize = 128;

/// Atoms, one in each row, for points of unit length.
pub fn learn(points: &Matrix, settings: &CodingSettings, random: &mut Random) -> Matrix {
    let count = usize::from(settings.atoms);
    if settings.coder == Coder::Nearest {
        return kmeans(points, count, 8, random);
    }
    let mut atoms = pick(points, count, random);
    // Σaaᵀ and Σaxᵀ.
    let (mut usage, mut targets) = (
        Matrix::zeros(count, count),
        Matrix::zeros(count, points.columns()),
    );
    let shuffled = pick(points, points.rows(), random);
    let mut endless = shuffled.iter().cycle();
    for batch in 0..BATCHES {
        let size = (count.max(CHUNK) * (GROWTH + batch) / GROWTH).min(points.rows());
        let batch_points = Matrix::from_rows(points.columns(), endless.by_ref().take(size));
        // Early codes were made with poor atoms, and are soon forgotten.
        let memory = batch as f32 / (batch as f32 + 7.0);
        usage.scale(memory);
        targets.scale(memory);
        let codes = code_all(
            &batch_points,
            &Dictionary::new(&atoms, settings.coder, settings.lambda),
        );
        for (point, code) in batch_points.iter().zip(codes.iter().flatten()) {
            for &(atom, coefficient) in code {
                add_scaled(targets.row_mut(atom), coefficient, point);
                for &(other, other_coefficient) in code {
                    usage.row_mut(atom)[other] += coefficient * other_coefficient;
                }
            }
        }
        for atom in 0..count {
            if usage.row(atom)[atom] > 1e-3 {
                improve(&mut atoms, atom, usage.row(atom), targets.row(atom));
            } else {
                atoms
                    .row_mut(atom)
                    .copy_from_slice(points.row(random.random_range(0..points.rows())));
            }
        }
    }
    (0..count).for_each(|atom| normalise(atoms.row_mut(atom)));
    atoms
}

pub type SparseCode = Vec<(usize, f32)>;

pub fn code_all(points: &Matrix, dictionary: &Dictionary) -> Vec<Vec<SparseCode>> {
    map_indices(points.rows().div_ceil(CHUNK), |chunk| {
        let (mut scratch, mut lasso) = (Vec::new(), Lasso::default());
        let code = |point| {
            dictionary.code(point, &mut scratch, &mut lasso);
            lasso
                .atoms
                .iter()
                .copied()
                .zip(lasso.coefficients.iter().copied())
                .collect()
        };
        points
            .iter()
            .skip(chunk * CHUNK)
            .take(CHUNK)
            .map(code)
            .collect()
    })
}

/// The least-squares place of one atom within the unit ball, with the other atoms fixed.
pub fn improve(atoms: &mut Matrix, atom: usize, usage: &[f32], target: &[f32]) {
    let mut others = vec![0.0; padded(target.len())];
    atoms.row_mut(atom).fill(0.0);
    atoms.combine(usage, &mut others);
    let place = atoms.row_mut(atom);
    place.copy_from_slice(target);
    add_scaled(place, -1.0, &others);
    scale(place, 1.0 / dot(place, place).sqrt().max(usage[atom]));
}

#[cfg(test)]
mod tests;
