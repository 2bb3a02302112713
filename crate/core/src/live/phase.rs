//! Counts the repetitions of an action from the phase that its model estimates.

/// An estimate that is shorter than this, of at most about 1, is no guide.
const LEAST_LENGTH: f32 = 0.15;
/// The cycles that the phase may fall back in a tick. Any other change is taken as forwards.
const GREATEST_RETREAT: f32 = 0.35;
/// A repetition counts this many cycles before its end, which is approached ever more slowly.
const LEAD: f32 = 0.12;

#[derive(Clone, Copy, Default)]
pub struct PhaseCounter {
    /// In cycles since the repetition before the next one to count.
    phase: Option<f32>,
    count: u32,
}

impl PhaseCounter {
    /// Takes the cosine and the sine of the phase, times how sure they are.
    pub fn push(&mut self, [cosine, sine]: [f32; 2]) {
        if cosine * cosine + sine * sine < LEAST_LENGTH * LEAST_LENGTH {
            return;
        }
        let angle = libm::atan2f(sine, cosine) / std::f32::consts::TAU;
        // What is all but over when it is first seen does not count.
        let least = self.phase.map_or(-LEAD, |last| last - GREATEST_RETREAT);
        let phase = angle - libm::floorf(angle - least);
        let is_complete = phase >= 1.0 - LEAD;
        self.count += u32::from(is_complete);
        self.phase = Some(phase - f32::from(is_complete));
    }

    /// It never falls.
    pub fn count(&self) -> u32 {
        self.count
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
        counter.count()
    };
    assert_eq!(count(&[0.1, 0.4, 0.7, 1.0, 1.3, 1.6, 1.95]), 2);
    assert_eq!(count(&[0.3, 0.6, 0.95, 0.8, 1.05, 0.85, 1.1]), 1);
    assert_eq!(count(&[0.95, 1.2, 1.5, 1.5, 1.4]), 0);
}
