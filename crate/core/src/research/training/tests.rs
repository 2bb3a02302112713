use rand::{RngExt, SeedableRng};

use super::gradient::Pass;
use super::layers::Layers;
use super::loss::{Heads, Target};
use super::parameters::{DILATIONS, Parameters};
use super::projected::Point;
use crate::matrix::{Matrix, add_scaled, dot, normalise};
use crate::model::Model;
use crate::network::DENSE_INPUTS;
use crate::solvers::Random;

const HEADS: Heads = Heads {
    actions: 2,
    movements: 3,
    values: 2,
};

/// Its dictionary never changes.
fn base() -> Model {
    Model::from_bytes(include_bytes!(
        "../../../../../models/bases/version-1.kinelet"
    ))
    .unwrap()
}

fn values(count: usize, random: &mut Random) -> Vec<f32> {
    (0..count).map(|_| random.random_range(-1.0..1.0)).collect()
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    let (base, random) = (base(), &mut Random::seed_from_u64(1));
    let mut at = Parameters::new(base.codebook(), HEADS, random);
    let ticks = 20;
    let targets = Vec::from_iter((0..ticks).map(|tick| Target {
        accepted: [0b100, 0b001, 0b110][tick % 3],
        weight: 1.0,
        phase: Some((tick % 2, 0.1 * tick as f32)),
        movement: Some(tick as u16 % 3),
        values: values(2, random),
    }));
    let dense = Vec::from_iter((0..ticks).map(|_| values(DENSE_INPUTS, random)));
    let dense = Vec::from_iter(dense.into_iter().map(|row| row.try_into().unwrap()));
    let run = |at: &Parameters| {
        let random = &mut Random::seed_from_u64(2);
        let points = (0..12 * ticks).map(|index| {
            let dictionary = index % at.atoms.len();
            let mut values = values(at.atoms[dictionary].columns(), random);
            normalise(&mut values);
            Point {
                tick: index / 12,
                dictionary,
                weight: 20.0,
                values,
            }
        });
        let pass = Pass::new(at, base.settings(), HEADS);
        let mut gradient = pass.zeros();
        let loss = pass.add_gradient(points.collect(), &dense, &targets, &mut gradient);
        (loss, gradient)
    };
    for (index, gradient) in run(&at).1.all().enumerate() {
        let (slope, step) = (dot(gradient.flat(), gradient.flat()).sqrt(), 0.005);
        let mut shifted = |by: f32| {
            let matrix = at.all().nth(index).unwrap();
            add_scaled(matrix.flat_mut(), by / slope, gradient.flat());
            run(&at).0
        };
        let measured = (shifted(step) - shifted(-2.0 * step)) / (2.0 * step);
        shifted(step);
        // The atoms' gradient is damped for small coefficients.
        let tolerance = if index < at.atoms.len() { 0.2 } else { 0.03 };
        let error = (measured / slope - 1.0).abs();
        assert!(error < tolerance, "{index}: {measured}, not {slope}");
    }
}

#[test]
fn the_saved_network_gives_tick_by_tick_what_training_gives_at_once() {
    let (base, random) = (base(), &mut Random::seed_from_u64(3));
    let learnt = Parameters::new(base.codebook(), HEADS, random);
    let saved = learnt.model(base.codebook(), &["a", "b"]).unwrap();
    let saved = Model::from_bytes(&saved.to_bytes()).unwrap();
    let atoms = base.settings().atoms();
    let mut inputs = Matrix::zeros(80, atoms + DENSE_INPUTS);
    // The first and the last ticks are still.
    for tick in 5..70 {
        let row = inputs.row_mut(tick);
        (0..40).for_each(|_| row[random.random_range(0..atoms as u32) as usize] = random.random());
        row[atoms..].copy_from_slice(&values(DENSE_INPUTS, random));
    }
    let rounded = learnt.rounded();
    let expected = Layers::new(&rounded.layers, &DILATIONS).forward(&inputs);

    let network = saved.codebook().network().unwrap();
    let (mut state, mut output) = (network.state(), Vec::new());
    for (row, expected) in inputs.iter().zip(expected.last().unwrap().iter()) {
        let entries = Vec::from_iter((0..).zip(row[..atoms].iter().map(|root| root * root)));
        network.step(&mut state, &entries, row.last_chunk().unwrap(), &mut output);
        add_scaled(&mut output, -1.0, expected);
        assert!(dot(&output, &output) <= 1e-8 * dot(expected, expected));
    }
}
