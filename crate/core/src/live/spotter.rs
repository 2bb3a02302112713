//! Scores the sliding window at each tick, and follows the action that the scores show.

use super::repetitions::Repetitions;
use super::segmenter::{Segmenter, Transition};
use super::{Event, Options, Reading};
use crate::coding::{Codes, TickCode};
use crate::error::Result;
use crate::model::Model;
use crate::pooling::pool;
use crate::ring::Ring;
use crate::view::Workspace;

/// A window with fewer seconds of movement is not scored.
const LEAST_MOVEMENT: f32 = 0.2;
/// A tick moves if its strength is above this.
const MOVING: f32 = 0.3;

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
            vector: vec![0.0; settings.atoms()],
            view: 0,
            workspace: Workspace::default(),
            scores: vec![0.0; model.actions().len() + 1],
            segmenter: Segmenter::new(model.actions().into(), settings.window),
            repetitions: Repetitions::new(settings.features.rate),
        };
        for tick in spotter.window.slots_mut() {
            tick.entries.reserve(settings.atoms());
        }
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
        self.score();
    }

    pub fn scores(&self) -> &[f32] {
        &self.scores
    }

    pub fn current(&self) -> Option<&str> {
        self.segmenter.current()
    }

    pub fn count(&self) -> u32 {
        self.current().map_or(0, |_| self.repetitions.count())
    }

    pub fn reading(&self) -> Option<Reading> {
        Some(Reading {
            at: self.now?,
            scores: self.scores.clone(),
            moving: self.is_moving(),
            count: self.count(),
        })
    }

    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.segmenter.events.drain(..)
    }

    fn is_moving(&self) -> bool {
        self.window.aged(0).strength > MOVING
    }

    fn score(&mut self) {
        let settings = self.model.settings();
        let ticks = self.window.newest_first().take(self.fresh);
        let movement = pool(settings, ticks, &mut self.vector);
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
    let still = Default::default();
    let held = std::iter::repeat_n(&still, model.settings().ticks(2.0));
    for (tick, code) in codes.ticks.iter().chain(held).enumerate() {
        spotter.tick(tick as f64 * period, |slot| slot.clone_from(code));
    }
    Ok(spotter.events().collect())
}
