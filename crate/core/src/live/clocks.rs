//! Brings a camera whose clock is steadily ahead onto the others'. Times are in slots.

use std::collections::BTreeMap;

/// A clock is believed once it has been off by the same amount at this many moments.
const STEADY: u32 = 3;
const JITTER: i64 = 3;

#[derive(Default)]
pub struct Clocks(BTreeMap<String, Clock>);

#[derive(Default)]
struct Clock {
    /// What is added to its times.
    offset: i64,
    /// What it seemed to need, when that was last seen, and how often.
    guess: (i64, i64, u32),
}

impl Clocks {
    pub fn offset(&self, camera: &str) -> i64 {
        self.0.get(camera).map_or(0, |clock| clock.offset)
    }

    /// Takes a camera's own time, which is far from the others' `now`. Tells whether it is now believed.
    pub fn stray(&mut self, camera: &str, own: i64, now: i64) -> bool {
        let clock = self.0.entry(camera.into()).or_default();
        let (needed, (before, seen_at, times)) = (now - own, clock.guess);
        clock.guess = match (needed - before).abs() <= JITTER {
            true => (before, now, times + u32::from(now > seen_at)),
            false => (needed, now, 1),
        };
        let is_steady = clock.guess.2 >= STEADY;
        if is_steady {
            (clock.offset, clock.guess) = (needed, Default::default());
        }
        is_steady
    }

    pub fn forget(&mut self, camera: &str) {
        self.0.remove(camera);
    }
}
