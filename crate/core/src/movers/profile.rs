//! How a mover's recent movement is spread along one axis of the grid.

use crate::motion::CELL;

/// The share of the movement that may lie beyond each end of its extent.
const TAIL: f32 = 0.03;
/// A cell with less than this share of it is part of a gap.
const EMPTY: f32 = 0.003;

#[derive(Clone)]
pub struct Profile(pub Vec<f32>);

impl Profile {
    pub fn total(&self) -> f32 {
        self.0.iter().sum()
    }

    pub fn scale(&mut self, factor: f32) {
        for weight in &mut self.0 {
            // Fading to nothing would end in slow subnormal numbers.
            *weight = if *weight < 1e-6 {
                0.0
            } else {
                *weight * factor
            };
        }
    }

    pub fn add(&mut self, other: &Self, factor: f32) {
        for (weight, other) in self.0.iter_mut().zip(&other.0) {
            *weight += factor * other;
        }
    }

    /// In pixels.
    pub fn extent(&self) -> Option<[f32; 2]> {
        let tail = TAIL * self.total();
        let is_beyond_tail = || {
            let mut sum = 0.0;
            move |weight: &f32| {
                sum += weight;
                sum > tail
            }
        };
        let first = self.0.iter().position(is_beyond_tail())?;
        let last = self.0.iter().rposition(is_beyond_tail())?;
        Some([first, last + 1].map(|cell| (cell * CELL) as f32))
    }

    /// The widest run of cells without movement, with some of it on both sides.
    pub fn widest_gap(&self) -> std::ops::Range<usize> {
        let total = self.total();
        let (mut widest, mut from, mut before) = (0..0, 0, 0.0);
        for (cell, weight) in self.0.iter().enumerate() {
            if *weight > EMPTY * total {
                if cell - from > widest.len() && (0.1 * total..0.9 * total).contains(&before) {
                    widest = from..cell;
                }
                from = cell + 1;
            }
            before += weight;
        }
        widest
    }
}
