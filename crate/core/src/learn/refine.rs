//! Task-driven dictionary learning (Mairal, Bach and Ponce, 2012): atoms move down the gradient of
//! a classifier's loss, through pooling and the lasso. Projections and clusters stay as they are.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::adam::Adam;
use super::{Random, map_indices, windows};
use crate::classifier::softmax;
use crate::coding::{Dictionary, Lasso, Quantised, TickCode};
use crate::matrix::{Matrix, add_scaled, dot, scale};
use crate::pooling::pool;
use crate::{Codebook, Codes, Features, Settings, tune};

const SHARES: usize = 2;

/// A clip's descriptors, projected and assigned to dictionaries.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Projected {
    pub span: Option<(f32, f32)>,
    strengths: Vec<f32>,
    /// The tick and the dictionary of each point.
    points: Vec<(u16, u16)>,
    values: Vec<i8>,
}

impl Codebook {
    /// Prepares a clip for [`Self::refine`].
    pub fn project(&self, features: &Features) -> Projected {
        let mut clip = Projected {
            span: None,
            strengths: Vec::new(),
            points: Vec::new(),
            values: Vec::new(),
        };
        let (mut values, mut point, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        for (tick, observation) in features.observations.iter().enumerate() {
            clip.strengths.push(observation.strength);
            let mut first = 0;
            for (channel, coder) in self.coders() {
                let length = coder.projection.matrix.rows();
                for descriptor in observation.descriptors[*channel as usize].chunks_exact(length) {
                    coder.projection.apply(descriptor, &mut values, &mut point);
                    let dictionary = first + coder.centroids.nearest(&point, &mut scratch);
                    clip.points.push((tick as u16, dictionary as u16));
                    clip.values
                        .extend(point.iter().map(|v| libm::roundf(v * 200.0) as i8));
                }
                first += coder.dictionaries.len();
            }
        }
        clip
    }

    /// Tunes the dictionaries to tell the clips' classes apart.
    pub fn refine(&self, clips: &[(usize, &Projected)], actions: usize, seed: u64) -> Self {
        let settings = self.settings();
        let classes = clips.iter().map(|clip| clip.0 + 1).max().unwrap_or(0);
        let mut stored = self.stored().clone();
        let mut atoms = Vec::new();
        let mut codings = Vec::new();
        for (channel, (_, coding)) in stored.channels.iter().zip(settings.channels()) {
            for dictionary in &channel.dictionaries {
                atoms.push(Adam::new(
                    dictionary
                        .expand(coding.atoms.into(), channel.mean.len())
                        .expect("checked"),
                ));
                codings.push(coding);
            }
        }
        let mut head = Adam::new(Matrix::zeros(classes, settings.atoms() + 1));
        let mut random = Random::seed_from_u64(seed);
        let batch = tune!("BATCH", 16.0) as usize;
        let steps = (tune!("EPOCHS", 3.0) * clips.len() as f32) as usize / batch;
        let mut order = Vec::new();
        let mut total = 0.0;
        for step in 0..steps {
            if order.len() < batch {
                order = clips.to_vec();
                order.shuffle(&mut random);
            }
            let chosen = order.split_off(order.len() - batch);
            let dictionaries: Vec<_> = atoms
                .iter()
                .zip(&codings)
                .map(|(a, c)| Dictionary::new(&a.values, c.coder, c.lambda))
                .collect();
            let net = Net {
                settings,
                atoms: &atoms,
                dictionaries: &dictionaries,
                head: &head.values,
                actions,
            };
            let seed: u64 = random.random();
            let mut shares = map_indices(SHARES, |share| {
                let zeros = |m: &Matrix| Matrix::zeros(m.rows(), m.columns());
                let mut gradient = Gradient {
                    atoms: atoms.iter().map(|a| zeros(&a.values)).collect(),
                    head: zeros(&head.values),
                    loss: 0.0,
                };
                let mut random = Random::seed_from_u64(seed + share as u64);
                for (class, clip) in chosen.iter().skip(share).step_by(SHARES) {
                    net.add_gradient(*class, clip, &mut random, &mut gradient);
                }
                gradient
            });
            let mut sum = shares.pop().expect("shares");
            for share in &shares {
                sum.loss += share.loss;
                add_scaled(sum.head.flat_mut(), 1.0, share.head.flat());
                for (a, b) in sum.atoms.iter_mut().zip(&share.atoms) {
                    add_scaled(a.flat_mut(), 1.0, b.flat());
                }
            }
            let progress = step as f32 / steps as f32;
            let rate = (progress * 20.0).min(1.0) * (1.0 - progress);
            head.step(
                &sum.head,
                tune!("HEADLR", 0.15) * (1.0 - progress),
                tune!("HEADDECAY", 0.003),
            );
            for (atoms, gradient) in atoms.iter_mut().zip(&sum.atoms) {
                atoms.step(gradient, tune!("LR", 0.01) * rate, 0.0);
                for atom in 0..atoms.values.rows() {
                    let atom = atoms.values.row_mut(atom);
                    let length = dot(atom, atom).sqrt();
                    scale(
                        atom,
                        length.clamp(tune!("MINNORM", 1.0), tune!("MAXNORM", 1.0)) / length,
                    );
                }
            }
            total += sum.loss;
            if (step + 1) % (steps / 6) == 0 {
                eprint!(" {:.3}", total / (steps / 6 * batch) as f32);
                total = 0.0;
            }
        }
        for (stored, atoms) in stored
            .channels
            .iter_mut()
            .flat_map(|c| &mut c.dictionaries)
            .zip(&atoms)
        {
            *stored = Quantised::new(&atoms.values, tune!("ATOMLEVELS", 15.0) as i8);
        }
        Self::from_stored(stored).expect("same shapes")
    }
}

struct Gradient {
    atoms: Vec<Matrix>,
    head: Matrix,
    loss: f32,
}

struct Net<'a> {
    settings: &'a Settings,
    atoms: &'a [Adam],
    dictionaries: &'a [Dictionary],
    head: &'a Matrix,
    actions: usize,
}

impl Net<'_> {
    fn add_gradient(
        &self,
        class: usize,
        clip: &Projected,
        random: &mut Random,
        gradient: &mut Gradient,
    ) {
        let mut firsts = vec![0];
        for atoms in self.atoms {
            firsts.push(firsts[firsts.len() - 1] + atoms.values.rows());
        }
        let size = self.settings.atoms();
        let mut codes = Codes {
            span: clip.span,
            ticks: clip
                .strengths
                .iter()
                .map(|&strength| TickCode {
                    strength,
                    ..TickCode::default()
                })
                .collect(),
        };
        let (mut scratch, mut lasso) = (Vec::new(), Lasso::default());
        let mut coded = Vec::new();
        let mut rest = &clip.values[..];
        let mut dropped = 0..0;
        if random.random::<f32>() < tune!("DROPCH", 0.0) {
            for (_, coding) in self.settings.channels().take(random.random_range(1..=3)) {
                dropped = dropped.end..dropped.end + usize::from(coding.clusters);
            }
        }
        let keep = tune!("KEEPPTS", 0.5);
        for &(tick, dictionary) in &clip.points {
            let (tick, dictionary) = (usize::from(tick), usize::from(dictionary));
            let values = rest
                .split_off(..self.atoms[dictionary].values.columns())
                .expect("values");
            if random.random::<f32>() > keep || dropped.contains(&dictionary) {
                continue;
            }
            let point: Vec<f32> = values.iter().map(|&v| f32::from(v) / 200.0).collect();
            self.dictionaries[dictionary].code(&point, &mut scratch, &mut lasso);
            let code = &mut codes.ticks[tick];
            let weight = code.strength / keep;
            code.entries.extend(
                lasso
                    .atoms
                    .iter()
                    .zip(&lasso.coefficients)
                    .map(|(atom, c)| {
                        (
                            (firsts[dictionary] + atom) as u16,
                            weight * crate::pooling::sharpen(*c).0,
                        )
                    }),
            );
            coded.push((tick, dictionary, point, lasso.solution()));
        }
        let length = self.settings.ticks(self.settings.window);
        let mut seen = Vec::new();
        for window in windows::choose(self.settings, &codes, random.random_range(0..1000)) {
            let ticks = window.end.saturating_sub(length)..window.end.min(codes.ticks.len());
            if !window.telling && class < self.actions {
                continue;
            }
            let mut vector = vec![0.0; size + 1];
            pool(
                self.settings,
                codes.ticks[ticks.clone()].iter(),
                &mut vector[..size],
            );
            vector[size] = 0.2;
            let mut errors: Vec<f32> = self.head.iter().map(|w| dot(w, &vector)).collect();
            softmax(&mut errors);
            let fine = if window.telling {
                tune!("FINE", 0.5)
            } else {
                0.0
            };
            let right: f32 = if class < self.actions {
                errors[class]
            } else {
                errors[self.actions..].iter().sum()
            };
            let right = right + 1e-9;
            if class >= self.actions {
                for error in &mut errors[self.actions..] {
                    *error -= (1.0 - fine) * *error / right;
                }
                errors[class] -= fine;
            } else {
                errors[class] -= 1.0;
            }
            let weight = libm::powf(
                right,
                if class < self.actions {
                    tune!("MILP", 0.5)
                } else {
                    -tune!("MILN", 0.5)
                },
            );
            seen.push((ticks, vector, errors, weight, right));
        }
        let total: f32 = seen.iter().map(|s| s.3).sum();
        let mut by_tick = Matrix::zeros(codes.ticks.len() + 1, size);
        for (ticks, vector, errors, weight, right) in &seen {
            let weight = weight / total;
            gradient.loss -= weight * libm::logf(*right);
            let mut pull = vec![0.0; size + 1];
            for (class, &error) in errors.iter().enumerate() {
                if error.abs() > 1e-3 {
                    add_scaled(&mut pull, weight * error, self.head.row(class));
                    add_scaled(gradient.head.row_mut(class), weight * error, vector);
                }
            }
            let mut sums = vec![0.0; size];
            for &(atom, value) in codes.ticks[ticks.clone()].iter().flat_map(|t| &t.entries) {
                sums[usize::from(atom)] += value;
            }
            let mut start = 0;
            for (_, coding) in self.settings.channels() {
                let block = start..start + coding.all_atoms();
                start = block.end;
                let square = dot(&vector[block.clone()], &vector[block.clone()]) + 1e-9;
                let along = dot(&pull[block.clone()], &vector[block.clone()]) / square;
                let soft = tune!("SOFT", 0.1);
                let power = if tune!("ROOT4", 0.0) > 0.0 { 0.25 } else { 0.5 };
                for ((pull, sum), v) in pull[block.clone()]
                    .iter_mut()
                    .zip(&sums[block.clone()])
                    .zip(&vector[block])
                {
                    *pull = power * v / (sum + soft) * (*pull - along * v);
                }
            }
            add_scaled(by_tick.row_mut(ticks.start), 1.0, &pull[..size]);
            add_scaled(by_tick.row_mut(ticks.end), -1.0, &pull[..size]);
        }
        let mut running = vec![0.0; size];
        for tick in 0..codes.ticks.len() {
            add_scaled(&mut running, 1.0, by_tick.row(tick));
            by_tick.row_mut(tick).copy_from_slice(&running);
        }
        let (mut pulls, mut pushed) = (Vec::new(), Vec::new());
        for (tick, dictionary, mut residual, solution) in coded {
            let (atoms, out) = (
                &self.atoms[dictionary].values,
                &mut gradient.atoms[dictionary],
            );
            let weight = clip.strengths[tick] / keep;
            pulls.clear();
            pulls.extend(
                solution
                    .atoms
                    .iter()
                    .zip(&solution.coefficients)
                    .map(|(atom, c)| {
                        weight
                            * crate::pooling::sharpen(*c).1
                            * by_tick.row(tick)[firsts[dictionary] + atom]
                    }),
            );
            solution.divide(&mut pulls);
            pushed.clear();
            pushed.resize(residual.len(), 0.0);
            for ((&atom, coefficient), &pull) in solution
                .atoms
                .iter()
                .zip(&solution.coefficients)
                .zip(&pulls)
            {
                add_scaled(&mut residual, -coefficient, atoms.row(atom));
                add_scaled(&mut pushed, pull, atoms.row(atom));
            }
            for ((&atom, coefficient), &pull) in solution
                .atoms
                .iter()
                .zip(&solution.coefficients)
                .zip(&pulls)
            {
                add_scaled(out.row_mut(atom), pull, &residual);
                add_scaled(out.row_mut(atom), -coefficient, &pushed);
            }
        }
    }
}
