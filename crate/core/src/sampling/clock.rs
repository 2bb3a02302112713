//! Turns frames at any rate into evenly spaced ticks.
//!
//! A tick is the mean, over a short interval, of the video interpolated linearly between frames.
//! The interval shrinks as frames get sparser, so that every camera yields about one tick's worth
//! of motion blur, and the time that a tick stands for advances evenly.

use crate::plane::Plane;

/// Timestamps rounded to a millisecond must not delay a tick by a whole frame.
const SLACK: f64 = 1e-3;

pub struct Clock {
    period: f64,
    /// The time of the first frame.
    origin: f64,
    ticks: u64,
    earlier: (f64, Plane),
    later: (f64, Plane),
    /// The part of the next tick that has been seen, and its length.
    mean: Plane,
    weight: f64,
}

impl Clock {
    pub fn new(width: usize, height: usize, rate: f32, origin: f64) -> Self {
        let plane = Plane::new(width, height);
        Self {
            period: 1.0 / f64::from(rate),
            origin,
            ticks: 0,
            earlier: (origin, plane.clone()),
            later: (origin, plane.clone()),
            mean: plane,
            weight: 0.0,
        }
    }

    /// Takes a frame, which `fill` writes, and calls `tick` for each tick that it completes.
    pub fn push(
        &mut self,
        time: f64,
        fill: impl FnOnce(&mut Plane),
        tick: &mut dyn FnMut(f64, &Plane),
    ) {
        std::mem::swap(&mut self.earlier, &mut self.later);
        self.later.0 = time;
        fill(&mut self.later.1);
        if self.ticks == 0 {
            self.ticks = 1;
            return tick(time, &self.later.1);
        }
        let since = self.earlier.0;
        let spacing = time - since;
        let interval = (self.period - spacing).max(2.0 * SLACK);
        loop {
            let due = self.origin + self.ticks as f64 * self.period;
            let (from, to) = (since.max(due - interval), time.min(due));
            let complete = time >= due - SLACK;
            if to > from || (complete && self.weight == 0.0) {
                let weight = (to - from).max(1e-9);
                let later = (((from + to) / 2.0 - since) / spacing).clamp(0.0, 1.0);

                self.weight += weight;
                let share = weight / self.weight;
                let shares = [1.0 - share, share * (1.0 - later), share * later];
                self.mean.blend(
                    shares.map(|share| share as f32),
                    &self.earlier.1,
                    &self.later.1,
                );
            }
            if !complete {
                return;
            }

            tick(due, &self.mean);

            self.weight = 0.0;
            self.ticks += 1;
        }
    }

    /// Calls `tick` with the last frame, as if the picture stood still for one more tick.
    pub fn hold(&mut self, tick: &mut dyn FnMut(f64, &Plane)) {
        tick(self.origin + self.ticks as f64 * self.period, &self.later.1);
        self.ticks += 1;
    }
}
