//! A frame of reference that follows and scales with the moving region.

use super::{CELL, Field, Swing};

/// The movement, in cells times pixels a tick, at which strength is a half.
const HALF_STRENGTH: f32 = 1.0;
/// Keeps the scale at one cell or more.
const LEAST_VARIANCE: f32 = (CELL * CELL) as f32;
/// What stands in for swinging where nothing swings, in pixels a tick.
const LEAST_SWING: f32 = 0.03;

/// From 0 for a still scene to 1 for clear movement, given the salience of all its cells.
pub fn strength(mass: f32) -> f32 {
    if mass < 0.15 * HALF_STRENGTH {
        0.0
    } else {
        mass / (mass + HALF_STRENGTH)
    }
}

/// What a focus follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Whole,
    Swing,
}

pub struct Focus {
    pub target: Target,
    /// The centre, in grid pixels.
    pub x: f32,
    pub y: f32,
    /// The standard deviations of recent movement about the centre.
    pub spread: (f32, f32),
    /// The unit of length for everything that should not depend on the person's size.
    pub scale: f32,
    /// From 0 for a still scene to 1 for clear movement.
    pub strength: f32,
    /// How much each cell belongs to the present movement.
    pub salience: Vec<f32>,
    /// Fading sums of 1, x, y, x² and y².
    moments: [f32; 5],
}

impl Focus {
    pub fn new(field: &Field, target: Target) -> Self {
        Self {
            target,
            x: 0.0,
            y: 0.0,
            spread: (0.0, 0.0),
            scale: CELL as f32,
            strength: 0.0,
            salience: vec![0.0; field.cells.len()],
            moments: [0.0; 5],
        }
    }

    /// Follows all that moves.
    pub fn follow(&mut self, field: &Field) {
        for (cell, salience) in field.cells.iter().zip(&mut self.salience) {
            *salience = cell.salience();
        }
        self.strength = strength(self.salience.iter().sum());
        self.settle(field, 0.92, LEAST_VARIANCE);
    }

    /// Follows what swings to and fro most, such as a hand beside a swaying body.
    pub fn follow_swing(&mut self, field: &Field, swing: &Swing, whole: &Focus) {
        let cells = whole.salience.iter().zip(&swing.reversals);
        for (salience, (whole, swing)) in self.salience.iter_mut().zip(cells) {
            let weight = whole * (LEAST_SWING + swing);
            *salience = weight * weight;
        }
        self.strength = whole.strength;
        self.settle(field, 0.8, LEAST_VARIANCE + 0.1 * whole.scale * whole.scale);
    }

    /// Moves to this tick's salience. Each tick keeps `fading` of those before it.
    fn settle(&mut self, field: &Field, fading: f32, least_variance: f32) {
        let mut sums = [0.0_f32; 5];
        for ((x, y, _), &salience) in field.iter().zip(&self.salience) {
            if salience > 0.0 {
                for (sum, term) in sums.iter_mut().zip([1.0, x, y, x * x, y * y]) {
                    *sum += salience * term;
                }
            }
        }
        // Ticks count nearly alike, so that a small movement soon takes over from a large one.
        let weight = self.strength / (sums[0] + 1e-20);
        for (moment, sum) in self.moments.iter_mut().zip(sums) {
            // Fading to nothing would end in slow subnormal numbers.
            *moment = if *moment < 1e-6 {
                0.0
            } else {
                *moment * fading
            } + weight * sum;
        }
        if self.strength > 0.0 {
            let [_, x, y, xx, yy] = self.moments.map(|moment| moment / self.moments[0]);
            let variance = ((xx - x * x).max(0.0), (yy - y * y).max(0.0));
            (self.x, self.y) = (x, y);
            self.spread = (variance.0.sqrt(), variance.1.sqrt());
            self.scale = (variance.0 + variance.1 + least_variance).sqrt();
        }
    }

    /// Lets go of what it followed.
    pub fn forget(&mut self) {
        self.moments = [0.0; 5];
    }

    /// Whether anything has moved in the last second or so.
    pub fn is_live(&self) -> bool {
        self.moments[0] > 1.0
    }
}
