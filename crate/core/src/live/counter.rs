//! How many repetitions of the current action seem done, by the best means that its model has.

use super::phase::PhaseCounter;
use super::strokes::StrokeCounter;
use crate::describe::Signature;
use crate::model::{ActionNotes, Model};

/// An action's phase is followed from this score on, so that its first repetition is not missed.
const FOLLOWED_SCORE: f32 = 0.01;

pub struct Counter {
    /// For each action whose phase the model knows.
    phases: Vec<Option<PhaseCounter>>,
    strokes: StrokeCounter,
    open: Option<(usize, Means)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Means {
    Once,
    Phase,
    /// With those counted so far.
    Strokes(u32),
}

impl Counter {
    pub fn new(model: &Model) -> Self {
        Self {
            phases: vec![None; model.actions().len()],
            strokes: StrokeCounter::new(model.settings().features.rate),
            open: None,
        }
    }

    /// Takes a tick: its flow, each action's score, and the phases that the model estimates.
    pub fn push(
        &mut self,
        signature: &Signature,
        scores: &[f32],
        phases: impl Iterator<Item = (usize, [f32; 2])>,
    ) {
        for (action, phase) in phases {
            let counter = self.phases[action].get_or_insert_default();
            if scores[action] >= FOLLOWED_SCORE {
                counter.push(phase);
            } else if self.open.is_none_or(|(open, _)| open != action) {
                *counter = PhaseCounter::default();
            }
        }
        if let Some((_, Means::Strokes(_))) = self.open {
            self.strokes.push(signature);
        }
    }

    /// `so_far` is the flow since the action's movement began.
    pub fn begin<'a>(
        &mut self,
        action: usize,
        notes: &ActionNotes,
        so_far: impl Iterator<Item = &'a Signature>,
    ) {
        let means = match self.phases[action] {
            _ if notes.once => Means::Once,
            Some(_) => Means::Phase,
            None => {
                self.strokes.begin(notes.period);
                so_far.for_each(|signature| self.strokes.push(signature));
                Means::Strokes(0)
            }
        };
        self.open = Some((action, means));
    }

    /// Takes the movement up to now as part of the action.
    pub fn confirm(&mut self) {
        if let Some((_, Means::Strokes(count))) = &mut self.open {
            *count = self.strokes.count();
        }
    }

    /// With the share of the next repetition that is done, if that is known.
    pub fn progress(&self) -> f32 {
        match self.open {
            None => 0.0,
            Some((_, Means::Once)) => 1.0,
            Some((action, Means::Phase)) => self.phases[action].unwrap_or_default().progress(),
            Some((_, Means::Strokes(count))) => count as f32,
        }
    }

    pub fn end(&mut self) {
        if let Some((action, _)) = self.open.take() {
            self.phases[action] = None;
        }
    }

    /// Ends the video.
    pub fn finish(&mut self) {
        self.open = None;
        self.phases.fill(None);
    }
}
