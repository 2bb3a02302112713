//! Tells someone who walks past from someone who acts on the spot.

use nalgebra::clamp;

use crate::motion::{Bounds, Movement};

/// The heights of their own that a walker goes in a tick.
const SLOWEST: f32 = 0.02;
const FASTEST: f32 = 0.11;
/// A walker is at least this share of the picture's height, and this many times as tall as wide.
const LEAST_HEIGHT: f32 = 0.25;
const UPRIGHT: f32 = 1.1;
/// Of a walker's flow, at least this share goes one way across,
const DIRECTED: f32 = 0.6;
/// and at most this share of that goes up or down.
const LEVEL: f32 = 0.35;
/// What each tick keeps of the flow before it.
const FADING: f32 = 0.85;

#[derive(Clone, Copy, Default)]
pub struct Gait {
    /// Fading sums of the mean flow in x and y, the mean speed, and their weights.
    drift: [f32; 4],
    /// Across the picture, in pixels a tick.
    pub velocity: f32,
    /// From a half on, it goes like a walker.
    belief: f32,
}

impl Gait {
    /// Takes a tick's mean flow and speed, which are weighted by its strength.
    pub fn push(
        &mut self,
        [x, y, speed]: [f32; 3],
        strength: f32,
        bounds: &Bounds,
        grid: [f32; 2],
    ) {
        for (sum, term) in self.drift.iter_mut().zip([x, y, speed, strength]) {
            *sum = FADING * *sum + term + 1e-9;
        }
        let fastest = FASTEST * bounds.size()[1].max(LEAST_HEIGHT * grid[1]);
        self.velocity = clamp(self.drift[0] / self.drift[3], -fastest, fastest);
    }

    /// Whether what moves `now`, of a mover of this height, is walking. `may_enter` allows for
    /// someone whose first steps are cut off by the side of the picture.
    pub fn walks(&self, now: &Bounds, height: f32, grid: [f32; 2], may_enter: bool) -> bool {
        let [across, down, speed] = [0, 1, 2].map(|at| self.drift[at] / self.drift[3]);
        let is_upright = height > (UPRIGHT * now.size()[0]).max(LEAST_HEIGHT * grid[1]);
        let strides = across.abs() > DIRECTED * speed
            && down.abs() < LEVEL * across.abs()
            && (SLOWEST * height..FASTEST * height).contains(&across.abs());
        // An arm that comes in at the side has its elbow at the bottom.
        let is_cut_off = (now.low[0] == 0.0 || now.high[0] == grid[0]) && now.high[1] < grid[1];
        (strides && (is_upright || self.is_passing())) || (is_cut_off && is_upright && may_enter)
    }

    /// Moves the belief by this share of the way to a tick's verdict.
    pub fn learn(&mut self, walks: bool, rate: f32) {
        self.belief += rate * (f32::from(walks) - self.belief) + 1e-9;
    }

    pub fn is_passing(&self) -> bool {
        self.belief > 0.5
    }

    /// Whether a cell within a walker could be theirs: a foot stands, or swings at twice the pace.
    pub fn carries(&self, cell: &Movement) -> bool {
        (-0.2..3.0).contains(&(cell.x / self.velocity)) && cell.y.abs() < self.velocity.abs()
    }
}
