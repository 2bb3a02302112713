//! Decides from a stream of scores when an action begins and ends.

use std::sync::Arc;

use super::Event;
use crate::matrix::argmax;

/// A score of the whole window begins its action after this many seconds above a half.
const CONFIRMATION: f64 = 0.16;
/// A score of the present does so when its log-odds, summed over those seconds, come to this.
/// So a sure action fires within two ticks, and a doubtful one must last.
const EVIDENCE: f64 = 0.52;
/// It needs this many times as much to interrupt another action, which it is often a part of.
const INTERRUPTION: f64 = 2.0;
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
/// Stillness of this many seconds separates one movement from the next.
const PAUSE: f64 = 0.57;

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
    memory: f64,
    now: f64,
    /// When the present movement began, and when anything last moved.
    movement: (f64, f64),
    leader: Option<Leader>,
    open: Option<Open>,
    pub events: Vec<Event>,
}

impl Segmenter {
    pub fn new(actions: Arc<[String]>, memory: f32) -> Self {
        Self {
            pauses: vec![None; actions.len()],
            actions,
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

    /// `count` is how many times the open action has been done so far.
    pub fn tick(&mut self, now: f64, scores: &[f32], moving: bool, count: u32) -> Transition {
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
        let low_for = now - open.last_likely;
        let pause = self.pauses[open.action].map(f64::from);
        let timeout = match pause {
            // The next action must not wait, or a short one would be over.
            _ if confirmed && pause.or(self.pauses[best].map(f64::from)).is_some() => 0.0,
            Some(pause) => pause,
            None if self.leader.is_some() => HANDOVER,
            None => LOW_SCORE_TIMEOUT,
        };
        let transition = if still_for > REST.max(pause.unwrap_or(0.0)) {
            Transition::Stopped
        } else if low_for > timeout {
            Transition::Replaced(low_for)
        } else {
            return Transition::Nothing;
        };
        // The evidence for a score of the present still stands. A window's is of the old action.
        let leader = self.leader.filter(|_| timeout == 0.0 || pause.is_some());
        self.close(count);
        self.leader = leader;
        transition
    }

    /// Returns whether the action has led for long enough to begin.
    fn follow_leader(&mut self, now: f64, action: usize, score: f32) -> bool {
        let before = self.leader.take().filter(|leader| leader.action == action);
        if score < 0.5 {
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
        let needed = if self.open.is_some() {
            INTERRUPTION
        } else {
            1.0
        };
        match self.pauses[action] {
            Some(_) => leader.evidence >= needed * EVIDENCE,
            None => now - leader.since > CONFIRMATION,
        }
    }

    /// Ends the video.
    pub fn finish(&mut self, count: u32) {
        self.close(count);
        self.movement = (f64::MIN, f64::MIN);
    }

    fn begin(&mut self, action: usize, score: f32) -> Transition {
        let (start, at) = (self.movement.0.max(self.now - self.memory), self.now);
        self.open = Some(Open {
            action,
            start,
            end: self.movement.1.max(start),
            best_score: score,
            last_likely: at,
        });
        self.events.push(Event::Action {
            label: self.actions[action].clone(),
            score,
            start,
            at,
        });
        Transition::Began(at - start)
    }

    fn close(&mut self, count: u32) {
        let Some(open) = self.open.take() else { return };
        // The next action cannot have begun before this one ended.
        self.movement.0 = self.movement.0.max(open.end);
        self.leader = None;
        self.events.push(Event::ActionEnd {
            label: self.actions[open.action].clone(),
            score: open.best_score,
            start: open.start,
            at: self.now,
            end: open.end,
            count: count.max(1),
        });
    }
}
