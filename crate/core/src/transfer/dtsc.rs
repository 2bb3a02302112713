//! The DTSC paper's Algorithm 1: one sub-dictionary for each class, on stacked pairs of vectors.

use rand::SeedableRng;

use crate::coding::Lasso;
use crate::matrix::{Matrix, add_scaled, dot, normalise, padded};
use crate::quantised::Quantised;
use crate::solvers::Random;
use crate::solvers::dictionary::improve;
use crate::solvers::kmeans::kmeans;
use crate::view::{MOST_TRANSFER_ATOMS, TransferWeights};

const ATOMS_PER_CLASS: usize = 8;
const MOST_ROUNDS: usize = 10;
const MOST_SWEEPS: usize = 50;
/// A dictionary has settled when its atoms have moved by less than this, squared, in all.
const SETTLED: f32 = 1e-5;
const LEVELS: i8 = 31;

/// The weights in ‖x − Dᵢa‖² + λ‖a‖₁ + ρ Σ_{c≠i} ‖D_c a‖².
#[derive(Clone, Copy)]
pub struct Penalties {
    pub lambda: f32,
    pub rho: f32,
}

/// All classes' atoms, cut into the halves for each view.
pub struct Halves {
    pub source: Matrix,
    pub target: Matrix,
}

impl Penalties {
    /// One view's half, ready to code on.
    pub fn transfer(self, half: &Matrix) -> TransferWeights {
        TransferWeights {
            atoms: Quantised::new(half, LEVELS),
            lambda: self.lambda / 2.0,
        }
    }
}

/// Each row of a class is a source vector of `source_width` values, and then its target vector.
pub fn learn(classes: &[Matrix], source_width: usize, penalties: Penalties) -> Halves {
    let most = classes.iter().map(Matrix::rows).max().unwrap_or(1);
    let atoms = most
        .min(ATOMS_PER_CLASS)
        .min(MOST_TRANSFER_ATOMS / classes.len());
    let mut random = Random::seed_from_u64(0);
    let start = |pairs: &Matrix| {
        let mut dictionary = kmeans(pairs, atoms, 10, &mut random);
        (0..atoms).for_each(|atom| normalise(dictionary.row_mut(atom)));
        dictionary
    };
    let mut dictionaries: Vec<Matrix> = classes.iter().map(start).collect();
    let mut grams: Vec<Matrix> = dictionaries.iter().map(gram).collect();
    for _ in 0..MOST_ROUNDS {
        let mut moved = 0.0;
        for (class, (pairs, dictionary)) in classes.iter().zip(&mut dictionaries).enumerate() {
            let codes = code(pairs, dictionary, &grams, class, penalties);
            moved += update(dictionary, pairs, &codes);
            grams[class] = gram(dictionary);
        }
        if moved < SETTLED {
            break;
        }
    }
    let atoms = || dictionaries.iter().flat_map(Matrix::iter);
    let target_width = classes[0].columns() - source_width;
    Halves {
        source: Matrix::from_rows(source_width, atoms()),
        target: Matrix::from_rows(target_width, atoms().map(|atom| &atom[source_width..])),
    }
}

fn gram(atoms: &Matrix) -> Matrix {
    atoms.times(&atoms.transposed())
}

/// Equation 6. Halved, it is a lasso whose Gram matrix has the other classes' added, times ρ.
fn code(
    pairs: &Matrix,
    atoms: &Matrix,
    grams: &[Matrix],
    class: usize,
    penalties: Penalties,
) -> Matrix {
    let mut penalised = Matrix::zeros(atoms.rows(), atoms.rows());
    for (other, gram) in grams.iter().enumerate() {
        let weight = if other == class { 1.0 } else { penalties.rho };
        add_scaled(penalised.flat_mut(), weight, gram.flat());
    }
    let mut codes = Matrix::zeros(pairs.rows(), atoms.rows());
    let (mut lasso, mut correlations) = (Lasso::default(), vec![0.0; padded(atoms.rows())]);
    for (row, pair) in pairs.iter().enumerate() {
        for (correlation, atom) in correlations.iter_mut().zip(atoms.iter()) {
            *correlation = dot(atom, pair);
        }
        lasso.solve(&penalised, &correlations, penalties.lambda / 2.0, true);
        for (&atom, &coefficient) in lasso.atoms.iter().zip(&lasso.coefficients) {
            codes.row_mut(row)[atom] = coefficient;
        }
    }
    codes
}

/// Equation 7, atom by atom until none moves. Returns how far they went, squared.
fn update(atoms: &mut Matrix, pairs: &Matrix, codes: &Matrix) -> f32 {
    let by_atom = codes.transposed();
    let (usage, targets) = (by_atom.times(codes), by_atom.times(pairs));
    let distance = |a: &Matrix, b: &Matrix| {
        let mut difference = a.flat().to_vec();
        add_scaled(&mut difference, -1.0, b.flat());
        dot(&difference, &difference)
    };
    let start = atoms.clone();
    for _ in 0..MOST_SWEEPS {
        let before = atoms.clone();
        for atom in (0..atoms.rows()).filter(|&atom| usage.row(atom)[atom] > 0.0) {
            improve(atoms, atom, usage.row(atom), targets.row(atom));
        }
        if distance(atoms, &before) < SETTLED {
            break;
        }
    }
    distance(atoms, &start)
}

#[cfg(test)]
mod tests;
