//! Scores the sliding window at each tick, and follows the action that the scores show.

use super::phase::PhaseCounter;
use super::repetitions::Repetitions;
use super::segmenter::{Segmenter, Transition};
use super::{Event, Options, Reading};
use crate::coding::{Codes, TickCode};
use crate::error::Result;
use crate::matrix::argmax;
use crate::model::Model;
use crate::pooling::pool;
use crate::ring::Ring;
use crate::view::Workspace;

/// A window with fewer seconds of movement is not scored.
const LEAST_MOVEMENT: f32 = 0.2;
/// A tick moves if its strength is above this.
const MOVING: f32 = 0.3;
/// An action's phase is followed from this score on, so that its first repetition is not missed.
const FOLLOWED_SCORE: f32 = 0.02;

pub struct Spotter {
    model: Model,
    options: Options,
    window: Ring<TickCode>,
    /// How many of the latest ticks belong to no finished action.
    fresh: usize,
    now: Option<f64>,
    vector: Vec<f32>,
    view: usize,
    workspace: Workspace,
    scores: Vec<f32>,
    segmenter: Segmenter,
    /// For each action whose phase the model knows. The others are counted by their strokes.
    phases: Vec<Option<PhaseCounter>>,
    repetitions: Repetitions,
}

impl Spotter {
    pub fn new(model: &Model, options: &Options) -> Result<Self> {
        let settings = model.settings();
        let mut spotter = Self {
            model: model.clone(),
            options: Options::default(),
            window: Ring::new(settings.ticks(settings.window), TickCode::default()),
            fresh: 0,
            now: None,
            vector: vec![0.0; model.codebook().width()],
            view: 0,
            workspace: Workspace::default(),
            scores: vec![0.0; model.actions().len() + 1],
            segmenter: Segmenter::new(model.actions().into(), settings.window),
            phases: vec![None; model.actions().len()],
            repetitions: Repetitions::new(settings.features.rate),
        };
        for tick in spotter.window.slots_mut() {
            tick.entries.reserve(settings.atoms());
            tick.output.reserve(spotter.vector.len() - settings.atoms());
        }
        spotter.segmenter.pauses = model.pauses().collect();
        spotter.set_options(options)?;
        spotter.finish();
        Ok(spotter)
    }

    pub fn set_options(&mut self, options: &Options) -> Result<()> {
        options.check(self.model.actions())?;
        self.view = self.model.find_view(options.view.as_deref())?;
        self.options = options.clone();
        Ok(())
    }

    /// Takes the next tick, which `fill` writes.
    pub fn tick(&mut self, time: f64, fill: impl FnOnce(&mut TickCode)) {
        fill(self.window.advance());
        self.now = Some(time);
        self.fresh = (self.fresh + 1).min(self.window.len());
        self.score();
        self.follow_phases();
        if self.current().is_some() {
            self.repetitions.push(&self.window.aged(0).signature);
        }
        let ticks = |seconds: f64| self.model.settings().ticks(seconds as f32);
        let (moving, count) = (self.is_moving(), self.count());
        match self.segmenter.tick(time, &self.scores, moving, count) {
            Transition::Nothing => {}
            Transition::Began(since) => {
                self.repetitions.clear();
                for age in (0..self.fresh.min(ticks(since) + 1)).rev() {
                    self.repetitions.push(&self.window.aged(age).signature);
                }
                self.repetitions.confirm();
            }
            Transition::Continued if self.open_phase().is_some() => {}
            Transition::Continued => self.repetitions.confirm(),
            Transition::Stopped => self.fresh = 0,
            // The score lags, so the movement that follows began a little earlier still.
            Transition::Replaced(since) => {
                self.fresh = self.fresh.min(ticks(since) + self.window.len() / 4)
            }
        }
    }

    /// Ends the video.
    pub fn finish(&mut self) {
        self.segmenter.finish(self.count());
        (self.fresh, self.now) = (0, None);
        self.phases.fill(None);
        self.score();
    }

    pub fn scores(&self) -> &[f32] {
        &self.scores
    }

    pub fn current(&self) -> Option<&str> {
        self.segmenter.current()
    }

    pub fn count(&self) -> u32 {
        match self.open_phase() {
            Some(counter) => counter.count().max(1),
            None => self.current().map_or(0, |_| self.repetitions.count()),
        }
    }

    pub fn reading(&self) -> Option<Reading> {
        Some(Reading {
            at: self.now?,
            scores: self.scores.clone(),
            moving: self.is_moving(),
            count: self.count(),
            pause: self.segmenter.pauses[argmax(&self.scores[..self.model.actions().len()])],
        })
    }

    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.segmenter.events.drain(..)
    }

    fn open_phase(&self) -> Option<PhaseCounter> {
        self.phases[self.segmenter.open_action()?]
    }

    fn follow_phases(&mut self) {
        let (open, moving) = (self.segmenter.open_action(), self.is_moving());
        for (action, phase) in self.model.view(self.view).phases(&self.vector) {
            let Some(counter) = self.phases.get_mut(action) else {
                continue;
            };
            if phase == [0.0; 2] {
                continue;
            }
            let counter = counter.get_or_insert_default();
            match (self.scores[action] >= FOLLOWED_SCORE, open == Some(action)) {
                (true, _) if moving => counter.push(phase),
                (false, false) => *counter = PhaseCounter::default(),
                _ => {}
            }
        }
    }

    fn is_moving(&self) -> bool {
        self.window.aged(0).strength > MOVING
    }

    fn score(&mut self) {
        let settings = self.model.settings();
        let ticks = self.window.newest_first().take(self.fresh);
        let movement = pool(settings, ticks, Some(self.window.aged(0)), &mut self.vector);
        if movement < settings.ticks(LEAST_MOVEMENT) as f32 {
            self.scores.fill(0.0);
            self.scores[self.model.actions().len()] = 1.0;
            return;
        }
        let shift = self.options.shift();
        self.model.view(self.view).score(
            &self.vector,
            shift,
            &mut self.workspace,
            &mut self.scores,
        );
        self.options
            .restrict(self.model.actions(), &mut self.scores);
    }
}

/// The events of a live stream that shows the clip and then stands still, with times from its
/// first frame. The options' region is ignored, because it acts on frames.
pub fn replay(model: &Model, codes: &Codes, options: &Options) -> Result<Vec<Event>> {
    let mut spotter = Spotter::new(model, options)?;
    let period = 1.0 / f64::from(model.settings().features.rate);
    for (tick, code) in codes.ticks.iter().enumerate() {
        spotter.tick(tick as f64 * period, |slot| slot.clone_from(code));
    }
    Ok(spotter.events().collect())
}
