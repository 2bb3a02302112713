//! A frame of reference that follows and scales with the moving region.

use super::{CELL, Field};

pub struct Focus {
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
    pub fn new(field: &Field) -> Self {
        Self {
            x: 0.0,
            y: 0.0,
            spread: (0.0, 0.0),
            scale: CELL as f32,
            strength: 0.0,
            salience: vec![0.0; field.cells.len()],
            moments: [0.0; 5],
        }
    }

    pub fn follow(&mut self, field: &Field) {
        let mut sums = [0.0_f32; 5];
        let (knee, power) = (crate::tune!("KNEE", 0.3), crate::tune!("SALPOW", 0.5));
        for ((x, y, cell), salience) in field.iter().zip(&mut self.salience) {
            *salience = 0.0;
            if cell.activity > 0.0 {
                let speed = cell.speed();
                *salience = cell.activity * speed / (speed + knee)
                    * if power == 0.0 {
                        1.0
                    } else if power == 1.0 {
                        speed
                    } else {
                        speed.sqrt()
                    };
                for (sum, term) in sums.iter_mut().zip([1.0, x, y, x * x, y * y]) {
                    *sum += *salience * term;
                }
            }
        }
        let mass = sums[0];
        let half = crate::tune!("HALF", 1.0);
        self.strength = if mass < 0.15 * half {
            0.0
        } else {
            mass / (mass + half)
        };
        // Ticks count nearly alike, so that a small movement soon takes over from a large one.
        let weight = self.strength / (mass + 1e-6)
            * if crate::tune!("MASSW", 0.0) > 0.0 {
                mass.sqrt()
            } else {
                1.0
            };
        for (moment, sum) in self.moments.iter_mut().zip(sums) {
            // Fading to nothing would end in slow subnormal numbers.
            *moment = if *moment < 1e-6 {
                0.0
            } else {
                *moment * crate::tune!("FADE", 0.92)
            } + weight * sum;
        }
        if self.strength > 0.0 {
            let [_, x, y, xx, yy] = self.moments.map(|moment| moment / self.moments[0]);
            let variance = ((xx - x * x).max(0.0), (yy - y * y).max(0.0));
            (self.x, self.y) = (x, y);
            self.spread = (variance.0.sqrt(), variance.1.sqrt());
            self.scale = (variance.0 + variance.1 + crate::tune!("MINSCALE", 16.0)).sqrt();
        }
    }

    /// Whether anything has moved in the last second or so.
    pub fn is_live(&self) -> bool {
        self.moments[0] > 1.0
    }
}
