//! Joins the scores of several cameras that watch one scene into one stream of events.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::segmenter::Segmenter;
use super::{Event, Options};
use crate::classifier::softmax;
use crate::error::{Error, Result};
use crate::matrix::{argmax, quantile};
use crate::sampling::LATEST_TIME;
use crate::settings::Settings;

/// Time is cut into this many slots a second.
const RATE: f64 = 15.0;
/// How many slots a decision waits for a late camera.
const WAIT: i64 = 5;
/// A camera that is further than this many slots from the others is not listened to.
const REACH: i64 = 22;
/// No one camera can rule an action out beyond this.
const LEAST_SCORE: f32 = 1e-4;
const MOST_REPETITIONS: u32 = 1_000_000;
/// The repetitions that one slot may add, since each is an event.
const GREATEST_RISE: f32 = 8.0;

/// What one camera makes of one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The time, in seconds.
    pub at: f64,
    /// One for each action, and last for `none`.
    pub scores: Vec<f32>,
    /// Whether anything moves.
    pub moving: bool,
    /// The place of the action that this camera has recognised, if it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<usize>,
    /// That action's repetitions so far.
    pub count: u32,
    /// The share of the next one that is done, from 0 to 1.
    #[serde(default)]
    pub progress: f32,
    /// If the model says so, the seconds that the action with the best score may pause for and
    /// still be one action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause: Option<f32>,
}

/// The votes on one moment.
#[derive(Clone, Default)]
struct Slot {
    cameras: usize,
    /// Of the cameras that see movement.
    votes: Vec<f32>,
    voters: u16,
    moving: bool,
    /// Each camera's action, and its repetitions.
    counts: Vec<(Option<usize>, f32)>,
}

/// Turns the [`Reading`]s of cameras that share a clock into events.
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
            scores: vec![0.0; actions.len() + 1],
            outlasting: None,
            segmenter: Segmenter::new(
                actions.into(),
                vec![None; actions.len()],
                Settings::default().window,
            ),
        };
        fusion.flush();
        Ok(fusion)
    }

    /// The scores that several cameras' scores for one moment or clip come to: their geometric
    /// mean, scaled to sum to 1.
    pub fn combine(scores: &[&[f32]]) -> Vec<f32> {
        let mut votes = Vec::new();
        scores.iter().for_each(|scores| vote(&mut votes, scores));
        tally(&mut votes, scores.len() as f32, 0.0);
        votes
    }

    /// Takes a camera's next reading. A camera joins with its first.
    pub fn push(&mut self, camera: &str, reading: &Reading) -> Result<()> {
        self.check(camera, reading)?;
        self.segmenter.pauses[argmax(&reading.scores[..self.actions.len()])] = reading.pause;
        let slot = libm::round(reading.at * RATE) as i64;
        if !self.cameras.is_empty() && (slot - self.next).abs() > REACH {
            // One wrong clock must not drag the others along, but if all have jumped, time has.
            self.strays += 1;
            if self.strays <= WAIT as usize * (self.cameras.len() - 1) {
                return Ok(());
            }
            self.flush();
        }
        self.strays = 0;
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

    /// Stops waiting for a camera. When the last one leaves, an open action is closed.
    pub fn leave(&mut self, camera: &str) {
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
        let is_score = |score: &f32| (0.0..=1.001).contains(score);
        let fault = if reading.scores.len() != self.scores.len() {
            "has another number of scores; give every camera a model with the same actions"
        } else if !reading.scores.iter().all(is_score) {
            "has a score that is not from 0 to 1"
        } else if reading.count > MOST_REPETITIONS || !(0.0..=1.0).contains(&reading.progress) {
            "has a count over a million, or a progress that is not from 0 to 1"
        } else if !(-LATEST_TIME..LATEST_TIME).contains(&reading.at) {
            "has a time that is not finite"
        } else if reading
            .pause
            .is_some_and(|pause| !(0.0..=60.0).contains(&pause))
        {
            "has a pause that is not from 0 to 60 seconds"
        } else if self.cameras.len() == Self::MAX_CAMERAS && !self.cameras.contains_key(camera) {
            "is one more than the 10,000 that can be fused"
        } else {
            return Ok(());
        };
        Err(Error::Setting(format!("camera \"{camera}\" {fault}")))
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
            (self.segmenter).count_to((done - self.earlier(open) as f32).clamp(0.0, most));
        }
    }

    fn score(&mut self, mut slot: Slot) {
        if slot.voters == 0 {
            self.scores.fill(0.0);
            self.scores[self.actions.len()] = 1.0;
            return;
        }
        tally(&mut slot.votes, slot.voters.into(), self.options.shift());
        self.scores = slot.votes;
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
            vote(&mut self.votes, &reading.scores);
            self.voters += 1;
        }
    }
}

fn vote(votes: &mut Vec<f32>, scores: &[f32]) {
    votes.resize(scores.len(), 0.0);
    for (vote, score) in votes.iter_mut().zip(scores) {
        *vote += libm::logf(score.max(LEAST_SCORE));
    }
}

/// `shift` is taken off the last score's log-odds.
fn tally(votes: &mut [f32], voters: f32, shift: f32) {
    crate::matrix::scale(votes, 1.0 / voters);
    if let Some(none) = votes.last_mut() {
        *none -= shift;
    }
    softmax(votes);
}
