use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_distr::StandardNormal;

use super::*;
use crate::research::learn_atoms;

const DIMENSIONS: usize = 24;

fn unit(mut values: Vec<f32>) -> Vec<f32> {
    normalise(&mut values);
    values
}

fn settings(atoms: u16) -> CodingSettings {
    CodingSettings {
        atoms,
        ..crate::settings::Settings::default().cuboid
    }
}

#[test]
fn the_atoms_that_made_the_points_are_found_again() {
    let random = &mut Random::seed_from_u64(0);
    let mut direction = || {
        unit(
            random
                .sample_iter(StandardNormal)
                .take(DIMENSIONS)
                .collect(),
        )
    };
    let hidden = [(); 32].map(|()| direction());
    let points = [(); 2560].map(|()| {
        let mut point = vec![0.0; DIMENSIONS];
        for atom in hidden.sample(random, 3) {
            add_scaled(&mut point, random.random_range(0.5..1.0), atom);
        }
        unit(point)
    });
    let atoms = learn_atoms(&settings(32), &points, 0);
    let is_found = |hidden: &&Vec<f32>| atoms.iter().any(|atom| dot(atom, hidden) > 0.97);
    let found = hidden.iter().filter(is_found).count();
    assert!(found >= 29, "{found} of 32");
}

#[test]
fn fewer_points_than_atoms_still_give_atoms_of_unit_length() {
    let points = [unit(vec![1.0, 2.0, 3.0]), unit(vec![3.0, -1.0, 0.0])];
    for atom in learn_atoms(&settings(8), &points, 0) {
        assert!((dot(&atom, &atom) - 1.0).abs() < 1e-5);
    }
}
