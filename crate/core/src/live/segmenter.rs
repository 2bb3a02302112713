//! Decides from a stream of scores when an action begins, is repeated and ends.

use std::sync::Arc;

use nalgebra::clamp;

use super::Event;
use crate::matrix::argmax;

/// A score of the whole window begins its action after this many seconds above a half.
const CONFIRMATION: f64 = 0.16;
/// A score of the present does so when its log-odds, summed over those seconds, come to this.
/// So a sure action fires at once, and a doubtful one must last.
const EVIDENCE: f64 = 0.26;
/// It needs this many times as much to interrupt another action, which it is often a part of.
const INTERRUPTION: f64 = 5.0;
const GREATEST_LOG_ODDS: f64 = 4.0;
/// A tick counts for the time since the last one, but for no more seconds than this.
const LONGEST_TICK: f64 = 0.07;
/// It goes on at this score or more, so that a wavering score makes no flicker.
const HOLDING_SCORE: f32 = 0.1;
/// A window's score outlasts its action, which therefore ends after this many seconds of stillness,
const REST: f64 = 1.17;
/// or of a lower score, which a slow repetition can have between its strokes,
const LOW_SCORE_TIMEOUT: f64 = 1.77;
/// or of a lower score if another action leads.
const HANDOVER: f64 = 0.77;
/// A score of the present may stay low for its action's pause, but stillness must not pass this.
const LONGEST_REST: f64 = 1.7;
/// Stillness of this many seconds separates one movement from the next.
const PAUSE: f64 = 0.57;
/// In this part of a repetition, as at the bottom of a squat, an action may pause for twice as long.
const MIDWAY: std::ops::Range<f32> = 0.35..0.75;
/// A score lags behind a change of action by about this many seconds.
const LAG: f64 = 0.5;

/// What one tick did to the open action.
#[derive(Clone, Copy, PartialEq)]
pub enum Transition {
    Nothing,
    /// With how many seconds ago its movement began.
    Began(f64),
    /// The movement up to this tick belongs to it.
    Continued,
    /// Its movement stopped.
    Stopped,
    /// Other movement took over, this many seconds ago.
    Replaced(f64),
}

struct Open {
    action: usize,
    start: f64,
    end: f64,
    best_score: f32,
    last_likely: f64,
    /// The repetitions that have been announced, and those that seem done.
    count: u32,
    progress: f32,
    counted_at: f64,
}

/// The action that is more likely than not.
#[derive(Clone, Copy)]
struct Leader {
    action: usize,
    since: f64,
    evidence: f64,
}

pub struct Segmenter {
    actions: Arc<[String]>,
    /// For each action, the seconds of a low score that end it, if its score is of the present.
    pub pauses: Vec<Option<f32>>,
    /// How far back, in seconds, a score looks.
    pub memory: f64,
    now: f64,
    /// When the present movement began, and when anything last moved.
    movement: (f64, f64),
    leader: Option<Leader>,
    open: Option<Open>,
    pub events: Vec<Event>,
}

impl Segmenter {
    pub fn new(actions: Arc<[String]>, pauses: Vec<Option<f32>>, memory: f32) -> Self {
        Self {
            actions,
            pauses,
            memory: memory.into(),
            now: 0.0,
            movement: (f64::MIN, f64::MIN),
            leader: None,
            open: None,
            events: Vec::new(),
        }
    }

    pub fn current(&self) -> Option<&str> {
        Some(&self.actions[self.open_action()?])
    }

    /// The place of the current action.
    pub fn open_action(&self) -> Option<usize> {
        Some(self.open.as_ref()?.action)
    }

    /// The current action's repetitions so far, and the share of the next that is done.
    pub fn repetitions(&self) -> (u32, f32) {
        let of = |open: &Open| (open.count, (open.progress - open.count as f32).max(0.0));
        self.open.as_ref().map_or((0, 0.0), of)
    }

    /// The seconds since the current action began.
    pub fn lasted(&self) -> f32 {
        self.open
            .as_ref()
            .map_or(0.0, |open| (self.now - open.start) as f32)
    }

    pub fn tick(&mut self, now: f64, scores: &[f32], moving: bool) -> Transition {
        let best = argmax(&scores[..self.actions.len()]);
        let confirmed = self.follow_leader(now, best, scores[best]);
        self.now = now;
        if moving {
            let paused = now - self.movement.1 > PAUSE;
            self.movement = (if paused { now } else { self.movement.0 }, now);
        }
        let still_for = now - self.movement.1;
        let Some(open) = &mut self.open else {
            return match confirmed && still_for < PAUSE {
                true => self.begin(best, scores[best]),
                false => Transition::Nothing,
            };
        };
        let score = scores[open.action];
        open.best_score = open.best_score.max(score);
        if score >= HOLDING_SCORE {
            open.last_likely = now;
            if moving {
                open.end = now;
                return Transition::Continued;
            }
        }
        let patience = 1.0 + f64::from(MIDWAY.contains(&(open.progress - open.count as f32)));
        let pause = self.pauses[open.action].map(|pause| patience * f64::from(pause));
        // The next action must not wait, or a short one would be over.
        let is_interrupted = confirmed && (pause.is_some() || self.pauses[best].is_some());
        let timeout = pause.unwrap_or(self.leader.map_or(LOW_SCORE_TIMEOUT, |_| HANDOVER));
        let low_for = now - open.last_likely;
        let rest = pause.map_or(REST, |pause| clamp(pause, REST, patience * LONGEST_REST));
        let transition = if still_for > rest {
            Transition::Stopped
        } else if low_for > timeout || (is_interrupted && low_for > 0.0) {
            Transition::Replaced(low_for)
        } else {
            return Transition::Nothing;
        };
        if let Some(leader) = self.leader.filter(|_| is_interrupted) {
            // It ended with its last repetition, unless it had got well into another.
            let is_whole = open.count > 0 && open.progress - (open.count as f32) < MIDWAY.start;
            let changed = if is_whole {
                open.counted_at
            } else {
                leader.since - LAG
            };
            open.end = open.end.min(changed).max(open.start);
        } else if pause.is_none() {
            // A window's score is still of the old action.
            self.leader = None;
        }
        self.close();
        transition
    }

    /// Takes how many repetitions of the current action seem done. None is ever taken back.
    pub fn count_to(&mut self, progress: f32) {
        let Some(open) = &mut self.open else { return };
        open.progress = progress;
        // The last of a repetition is often too slow to be seen.
        match self.now > self.movement.1 + LONGEST_TICK {
            true => self.announce(rounded(progress)),
            false => self.announce(progress as u32),
        }
    }

    /// Ends the video.
    pub fn finish(&mut self) {
        self.close();
        (self.movement, self.leader) = ((f64::MIN, f64::MIN), None);
    }

    /// Returns whether the action has led for long enough to begin.
    fn follow_leader(&mut self, now: f64, action: usize, score: f32) -> bool {
        let before = self.leader.take().filter(|leader| leader.action == action);
        if score < 0.5 || self.open_action() == Some(action) {
            return false;
        }
        let leader = self.leader.insert(before.unwrap_or(Leader {
            action,
            since: now,
            evidence: 0.0,
        }));
        let log_odds = f64::from(libm::logf(score / (1.0 - score).max(1e-6)));
        leader.evidence +=
            log_odds.min(GREATEST_LOG_ODDS) * (now - self.now).clamp(0.0, LONGEST_TICK);
        let needed = self.open.as_ref().map_or(1.0, |_| INTERRUPTION);
        match self.pauses[action] {
            Some(_) => leader.evidence >= needed * EVIDENCE,
            None => now - leader.since > CONFIRMATION,
        }
    }

    fn begin(&mut self, action: usize, score: f32) -> Transition {
        let (start, at) = (self.movement.0.max(self.now - self.memory), self.now);
        self.open = Some(Open {
            action,
            start,
            end: self.movement.1.max(start),
            best_score: score,
            last_likely: at,
            count: 0,
            progress: 0.0,
            counted_at: at,
        });
        self.events.push(Event::Action {
            label: self.actions[action].clone(),
            score,
            start,
            at,
        });
        Transition::Began(at - start)
    }

    /// Gives each repetition up to this one its event.
    fn announce(&mut self, count: u32) {
        let Some(open) = &mut self.open else { return };
        while open.count < count {
            (open.count, open.counted_at) = (open.count + 1, self.now);
            self.events.push(Event::Repetition {
                label: self.actions[open.action].clone(),
                at: self.now,
                count: open.count,
            });
        }
    }

    fn close(&mut self) {
        let progress = self.open.as_ref().map_or(0.0, |open| open.progress);
        self.announce(rounded(progress).max(1));
        let Some(open) = self.open.take() else { return };
        // The next action cannot have begun before this one ended.
        self.movement.0 = self.movement.0.max(open.end);
        self.events.push(Event::ActionEnd {
            label: self.actions[open.action].clone(),
            score: open.best_score,
            start: open.start,
            at: self.now,
            end: open.end,
            count: open.count,
        });
    }
}

/// The repetitions of a movement that has stopped. One that is past its middle part counts.
fn rounded(progress: f32) -> u32 {
    (progress + 1.0 - MIDWAY.end) as u32
}
