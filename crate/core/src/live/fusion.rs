//! Joins the scores of several cameras that watch one scene into one stream of events.

use std::collections::{BTreeMap, VecDeque};

use nalgebra::clamp;

use super::clocks::Clocks;
use super::segmenter::Segmenter;
use super::votes::Votes;
use super::{Event, Options, Reading};
use crate::error::{Error, Result};
use crate::matrix::{argmax, quantile};
use crate::settings::Settings;

/// Time is cut into this many slots a second.
const RATE: f64 = 15.0;
/// How many slots a decision waits for a late camera.
const WAIT: i64 = 5;
/// A camera that is further than this many slots from the others has another clock.
const REACH: i64 = 22;
/// The repetitions that one slot may add, since each is an event.
const GREATEST_RISE: f32 = 8.0;

/// The votes on one moment.
#[derive(Clone, Default)]
struct Slot {
    cameras: usize,
    /// Of the cameras that see movement.
    votes: Votes,
    moving: bool,
    /// Each camera's action, and its repetitions.
    counts: Vec<(Option<usize>, f32)>,
}

/// Turns the [`Reading`]s of cameras that are fed in step into events.
///
/// A moment is decided when every camera has reported it, or a third of a second later. Cameras
/// that see no movement abstain, so one whose view is blocked does no harm.
pub struct Fusion {
    actions: Vec<String>,
    options: Options,
    /// The last slot that each camera has voted on.
    cameras: BTreeMap<String, i64>,
    /// The slots from `next` on.
    slots: VecDeque<Slot>,
    next: i64,
    /// Readings in a row that were far from `next`.
    strays: usize,
    clocks: Clocks,
    scores: Vec<f32>,
    /// An action that has ended here though cameras still count it, and its repetitions by then.
    outlasting: Option<(usize, u32)>,
    segmenter: Segmenter,
}

impl Fusion {
    /// The most cameras at one time.
    pub const MAX_CAMERAS: usize = 10_000;

    /// For cameras whose models have these actions. The options' sensitivity comes on top of the
    /// cameras' own, and their region and view are not used.
    pub fn new(actions: &[String], options: &Options) -> Result<Self> {
        if actions.is_empty() {
            return Err(Error::Setting("name at least one action to fuse".into()));
        }
        options.check(actions)?;
        let mut fusion = Self {
            actions: actions.to_vec(),
            options: options.clone(),
            cameras: BTreeMap::new(),
            slots: VecDeque::new(),
            next: 0,
            strays: 0,
            clocks: Clocks::default(),
            scores: vec![0.0; actions.len() + 1],
            outlasting: None,
            segmenter: Segmenter::new(
                actions.into(),
                vec![None; actions.len()],
                Settings::DEFAULT_WINDOW,
            ),
        };
        fusion.flush();
        Ok(fusion)
    }

    /// The scores that several cameras' scores for one moment or clip come to: their geometric
    /// mean, scaled to sum to 1.
    pub fn combine(scores: &[&[f32]]) -> Vec<f32> {
        let mut votes = Votes::default();
        scores.iter().for_each(|scores| votes.add(scores, &[]));
        votes.tally(0.0).unwrap_or_default()
    }

    /// Takes a camera's next reading. A camera joins with its first.
    pub fn push(&mut self, camera: &str, reading: &Reading) -> Result<()> {
        self.check(camera, reading)?;
        self.segmenter.pauses[argmax(&reading.scores[..self.actions.len()])] = reading.pause;
        self.segmenter.memory = reading.window.unwrap_or(Settings::DEFAULT_WINDOW).into();
        let Some(slot) = self.place(camera, libm::round(reading.at * RATE) as i64) else {
            return Ok(());
        };
        if self.cameras.is_empty() {
            self.next = slot;
        }
        // A reading stands for the slots since the camera's last, and a late one for the present.
        let last = slot.max(self.next);
        let first = match self.cameras.get_mut(camera) {
            Some(voted) => std::mem::replace(voted, last.max(*voted)) + 1,
            None => *self.cameras.entry(camera.into()).or_insert(last),
        };
        let length = self.slots.len().max((last - self.next + 1) as usize);
        self.slots.resize(length, Slot::default());
        for slot in first.max(self.next)..=last {
            self.slots[(slot - self.next) as usize].add(reading);
        }
        // The newest slot stays open, for a camera that is about to join.
        while self.slots.len() > WAIT as usize
            || (self.slots.len() > 1 && self.slots[0].cameras >= self.cameras.len())
        {
            self.decide();
        }
        Ok(())
    }

    /// The slot of a reading whose camera's clock shows `own`, unless it is not to be heard.
    fn place(&mut self, camera: &str, own: i64) -> Option<i64> {
        let slot = own + self.clocks.offset(camera);
        let is_near = self.cameras.is_empty() || (slot - self.next).abs() <= REACH;
        let others = self.cameras.len() - usize::from(self.cameras.contains_key(camera));
        self.strays = if is_near { 0 } else { self.strays + 1 };
        // One wrong clock must not drag the others along, but if none of them is heard, time has jumped.
        if self.strays > WAIT as usize * others {
            self.flush();
            return Some(own);
        }
        let newest = self.next + self.slots.len().saturating_sub(1) as i64;
        match is_near {
            true => Some(slot),
            // One that is behind may be showing the past, and would repeat its actions.
            false => (slot > newest && self.clocks.stray(camera, own, newest)).then_some(newest),
        }
    }

    /// Stops waiting for a camera. When the last one leaves, an open action is closed.
    pub fn leave(&mut self, camera: &str) {
        self.clocks.forget(camera);
        if self.cameras.remove(camera).is_some() && self.cameras.is_empty() {
            self.flush();
        }
    }

    /// Decides all that is waiting, closes an open action and forgets the cameras.
    pub fn flush(&mut self) {
        while !self.slots.is_empty() {
            self.decide();
        }
        self.cameras.clear();
        (self.clocks, self.strays) = Default::default();
        self.segmenter.finish();
        self.outlasting = None;
        self.score(Slot::default());
    }

    /// Takes the events so far.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.segmenter.events.drain(..)
    }

    /// A score for each action, and last for `none`. They sum to 1.
    pub fn scores(&self) -> &[f32] {
        &self.scores
    }

    /// The action that has begun and not yet ended.
    pub fn current(&self) -> Option<&str> {
        self.segmenter.current()
    }

    fn check(&self, camera: &str, reading: &Reading) -> Result<()> {
        let is_full = self.cameras.len() == Self::MAX_CAMERAS && !self.cameras.contains_key(camera);
        let fault = reading
            .fault(self.actions.len())
            .or(is_full.then_some("is one more than the 10,000 that can be fused"));
        fault.map_or(Ok(()), |fault| {
            Err(Error::Setting(format!("camera \"{camera}\" {fault}")))
        })
    }

    fn decide(&mut self) {
        let mut slot = self.slots.pop_front().unwrap_or_default();
        let (moving, counts) = (slot.moving, std::mem::take(&mut slot.counts));
        self.score(slot);
        let (before, (count, _)) = (self.segmenter.open_action(), self.segmenter.repetitions());
        (self.segmenter).tick(self.next as f64 / RATE, &self.scores, moving);
        if let Some(ended) = before.filter(|_| self.current().is_none()) {
            self.outlasting = Some((ended, self.earlier(ended) + count));
        }
        self.count(&counts);
        self.next += 1;
        self.cameras.retain(|_, voted| self.next - *voted <= REACH);
    }

    /// The repetitions in the cameras' counts of this action that belong to an earlier one here.
    fn earlier(&self, action: usize) -> u32 {
        let same = self.outlasting.filter(|&(ended, _)| ended == action);
        same.map_or(0, |(_, count)| count)
    }

    /// By the middle count of the cameras that have recognised the same action.
    fn count(&mut self, counts: &[(Option<usize>, f32)]) {
        let of = |action| {
            let same = counts
                .iter()
                .filter(move |count| count.0.is_none_or(|own| own == action));
            same.map(|count| count.1)
        };
        self.outlasting =
            (self.outlasting).filter(|&(ended, count)| of(ended).any(|done| done >= count as f32));
        let Some(open) = self.segmenter.open_action() else {
            return;
        };
        if let Some(done) = quantile(&mut Vec::from_iter(of(open)), 0.5) {
            let most = self.segmenter.repetitions().0 as f32 + GREATEST_RISE;
            (self.segmenter).count_to(clamp(done - self.earlier(open) as f32, 0.0, most));
        }
    }

    fn score(&mut self, slot: Slot) {
        let Some(scores) = slot.votes.tally(self.options.shift()) else {
            self.scores.fill(0.0);
            self.scores[self.actions.len()] = 1.0;
            return;
        };
        self.scores = scores;
        self.options.restrict(&self.actions, &mut self.scores);
    }
}

impl Slot {
    fn add(&mut self, reading: &Reading) {
        self.cameras += 1;
        self.moving |= reading.moving;
        let done = reading.count as f32 + reading.progress;
        self.counts
            .extend((done > 0.0).then_some((reading.action, done)));
        if reading.moving || reading.scores.last() < Some(&1.0) {
            self.votes.add(&reading.scores, &reading.ignored);
        }
    }
}
