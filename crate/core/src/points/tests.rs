//! The streaming detectors against their formulas, worked out on a whole clip at once.

use rand::{RngExt, SeedableRng};

use super::gabor::Gabor;
use super::harris::Harris;
use super::scale_space::Response;
use crate::plane::Plane;
use crate::solvers::Random;

/// In x, y and time.
const SIZE: [usize; 3] = [24, 16, 32];
const SIGMA2: f64 = 2.0;
const TAU2: f64 = 1.5;

#[derive(Clone)]
struct Clip(Vec<f64>);

impl Clip {
    fn new(mut value: impl FnMut([usize; 3]) -> f64) -> Self {
        let place = |i: usize| [i % SIZE[0], i / SIZE[0] % SIZE[1], i / (SIZE[0] * SIZE[1])];
        Self(
            (0..SIZE.iter().product())
                .map(|i| value(place(i)))
                .collect(),
        )
    }

    fn noise() -> Self {
        let mut random = Random::seed_from_u64(1);
        Self::new(|_| random.random())
    }

    fn at(&self, [x, y, t]: [usize; 3]) -> f64 {
        self.0[x + SIZE[0] * (y + SIZE[1] * t)]
    }

    fn filter(&self, axis: usize, taps: &[f64]) -> Self {
        Self::new(|place| {
            let term = |(offset, tap): (usize, &f64)| {
                let mut near = place;
                near[axis] = (place[axis] + offset)
                    .saturating_sub(taps.len() / 2)
                    .min(SIZE[axis] - 1);
                tap * self.at(near)
            };
            taps.iter().enumerate().map(term).sum()
        })
    }

    fn blur(&self, variances: &[f64]) -> Self {
        let along = |clip: Self, (axis, &variance)| clip.filter(axis, &gaussian(variance, |_| 1.0));
        variances.iter().enumerate().fold(self.clone(), along)
    }
}

/// A Gaussian that sums to 1, times `wave` of each offset.
fn gaussian(variance: f64, wave: impl Fn(f64) -> f64) -> Vec<f64> {
    let radius = (2.5 * variance.sqrt()).ceil() as i32;
    let offsets = (-radius..=radius).map(f64::from);
    let bell = |offset: f64| (-offset * offset / (2.0 * variance)).exp();
    let sum: f64 = offsets.clone().map(bell).sum();
    offsets
        .map(|offset| bell(offset) * wave(offset) / sum)
        .collect()
}

/// Compares every pixel of each tick whose filters lie wholly inside the clip.
fn assert_streams_to(mut response: impl Response, clip: &Clip, expected: &Clip) {
    let peak = expected
        .0
        .iter()
        .fold(0.0, |peak, value| value.abs().max(peak));
    let (mut picture, mut out) = (Plane::new(SIZE[0], SIZE[1]), Plane::new(SIZE[0], SIZE[1]));
    let (delay, mut compared) = (response.delay(), 0.0_f64);
    for tick in 0..SIZE[2] {
        let pixels = || (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)));
        for (x, y) in pixels() {
            picture.row_mut(y)[x] = 255.0 * clip.at([x, y, tick]) as f32;
        }
        response.push(&picture, &mut out);
        for (x, y) in pixels().filter(|_| tick >= 2 * delay) {
            let wanted = expected.at([x, y, tick - delay]);
            assert!(
                (f64::from(out.at(x, y)) - wanted).abs() < 1e-4 * peak,
                "at {x}, {y}, {tick}"
            );
            compared = compared.max(wanted.abs());
        }
    }
    assert!(compared > 0.01 * peak);
}

#[test]
fn harris_is_the_determinant_less_k_times_the_trace_cubed() {
    let clip = Clip::noise();
    let variances = [SIGMA2, SIGMA2, TAU2];
    let smoothed = clip.blur(&variances);
    let gradients = [0, 1, 2].map(|axis| {
        smoothed.filter(
            axis,
            &[-0.5, 0.0, 0.5].map(|tap| tap * variances[axis].sqrt()),
        )
    });
    let moment = |a: &Clip, b: &Clip| {
        Clip::new(|place| a.at(place) * b.at(place)).blur(&variances.map(|v| 2.0 * v))
    };
    let moments = gradients
        .each_ref()
        .map(|a| gradients.each_ref().map(|b| moment(a, b)));
    let expected = Clip::new(|place| {
        let mu = nalgebra::Matrix3::from_fn(|i, j| moments[i][j].at(place));
        mu.determinant() - 0.0005 * mu.trace().powi(3)
    });
    assert_streams_to(
        Harris::new(SIGMA2 as f32, TAU2 as f32, SIZE[0], SIZE[1]),
        &clip,
        &expected,
    );
}

#[test]
fn gabor_is_the_energy_of_a_quadrature_pair() {
    let clip = Clip::noise();
    let blurred = clip.blur(&[SIGMA2, SIGMA2]);
    let [even, odd] = [f64::cos, f64::sin].map(|wave| {
        let wave = |offset: f64| wave(offset * std::f64::consts::TAU / (4.0 * TAU2.sqrt()));
        let mean: f64 = gaussian(TAU2, wave).iter().sum();
        blurred.filter(2, &gaussian(TAU2, |offset| wave(offset) - mean))
    });
    let expected = Clip::new(|place| even.at(place).powi(2) + odd.at(place).powi(2));
    assert_streams_to(
        Gabor::new(SIGMA2 as f32, TAU2 as f32, SIZE[0], SIZE[1]),
        &clip,
        &expected,
    );
}
