//! Each step against a direct solution of the paper's equation, in double precision.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use super::*;

const ATOMS: usize = 4;
const WIDTH: usize = 12;

fn random_rows(rows: usize, columns: usize, random: &mut Random) -> Matrix {
    let mut matrix = Matrix::zeros(rows, columns);
    for row in 0..rows {
        matrix
            .row_mut(row)
            .fill_with(|| random.random_range(-0.5..1.0));
        normalise(matrix.row_mut(row));
    }
    matrix
}

/// As the paper has them: one vector in each column.
fn columns(matrix: &Matrix) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.columns(), matrix.rows(), |i, j| {
        matrix.row(j)[i].into()
    })
}

#[test]
fn coding_solves_equation_6() {
    for (seed, (lambda, rho)) in [(0.4, 5.0), (0.05, 0.05), (0.1, 0.0), (1.0, 0.5)]
        .into_iter()
        .enumerate()
    {
        let random = &mut Random::seed_from_u64(seed as u64);
        let dictionaries = [(); 3].map(|()| random_rows(ATOMS, WIDTH, random));
        let pairs = random_rows(10, WIDTH, random);
        let grams = dictionaries.each_ref().map(gram);
        let codes = columns(&code(
            &pairs,
            &dictionaries[1],
            &grams,
            1,
            Penalties { lambda, rho },
        ));

        let [first, own, last] = dictionaries.each_ref().map(columns);
        let (lambda, rho) = (f64::from(lambda), f64::from(rho));
        for (x, found) in columns(&pairs).column_iter().zip(codes.column_iter()) {
            let objective = |a: &DVector<f64>| {
                let others = (&first * a).norm_squared() + (&last * a).norm_squared();
                (x - &own * a).norm_squared() + lambda * a.abs().sum() + rho * others
            };
            // The optimum is the stationary point of one of the 3⁴ patterns of signs.
            let stationary = |pattern: usize| {
                let signs = DVector::from_fn(ATOMS, |k, _| {
                    (pattern / 3_usize.pow(k as u32) % 3) as f64 - 1.0
                });
                let mask = DMatrix::from_diagonal(&signs.abs());
                let curvature =
                    own.tr_mul(&own) + rho * (first.tr_mul(&first) + last.tr_mul(&last));
                let system = &mask * curvature * &mask + DMatrix::identity(ATOMS, ATOMS) - &mask;
                system
                    .lu()
                    .solve(&(mask * own.tr_mul(&x) - lambda / 2.0 * signs))
                    .unwrap()
            };
            let least = (0..81)
                .map(|pattern| objective(&stationary(pattern)))
                .fold(f64::MAX, f64::min);
            assert!((objective(&found.into_owned()) / least - 1.0).abs() < 1e-5);
        }
    }
}

#[test]
fn updating_solves_equation_7() {
    // Small codes make the norm constraint bind, and large ones leave it slack.
    for (seed, size) in [0.2, 0.7, 4.0].into_iter().enumerate() {
        let random = &mut Random::seed_from_u64(seed as u64);
        let (pairs, mut codes) = (
            random_rows(20, WIDTH, random),
            random_rows(20, ATOMS, random),
        );
        codes.scale(size);
        let mut atoms = random_rows(ATOMS, WIDTH, random);
        update(&mut atoms, &pairs, &codes);

        // The paper's Lagrange dual: D = XAᵀ(AAᵀ + Λ)⁻¹, with Λ found by projected ascent.
        let (x, a) = (columns(&pairs), columns(&codes));
        let mut duals = DVector::zeros(ATOMS);
        let mut best = columns(&atoms);
        for _ in 0..2000 {
            let system = &a * a.transpose() + DMatrix::from_diagonal(&duals);
            best = &x * a.transpose() * system.clone().try_inverse().unwrap();
            for (k, dual) in duals.iter_mut().enumerate() {
                *dual = (*dual + 0.1 * system[(k, k)] * (best.column(k).norm() - 1.0)).max(0.0);
            }
        }
        let objective = |d: &DMatrix<f64>| (&x - d * &a).norm_squared();
        assert!(atoms.iter().all(|atom| dot(atom, atom) < 1.0001));
        assert!((objective(&columns(&atoms)) / objective(&best) - 1.0).abs() < 1e-4);
    }
}
