//! Scores the sliding window at each tick, and follows the action that the scores show.

use super::counter::Counter;
use super::segmenter::{Segmenter, Transition};
use super::{Event, Options, Reading};
use crate::coding::{Codes, TickCode};
use crate::error::Result;
use crate::matrix::argmax;
use crate::model::Model;
use crate::pooling::pool;
use crate::ring::Ring;
use crate::settings::Settings;
use crate::view::Workspace;

/// A window with fewer seconds of movement is not scored.
const LEAST_MOVEMENT: f32 = 0.2;
/// A tick moves if its strength is above this.
const MOVING: f32 = 0.3;
/// A gesture keeps its score for this many seconds after it fires, for a fusion to hear it.
const ECHO: f32 = 0.27;
/// What is taken off the log-odds of a mover that seems to be no person.
const DOUBT: f32 = 7.0;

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
    counter: Counter,
    /// The gesture that fired last, and the ticks that are left of its echo. After them it is
    /// silent until its score has fallen.
    spent: Option<(usize, usize)>,
    /// Whether what moves is taken for a plant, a fan or a screen.
    pub is_doubtful: bool,
}

impl Spotter {
    pub fn new(model: &Model, options: &Options) -> Result<Self> {
        let settings = model.settings();
        let pauses = model.notes().iter().map(|notes| notes.pause).collect();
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
            segmenter: Segmenter::new(model.actions().into(), pauses, settings.window),
            counter: Counter::new(model),
            spent: None,
            is_doubtful: false,
        };
        for tick in spotter.window.slots_mut() {
            tick.entries.reserve(settings.atoms());
            tick.output.reserve(model.codebook().outputs());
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
        if let Some((_, echo @ 1..)) = &mut self.spent {
            *echo -= 1;
            // The next time, it must be seen from its beginning again.
            self.fresh = if *echo == 0 { 1 } else { self.fresh };
        }
        self.score();
        let moving = self.is_moving();
        let phases = self.model.view(self.view).phases(&self.vector);
        let signature = &self.window.aged(0).signature;
        (self.counter).push(signature, &self.scores, phases.filter(|_| moving));
        let transition = self.segmenter.tick(time, &self.scores, moving);
        self.follow(transition);
        self.segmenter.count_to(self.counter.progress());
    }

    fn follow(&mut self, transition: Transition) {
        let ticks = |seconds: f64| self.model.settings().ticks(seconds as f32);
        match (transition, self.segmenter.open_action()) {
            (Transition::Began(since), Some(action)) => {
                let notes = &self.model.notes()[action];
                let ages = (0..self.fresh.min(ticks(since) + 1)).rev();
                let so_far = ages.map(|age| &self.window.aged(age).signature);
                self.counter.begin(action, notes, so_far);
                self.spent = notes.once.then_some((action, ticks(ECHO.into())));
            }
            (Transition::Continued, _) => self.counter.confirm(),
            (Transition::Stopped, _) => {
                self.counter.end();
                self.fresh = 0;
            }
            (Transition::Replaced(since), _) => {
                self.counter.end();
                // The score lags, so the movement that follows began a little earlier still.
                self.fresh = self.fresh.min(ticks(since) + self.window.len() / 4);
            }
            _ => {}
        }
    }

    /// Ends the video.
    pub fn finish(&mut self) {
        self.segmenter.finish();
        self.counter.finish();
        (self.fresh, self.now, self.spent) = (0, None, None);
        self.score();
    }

    pub fn scores(&self) -> &[f32] {
        &self.scores
    }

    pub fn current(&self) -> Option<&str> {
        self.segmenter.current()
    }

    pub fn count(&self) -> u32 {
        self.segmenter.repetitions().0
    }

    pub fn reading(&self) -> Option<Reading> {
        let (count, progress) = self.segmenter.repetitions();
        Some(Reading {
            at: self.now?,
            scores: self.scores.clone(),
            moving: self.is_moving(),
            action: self.segmenter.open_action(),
            count,
            progress,
            pause: self.segmenter.pauses[argmax(&self.scores[..self.model.actions().len()])],
            lasted: self.segmenter.lasted(),
            ignored: self.options.ignored(self.model.actions()),
            window: Some(self.model.settings().window)
                .filter(|&window| window != Settings::DEFAULT_WINDOW),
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
        let movement = pool(settings, ticks, Some(self.window.aged(0)), &mut self.vector);
        if movement < settings.ticks(LEAST_MOVEMENT) as f32 {
            self.scores.fill(0.0);
            self.scores[self.model.actions().len()] = 1.0;
            return;
        }
        let shift =
            self.options.shift() - DOUBT * f32::from(self.is_doubtful && self.current().is_none());
        self.model.view(self.view).score(
            &self.vector,
            shift,
            &mut self.workspace,
            &mut self.scores,
        );
        self.options
            .restrict(self.model.actions(), &mut self.scores);
        match self.spent {
            Some((action, 0)) if self.scores[action] < 0.5 => self.spent = None,
            Some((action, 0)) => {
                let score = std::mem::take(&mut self.scores[action]);
                self.scores[self.model.actions().len()] += score;
            }
            _ => {}
        }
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
