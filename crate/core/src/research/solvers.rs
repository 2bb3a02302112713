//! The solvers alone, so that they can be compared with others'. All vectors have one length.

use rand::SeedableRng;

use crate::coding::Dictionary;
use crate::matrix::Matrix;
use crate::settings::CodingSettings;
use crate::solvers::Random;
use crate::solvers::dictionary::{SparseCode, code_all, learn};

/// One dictionary's atoms.
pub fn learn_atoms(settings: &CodingSettings, points: &[Vec<f32>], seed: u64) -> Vec<Vec<f32>> {
    let atoms = learn(&stacked(points), settings, &mut Random::seed_from_u64(seed));
    atoms.iter().map(Vec::from).collect()
}

/// For each point, the atoms that it uses and their coefficients.
pub fn code_points(
    settings: &CodingSettings,
    atoms: &[Vec<f32>],
    points: &[Vec<f32>],
) -> Vec<SparseCode> {
    let dictionary = Dictionary::new(&stacked(atoms), settings.coder, settings.lambda);
    code_all(&stacked(points), &dictionary).concat()
}

fn stacked(rows: &[Vec<f32>]) -> Matrix {
    Matrix::from_rows(rows.first().map_or(0, Vec::len), rows)
}
