//! Scores the sliding window at each tick, and decides when an action begins and ends.

use super::repetitions::Repetitions;
use super::{Event, Options};
use crate::classifier::softmax;
use crate::coding::TickCode;
use crate::matrix::argmax;
use crate::pooling::pool;
use crate::ring::Ring;
use crate::{Model, Result, tune};

/// The log-odds that the whole range of sensitivity adds.
const SENSITIVITY_RANGE: f32 = 8.0;
/// A tick moves if its strength is above this.
const MOVING: f32 = 0.3;

struct Open {
    action: usize,
    start: f64,
    end: f64,
    best_score: f32,
    doubtful_ticks: usize,
}

pub struct Judge {
    model: Model,
    allowed: Vec<bool>,
    lean: f32,
    window: Ring<TickCode>,
    /// How many of the latest ticks belong to no finished action.
    fresh: usize,
    still_ticks: usize,
    now: f64,
    vector: Vec<f32>,
    scores: Vec<f32>,
    /// The action that leads, and for how many ticks it has.
    leader: (usize, usize),
    open: Option<Open>,
    repetitions: Repetitions,
    events: Vec<Event>,
}

impl Judge {
    pub fn new(model: &Model, options: &Options) -> Result<Self> {
        let settings = model.settings();
        let mut judge = Self {
            model: model.clone(),
            allowed: Vec::new(),
            lean: 0.0,
            window: Ring::new(settings.ticks(settings.window), TickCode::default()),
            fresh: 0,
            still_ticks: 0,
            now: 0.0,
            vector: vec![0.0; settings.atoms()],
            scores: vec![0.0; model.actions().len() + 1],
            leader: (0, 0),
            open: None,
            repetitions: Repetitions::new(settings.features.rate),
            events: Vec::new(),
        };
        for tick in judge.window.slots_mut() {
            tick.entries.reserve(settings.atoms());
        }
        judge.set_options(options)?;
        judge.finish();
        Ok(judge)
    }

    pub fn set_options(&mut self, options: &Options) -> Result<()> {
        options.check(&self.model)?;
        let allows = |label: &String| {
            options
                .allow
                .as_ref()
                .is_none_or(|allow| allow.contains(label))
        };
        self.allowed = self.model.actions().iter().map(allows).collect();
        self.lean = (options.sensitivity - 0.5) * SENSITIVITY_RANGE;
        Ok(())
    }

    /// Takes the next tick, which `fill` writes.
    pub fn tick(&mut self, time: f64, fill: impl FnOnce(&mut TickCode)) {
        fill(self.window.advance());
        self.now = time;
        self.fresh = (self.fresh + 1).min(self.window.len());
        self.still_ticks = if self.window.aged(0).strength > MOVING {
            0
        } else {
            self.still_ticks.saturating_add(1)
        };
        self.score();
        let best = argmax(&self.scores[..self.allowed.len()]);
        let lead = if best == self.leader.0 {
            self.leader.1.saturating_add(1)
        } else {
            1
        };
        self.leader = (best, if self.scores[best] >= 0.5 { lead } else { 0 });
        self.follow();
        if self.open.is_none()
            && self.leader.1 >= self.ticks(tune!("CONFIRM", 0.2))
            && self.still_ticks < self.ticks(0.6)
        {
            self.begin(best);
        }
    }

    /// Ends the video.
    pub fn finish(&mut self) {
        self.close();
        self.forget(0);
        self.score();
    }

    pub fn scores(&self) -> &[f32] {
        &self.scores
    }

    pub fn current(&self) -> Option<&str> {
        self.open
            .as_ref()
            .map(|open| self.model.actions()[open.action].as_str())
    }

    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    fn ticks(&self, seconds: f32) -> usize {
        self.model.settings().ticks(seconds)
    }

    fn score(&mut self) {
        let movement = pool(
            self.model.settings(),
            self.window.newest_first().take(self.fresh),
            &mut self.vector,
        );
        let none = self.allowed.len();
        if movement < self.ticks(tune!("LEASTMOVE", 0.2)) as f32 {
            self.scores.fill(0.0);
            self.scores[none] = 1.0;
            return;
        }
        self.model
            .classifier()
            .log_odds(&self.vector, &mut self.scores);
        self.scores[none] = -self.lean;
        softmax(&mut self.scores);
        for action in (0..none).filter(|&action| !self.allowed[action]) {
            self.scores[none] += std::mem::take(&mut self.scores[action]);
        }
    }

    fn begin(&mut self, action: usize) {
        // The action reaches back to the last pause.
        let (mut onset, pause) = (self.still_ticks.min(self.fresh - 1), self.ticks(0.6));
        for (age, tick) in self.window.newest_first().take(self.fresh).enumerate() {
            if tick.strength > MOVING && age <= onset + pause {
                onset = age;
            }
        }
        self.repetitions.clear();
        for age in (0..=onset).rev() {
            self.repetitions.push(&self.window.aged(age).signature);
        }
        let (score, at) = (self.scores[action], self.now);
        let start = at - onset as f64 / f64::from(self.model.settings().features.rate);
        self.open = Some(Open {
            action,
            start,
            end: at,
            best_score: score,
            doubtful_ticks: 0,
        });
        self.events.push(Event::Action {
            label: self.model.actions()[action].clone(),
            score,
            start,
            at,
        });
    }

    /// Keeps the open action going, or ends it.
    fn follow(&mut self) {
        let (patience, rest) = (
            self.ticks(tune!("PATIENCE", 0.8)),
            self.ticks(tune!("REST", 1.2)),
        );
        let Some(open) = &mut self.open else { return };
        let score = self.scores[open.action];
        self.repetitions.push(&self.window.aged(0).signature);
        open.best_score = open.best_score.max(score);
        // It takes far less to go on than to begin, so that a wavering score makes no flicker.
        open.doubtful_ticks = if score < tune!("KEEP", 0.1) {
            open.doubtful_ticks + 1
        } else {
            0
        };
        if open.doubtful_ticks == 0 && self.still_ticks == 0 {
            open.end = self.now;
            self.repetitions.confirm();
        }
        if self.still_ticks >= rest {
            self.close();
            self.forget(0);
        } else if open.doubtful_ticks >= patience {
            self.close();
            // What follows is judged on the ticks since the action faded.
            self.fresh = self.fresh.min(patience + self.window.len() / 4);
        }
    }

    fn forget(&mut self, keep: usize) {
        self.fresh = keep;
        self.leader.1 = 0;
    }

    fn close(&mut self) {
        if let Some(Open {
            action,
            start,
            end,
            best_score,
            ..
        }) = self.open.take()
        {
            let (label, count) = (
                self.model.actions()[action].clone(),
                self.repetitions.count(),
            );
            self.events.push(Event::ActionEnd {
                label,
                score: best_score,
                start,
                at: self.now,
                end,
                count,
            });
        }
    }
}
