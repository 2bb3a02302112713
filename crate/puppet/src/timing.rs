//! How movements unfold in time: single moves, uneven rhythms and aimless drift.

use crate::{pose::Pose, random::Rng};
use glam::{FloatExt, Vec3};
use std::f32::consts::TAU;

/// Rises from 0 at `from` to 1 at `to` with minimum jerk, as a reaching hand does.
pub fn ease(time: f32, from: f32, to: f32) -> f32 {
    let x = ((time - from) / (to - from)).clamp(0.0, 1.0);
    x * x * x * (10.0 + x * (6.0 * x - 15.0))
}

/// A sine of a phase in cycles.
pub fn swing(phase: f32) -> f32 {
    libm::sinf(phase * TAU)
}

/// 0 at whole cycles and 1 halfway between them.
pub fn pulse(phase: f32) -> f32 {
    0.5 - 0.5 * libm::cosf(phase * TAU)
}

/// Smooth wandering, mostly within ±1 on each axis.
#[derive(Clone, Copy)]
pub struct Drift([[(f32, f32); 3]; 3]);

impl Drift {
    pub fn new(rng: &mut Rng, hertz: f32) -> Self {
        Self([1.0, 0.83, 1.13].map(|axis| {
            [0.45, 1.0, 1.9].map(|part| {
                let rate = hertz * axis * part * rng.range(0.7, 1.3);
                (rate, rng.range(0.0, 1.0))
            })
        }))
    }

    pub fn at(&self, time: f32) -> Vec3 {
        Vec3::from(self.0.map(|sines| {
            let [slow, middle, fast] = sines.map(|(rate, phase)| swing(rate * time + phase));
            0.55 * slow + 0.45 * middle + 0.2 * fast
        }))
    }
}

/// Cycles that differ a little in length and strength.
pub struct Rhythm {
    /// The time at which each cycle starts, and the strength then; the last entry is the end.
    marks: Vec<(f32, f32)>,
}

impl Rhythm {
    /// At least two cycles, lasting about `seconds`.
    pub fn new(rng: &mut Rng, start: f32, hertz: f32, seconds: f32) -> Self {
        let cycles = (hertz * seconds).round().max(2.0) as usize;
        let (uneven, unsteady) = (rng.range(0.03, 0.18), rng.range(0.05, 0.3));
        let mut time = start;
        let mark = |_| {
            let mark = (time, 1.0 + rng.about(unsteady));
            time += (1.0 + rng.about(uneven)) / hertz;
            mark
        };
        Self {
            marks: (0..=cycles).map(mark).collect(),
        }
    }

    pub fn cycles(&self) -> f32 {
        (self.marks.len() - 1) as f32
    }

    pub fn span(&self) -> (f32, f32) {
        (self.marks[0].0, self.marks[self.marks.len() - 1].0)
    }

    /// When this many cycles are done.
    pub fn time(&self, phase: f32) -> f32 {
        let cycle = (phase as usize).min(self.marks.len() - 2);
        (self.marks[cycle].0).lerp(self.marks[cycle + 1].0, phase - cycle as f32)
    }

    /// The time and the phase at which each cycle starts, and at which the last ends.
    pub fn marks(&self) -> Vec<(f32, f32)> {
        let marks = self.marks.iter().enumerate();
        marks.map(|(cycle, mark)| (mark.0, cycle as f32)).collect()
    }

    /// The middle of each cycle.
    pub fn beats(&self) -> Vec<f32> {
        let middle = |pair: &[(f32, f32)]| pair[0].0.midpoint(pair[1].0);
        self.marks.windows(2).map(middle).collect()
    }

    /// Phase in cycles, which runs on past both ends, and strength.
    pub fn at(&self, time: f32) -> (f32, f32) {
        let passed = self.marks.partition_point(|mark| mark.0 <= time);
        let cycle = passed.clamp(1, self.marks.len() - 1) - 1;
        let (from, to) = (self.marks[cycle], self.marks[cycle + 1]);
        (
            cycle as f32 + (time - from.0) / (to.0 - from.0),
            from.1.lerp(to.1, ease(time, from.0, to.0)),
        )
    }
}

/// A chain of moves from pose to pose.
pub struct Track {
    first: Pose,
    moves: Vec<(f32, f32, Pose)>,
    end: f32,
}

impl Track {
    pub fn new(first: Pose) -> Self {
        Self {
            first,
            moves: Vec::new(),
            end: 0.0,
        }
    }

    pub fn to(&mut self, seconds: f32, pose: Pose) -> &mut Self {
        self.moves.push((self.end, self.end + seconds, pose));
        self.hold(seconds)
    }

    /// A negative pause starts the next move before the last has ended, which rounds the corner.
    pub fn hold(&mut self, seconds: f32) -> &mut Self {
        self.end += seconds;
        self
    }

    pub fn end(&self) -> f32 {
        self.end
    }

    pub fn at(&self, time: f32) -> Pose {
        let done = self.moves.iter().rposition(|step| step.1 <= time);
        let (pose, next) = done.map_or((self.first, 0), |at| (self.moves[at].2, at + 1));
        let begun = self.moves[next..].iter().take_while(|step| step.0 < time);
        begun.fold(pose, |pose, (from, to, target)| {
            pose.mix(target, ease(time, *from, *to))
        })
    }
}
