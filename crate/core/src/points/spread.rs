//! A fixed number of sites a tick, spread over what moves in proportion to its movement.

use super::Site;
use crate::motion::{Field, Focus};

pub struct Spread {
    count: usize,
    /// Where in its share of the movement each site lies. It steps by the golden ratio, so that
    /// successive ticks fill each other's gaps.
    phase: f32,
}

impl Spread {
    pub fn new(count: usize) -> Self {
        Self { count, phase: 0.5 }
    }

    pub fn find(&mut self, field: &Field, focus: &Focus, sites: &mut Vec<Site>) {
        if focus.strength == 0.0 {
            self.phase = 0.5;
            return;
        }
        self.phase = (self.phase + 0.618_034).fract();
        let share = focus.salience.iter().sum::<f32>() / self.count as f32;
        let mut until_next = self.phase * share;
        // The cuboid is twice the scale wide, and six ticks long.
        let sigma = focus.scale * 2.0 / 18.0;
        let tau = 6.0 / 8.0;
        for ((x, y, _), &salience) in field.iter().zip(&focus.salience) {
            until_next -= salience;
            while until_next < 0.0 && sites.len() < self.count {
                sites.push(Site {
                    x,
                    y,
                    age: 0,
                    sigma,
                    tau,
                    response: salience,
                });
                until_next += share;
            }
        }
    }
}
