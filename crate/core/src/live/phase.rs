//! Follows the repetitions of an action by the phase that its model estimates.

use nalgebra::clamp;

/// An estimate that is shorter than this, of at most about 1, is no guide.
const LEAST_LENGTH: f32 = 0.25;
/// A phase that is first seen within this many cycles of its end is of a repetition that does not count.
const ALL_BUT_OVER: f32 = 0.2;
/// The cycles that a slow phase may fall back in a tick. Any other change is taken as forwards.
const GREATEST_RETREAT: f32 = 0.42;
/// It follows a leap by this much a tick at most, so that one stray estimate cannot take it round.
const GREATEST_LEAP: f32 = 0.2;
/// What each tick keeps of the pace before it.
const INERTIA: f32 = 0.7;
/// A repetition counts this many cycles before its end, which is approached ever more slowly.
const LEAD: f32 = 0.08;

#[derive(Clone, Copy, Default)]
pub struct PhaseCounter {
    /// In cycles since the first repetition began.
    phase: Option<f32>,
    /// In cycles a tick.
    pace: f32,
}

impl PhaseCounter {
    /// Takes the cosine and the sine of the phase, times how sure they are.
    pub fn push(&mut self, [cosine, sine]: [f32; 2]) {
        if cosine * cosine + sine * sine < LEAST_LENGTH * LEAST_LENGTH {
            return;
        }
        let angle = libm::atan2f(sine, cosine) / std::f32::consts::TAU;
        let least = (self.phase).map_or(-ALL_BUT_OVER, |last| last + self.pace - GREATEST_RETREAT);
        let phase = angle - libm::floorf(angle - least);
        let last = self.phase.unwrap_or(phase);
        let step = clamp(phase - last, -GREATEST_LEAP, self.pace + GREATEST_LEAP);
        self.phase = Some(last + step);
        self.pace = (INERTIA * self.pace + (1.0 - INERTIA) * step).clamp(0.0, 0.25);
    }

    /// The repetitions so far, with the share of the next that is done. It may waver.
    pub fn progress(&self) -> f32 {
        self.phase.map_or(0.0, |phase| (phase + LEAD).max(0.0))
    }
}

#[test]
fn whole_cycles_count_once_however_the_phase_wavers() {
    let count = |phases: &[f32]| {
        let mut counter = PhaseCounter::default();
        for phase in phases {
            let (sine, cosine) = libm::sincosf(phase * std::f32::consts::TAU);
            counter.push([cosine, sine]);
        }
        counter.progress() as u32
    };
    let steady =
        |pace: f32, ticks: u8| Vec::from_iter((0..=ticks).map(|tick| pace * f32::from(tick)));
    assert_eq!(count(&steady(0.1, 20)), 2);
    // Four claps a second.
    assert_eq!(count(&steady(0.27, 15)), 4);
    assert_eq!(count(&[0.5, 0.65, 0.8, 0.95, 0.8, 1.05, 0.85, 1.1]), 1);
    assert_eq!(count(&[0.95, 1.1, 1.3, 1.5, 1.5, 1.4]), 0);
    // A stray, while someone stands still.
    assert_eq!(count(&[0.0, 0.02, 0.55, 0.03, 0.0, 0.0]), 0);
}
