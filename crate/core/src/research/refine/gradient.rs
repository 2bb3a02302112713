//! The gradient of one clip's loss: forwards through the lasso, pooling and a softmax, and back.

use std::ops::Range;

use rand::RngExt;

use super::projected::{KEPT, Point, Projected};
use crate::classifier::softmax;
use crate::coding::{Codes, Dictionary, Lasso, Solution, TickCode};
use crate::matrix::{Matrix, add_scaled, dot};
use crate::pooling::pool;
use crate::settings::Settings;
use crate::solvers::Random;
use crate::train::windows;

/// The constant input that gives the classifier its biases.
const BIAS_INPUT: f32 = 0.2;
/// How much it matters to tell the everyday movements apart, beside knowing them for no action.
const FINENESS: f32 = 0.5;
/// Keeps the square root's slope finite for an atom that is hardly used.
const LEAST_SUM: f32 = 0.025;

pub struct Gradient {
    pub atoms: Vec<Matrix>,
    pub head: Matrix,
}

pub struct Network<'a> {
    pub settings: &'a Settings,
    /// Each with its atoms.
    pub dictionaries: Vec<(&'a Matrix, Dictionary)>,
    /// The softmax classifier: a row for each class, the actions first.
    pub head: &'a Matrix,
    pub actions: usize,
}

struct Verdict {
    ticks: Range<usize>,
    vector: Vec<f32>,
    /// The loss's derivative by each class's log-odds.
    errors: Vec<f32>,
    weight: f32,
}

impl Gradient {
    pub fn zero(network: &Network) -> Self {
        let zeros = |like: &Matrix| Matrix::zeros(like.rows(), like.columns());
        Self {
            atoms: network
                .dictionaries
                .iter()
                .map(|(atoms, _)| zeros(atoms))
                .collect(),
            head: zeros(network.head),
        }
    }

    pub fn plus(mut self, other: Self) -> Self {
        add_scaled(self.head.flat_mut(), 1.0, other.head.flat());
        for (own, other) in self.atoms.iter_mut().zip(&other.atoms) {
            add_scaled(own.flat_mut(), 1.0, other.flat());
        }
        self
    }
}

impl Network<'_> {
    pub fn add_gradient(
        &self,
        class: usize,
        clip: &Projected,
        random: &mut Random,
        gradient: &mut Gradient,
    ) {
        let points = clip.show(
            self.settings,
            |dictionary| self.dictionaries[dictionary].0.columns(),
            random,
        );
        let (codes, solutions) = self.encode(clip, &points);
        let verdicts = self.spotter(class, &codes, random.random_range(0..1000));
        let pulls = self.pull_ticks(&codes, &verdicts, &mut gradient.head);
        for (point, solution) in points.into_iter().zip(solutions) {
            let pulls = &pulls.row(point.tick)[self.first_atom(point.dictionary)..];
            let (weight, out) = (
                clip.strengths[point.tick] / KEPT,
                &mut gradient.atoms[point.dictionary],
            );
            self.pull_atoms(point, &solution, |atom| weight * pulls[atom], out);
        }
    }

    fn first_atom(&self, dictionary: usize) -> usize {
        self.dictionaries[..dictionary]
            .iter()
            .map(|(atoms, _)| atoms.rows())
            .sum()
    }

    fn encode(&self, clip: &Projected, points: &[Point]) -> (Codes, Vec<Solution>) {
        let empty = |&strength| TickCode {
            strength,
            ..TickCode::default()
        };
        let mut ticks: Vec<_> = clip.strengths.iter().map(empty).collect();
        let (mut scratch, mut lasso) = (Vec::new(), Lasso::default());
        let solutions = points.iter().map(|point| {
            self.dictionaries[point.dictionary]
                .1
                .code(&point.values, &mut scratch, &mut lasso);
            let (first, tick) = (self.first_atom(point.dictionary), &mut ticks[point.tick]);
            for (atom, &coefficient) in lasso.atoms.iter().zip(&lasso.coefficients) {
                let value = tick.strength / KEPT * self.settings.pooling.term(coefficient);
                tick.entries.push(((first + atom) as u16, value));
            }
            lasso.solution()
        });
        let solutions = solutions.collect();
        (
            Codes {
                ticks,
                span: clip.span,
            },
            solutions,
        )
    }

    fn spotter(&self, class: usize, codes: &Codes, phase: usize) -> Vec<Verdict> {
        let (settings, is_action) = (self.settings, class < self.actions);
        let windows = windows::choose(settings, codes, phase).into_iter();
        let verdicts = windows
            .filter(|window| window.shows_action || !is_action)
            .map(|window| {
                let ticks = window.end.saturating_sub(settings.ticks(settings.window))
                    ..window.end.min(codes.ticks.len());
                let mut vector = vec![0.0; settings.atoms()];
                pool(settings, codes.ticks[ticks.clone()].iter(), &mut vector);
                vector.push(BIAS_INPUT);
                let mut errors: Vec<f32> = self.head.iter().map(|row| dot(row, &vector)).collect();
                softmax(&mut errors);
                let accepted = if is_action {
                    class..class + 1
                } else {
                    self.actions..errors.len()
                };
                let right = errors[accepted.clone()].iter().sum::<f32>() + 1e-9;
                let exact = if is_action {
                    1.0
                } else {
                    FINENESS * f32::from(window.shows_action)
                };
                errors[accepted]
                    .iter_mut()
                    .for_each(|error| *error -= (1.0 - exact) * *error / right);
                errors[class] -= exact;
                // As in a live stream, an action needs one good window, and other movement no bad one.
                let weight = if is_action {
                    right.sqrt()
                } else {
                    1.0 / right.sqrt()
                };
                Verdict {
                    ticks,
                    vector,
                    errors,
                    weight,
                }
            });
        verdicts.collect()
    }

    /// For each tick, the loss's derivative by what it adds to each atom's sum.
    fn pull_ticks(
        &self,
        codes: &Codes,
        verdicts: &[Verdict],
        head_gradient: &mut Matrix,
    ) -> Matrix {
        let size = self.settings.atoms();
        let total: f32 = verdicts.iter().map(|verdict| verdict.weight).sum();
        // Each window marks where it begins and ends, and a running sum fills in between.
        let mut by_tick = Matrix::zeros(codes.ticks.len() + 1, size);
        for verdict in verdicts {
            let mut pulls = vec![0.0; size + 1];
            for (class, &error) in verdict
                .errors
                .iter()
                .enumerate()
                .filter(|(_, error)| error.abs() > 1e-3)
            {
                let error = error * verdict.weight / total;
                add_scaled(&mut pulls, error, self.head.row(class));
                add_scaled(head_gradient.row_mut(class), error, &verdict.vector);
            }
            self.unpool(
                &codes.ticks[verdict.ticks.clone()],
                &verdict.vector,
                &mut pulls,
            );
            add_scaled(by_tick.row_mut(verdict.ticks.start), 1.0, &pulls[..size]);
            add_scaled(by_tick.row_mut(verdict.ticks.end), -1.0, &pulls[..size]);
        }
        let mut running = vec![0.0; size];
        for tick in 0..codes.ticks.len() {
            add_scaled(&mut running, 1.0, by_tick.row(tick));
            by_tick.row_mut(tick).copy_from_slice(&running);
        }
        by_tick
    }

    /// Carries pulls on a pooled vector back through each channel's length and the square root.
    fn unpool(&self, ticks: &[TickCode], vector: &[f32], pulls: &mut [f32]) {
        let mut sums = vec![0.0; self.settings.atoms()];
        for &(atom, value) in ticks.iter().flat_map(|tick| &tick.entries) {
            sums[usize::from(atom)] += value;
        }
        let mut block = 0..0;
        for (_, coding) in self.settings.channels() {
            block = block.end..block.end + coding.all_atoms();
            let (vector, pulls) = (&vector[block.clone()], &mut pulls[block.clone()]);
            let along = dot(pulls, vector) / (dot(vector, vector) + 1e-9);
            for ((pull, sum), value) in pulls.iter_mut().zip(&sums[block.clone()]).zip(vector) {
                *pull = 0.5 * value / (sum + LEAST_SUM) * (*pull - along * value);
            }
        }
    }

    /// The paper's Proposition 1: with β the pulls divided by the active atoms' Gram matrix, the
    /// gradient is (x − Da)βᵀ − Dβaᵀ.
    fn pull_atoms(
        &self,
        point: Point,
        solution: &Solution,
        pull: impl Fn(usize) -> f32,
        out: &mut Matrix,
    ) {
        let active = || {
            solution
                .atoms
                .iter()
                .copied()
                .zip(solution.coefficients.iter().copied())
        };
        let slope = |(atom, coefficient)| pull(atom) * 2.0 * coefficient;
        let mut betas: Vec<f32> = active().map(slope).collect();
        solution.divide(&mut betas);
        let atoms = self.dictionaries[point.dictionary].0;
        let (mut pushed, mut residual) = (vec![0.0; atoms.columns()], point.values);
        for ((atom, coefficient), &beta) in active().zip(&betas) {
            add_scaled(&mut residual, -coefficient, atoms.row(atom));
            add_scaled(&mut pushed, beta, atoms.row(atom));
        }
        for ((atom, coefficient), &beta) in active().zip(&betas) {
            add_scaled(out.row_mut(atom), beta, &residual);
            add_scaled(out.row_mut(atom), -coefficient, &pushed);
        }
    }
}
