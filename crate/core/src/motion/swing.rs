//! Where the flow has lately turned back on itself.

use super::Field;

/// What each tick keeps of those before it.
const FADING: f32 = 0.8;

pub struct Swing {
    /// For each cell, fading means of its flow in x and y, and of its speed.
    means: Vec<[f32; 3]>,
    /// For each cell, the part of its mean speed that went nowhere.
    pub reversals: Vec<f32>,
}

impl Swing {
    pub fn new(field: &Field) -> Self {
        Self {
            means: vec![[0.0; 3]; field.cells.len()],
            reversals: vec![0.0; field.cells.len()],
        }
    }

    pub fn follow(&mut self, field: &Field) {
        for ((cell, mean), reversal) in field
            .cells
            .iter()
            .zip(&mut self.means)
            .zip(&mut self.reversals)
        {
            if cell.activity == 0.0 && mean[2] < 1e-3 {
                (*mean, *reversal) = ([0.0; 3], 0.0);
                continue;
            }
            for (mean, value) in mean.iter_mut().zip([cell.x, cell.y, cell.speed()]) {
                *mean = FADING * *mean + (1.0 - FADING) * cell.activity * value;
            }
            *reversal = (mean[2] - (mean[0] * mean[0] + mean[1] * mean[1]).sqrt()).max(0.0);
        }
    }
}
