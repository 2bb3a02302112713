//! Decides from a stream of scores when an action begins and ends.

use std::sync::Arc;

use super::Event;
use crate::matrix::argmax;

/// An action begins when it has been more likely than not for this many seconds.
const CONFIRMATION: f64 = 0.16;
/// It goes on at this score or more.
const HOLDING_SCORE: f32 = 0.1;
/// It ends after this many seconds of stillness,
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

pub struct Segmenter {
    actions: Arc<[String]>,
    /// How far back, in seconds, a score looks.
    memory: f64,
    now: f64,
    /// When the present movement began, and when anything last moved.
    movement: (f64, f64),
    /// The action that is more likely than not, and since when.
    leader: Option<(usize, f64)>,
    open: Option<Open>,
    pub events: Vec<Event>,
}

impl Segmenter {
    pub fn new(actions: Arc<[String]>, memory: f32) -> Self {
        Self {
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
        Some(&self.actions[self.open.as_ref()?.action])
    }

    /// `count` is how many times the open action has been done so far.
    pub fn tick(&mut self, now: f64, scores: &[f32], moving: bool, count: u32) -> Transition {
        self.now = now;
        if moving {
            let paused = now - self.movement.1 > PAUSE;
            self.movement = (if paused { now } else { self.movement.0 }, now);
        }
        let still_for = now - self.movement.1;
        let best = argmax(&scores[..self.actions.len()]);
        let since = self.leader.filter(|leader| leader.0 == best);
        let since = since.map_or(now, |leader| leader.1);
        self.leader = (scores[best] >= 0.5).then_some((best, since));

        let Some(open) = &mut self.open else {
            let confirmed = self.leader.is_some() && now - since > CONFIRMATION;
            return match confirmed && still_for < PAUSE {
                true => self.begin(best, scores[best]),
                false => Transition::Nothing,
            };
        };
        let score = scores[open.action];
        open.best_score = open.best_score.max(score);
        // It takes far less to go on than to begin, so that a wavering score makes no flicker.
        if score >= HOLDING_SCORE {
            open.last_likely = now;
            if moving {
                open.end = now;
                return Transition::Continued;
            }
        }
        let low_for = now - open.last_likely;
        let timeout = if self.leader.is_some() {
            HANDOVER
        } else {
            LOW_SCORE_TIMEOUT
        };
        let turn = if still_for > REST {
            Transition::Stopped
        } else if low_for > timeout {
            Transition::Replaced(low_for)
        } else {
            return Transition::Nothing;
        };
        self.close(count);
        turn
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
