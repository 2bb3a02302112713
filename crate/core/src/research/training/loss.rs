//! What the network's linear heads are asked for at each tick, and their errors.

use crate::classifier::softmax;

/// How much the other heads count beside that of the actions.
const PHASE_WEIGHT: f32 = 0.5;
const MOVEMENT_WEIGHT: f32 = 0.1;
const VALUE_WEIGHT: f32 = 0.1;

/// The truth about one tick.
#[derive(Clone, Default)]
pub struct Target {
    /// The answers that count as right: a bit for each action, and the next for `none`.
    pub accepted: u32,
    pub weight: f32,
    /// An action, and how far its repetitions have come, in cycles.
    pub phase: Option<(usize, f32)>,
    /// Which of all the movements is going on, if it is clear.
    pub movement: Option<u16>,
    /// Quantities to estimate, of the order of 1. Empty where the video cannot tell them.
    pub values: Vec<f32>,
}

/// How many outputs each head has. Only the actions and their phases are kept. The others make the
/// network describe movement in general, which is what teaching needs.
#[derive(Clone, Copy)]
pub struct Heads {
    pub actions: usize,
    pub movements: usize,
    pub values: usize,
}

impl Heads {
    /// With room for all of the targets.
    pub fn new<'a>(actions: usize, targets: impl Iterator<Item = &'a Target>) -> Self {
        let (mut movements, mut values) = (0, 0);
        for target in targets {
            movements = movements.max(target.movement.map_or(0, |last| usize::from(last) + 1));
            values = values.max(target.values.len());
        }
        Self {
            actions,
            movements,
            values,
        }
    }

    pub fn outputs(self) -> usize {
        3 * self.actions + self.movements + self.values
    }

    /// Replaces the outputs with the loss's derivatives by them, and returns the loss.
    pub fn differentiate(self, outputs: &mut [f32], target: &Target) -> f32 {
        let (actions, rest) = outputs.split_at_mut(self.actions);
        let (phases, rest) = rest.split_at_mut(2 * self.actions);
        let (movements, values) = rest.split_at_mut(self.movements);
        accept_any(actions, target)
            + locate(phases, target.phase)
            + classify(movements, target.movement)
            + regress(values, &target.values, VALUE_WEIGHT)
    }
}

/// −log of the probability of the accepted answers. The log-odds of `none` are 0.
fn accept_any(outputs: &mut [f32], target: &Target) -> f32 {
    let mut all = [0.0; 32];
    let shares = &mut all[..=outputs.len()];
    shares[..outputs.len()].copy_from_slice(outputs);
    softmax(shares);
    let accepted = |answer: usize| shares[answer] * (target.accepted >> answer & 1) as f32;
    let right = (0..shares.len()).map(accepted).sum::<f32>() + 1e-20;
    for (action, output) in outputs.iter_mut().enumerate() {
        *output = target.weight * (shares[action] - accepted(action) / right);
    }
    -target.weight * libm::logf(right)
}

/// Each action has two outputs, for the cosine and the sine of its phase.
fn locate(outputs: &mut [f32], phase: Option<(usize, f32)>) -> f32 {
    let pairs = outputs.as_chunks_mut::<2>().0.iter_mut().enumerate();
    let losses = pairs.map(|(action, pair)| match phase {
        Some((own, phase)) if own == action => {
            let (sine, cosine) = libm::sincosf(std::f32::consts::TAU * phase);
            regress(pair, &[cosine, sine], PHASE_WEIGHT)
        }
        _ => regress(pair, &[], 0.0),
    });
    losses.sum()
}

fn classify(outputs: &mut [f32], class: Option<u16>) -> f32 {
    let Some(class) = class.map(usize::from) else {
        outputs.fill(0.0);
        return 0.0;
    };
    softmax(outputs);
    let loss = -libm::logf(outputs[class] + 1e-20);
    outputs[class] -= 1.0;
    crate::matrix::scale(outputs, MOVEMENT_WEIGHT);
    MOVEMENT_WEIGHT * loss
}

/// Huber's loss.
fn regress(outputs: &mut [f32], values: &[f32], weight: f32) -> f32 {
    outputs[values.len()..].fill(0.0);
    let errors = outputs.iter_mut().zip(values).map(|(output, value)| {
        let error = *output - value;
        let slope = error.clamp(-1.0, 1.0);
        *output = weight * slope;
        slope * (error - 0.5 * slope)
    });
    weight * errors.sum::<f32>()
}
