//! The hub's account of actions. It hears of each in up to two ways, from the fusion and from each
//! node that saw it, with gaps in both, and reports it once.

use std::collections::VecDeque;

use kinelet::Event;

use super::journal::CAPACITY;
use super::messages::Finished;

/// An event, and whether it comes too late to act on.
#[derive(Debug, PartialEq)]
pub struct Report {
    pub event: Event,
    pub is_late: bool,
}

pub struct Ledger {
    open: Option<Open>,
    finished: VecDeque<Finished>,
    /// The last action that a node's word ended.
    vouched: Option<Finished>,
    reports: Vec<Report>,
}

struct Open {
    label: String,
    start: f64,
    /// Of the last repetition that was reported.
    count: u32,
    /// Its end as far as we know, if the scores broke off.
    cut: Option<Finished>,
}

impl Ledger {
    /// Goes on from the actions that an earlier run reported.
    pub fn new(finished: impl Iterator<Item = Finished>) -> Self {
        Self {
            open: None,
            finished: finished.collect(),
            vouched: None,
            reports: Vec::new(),
        }
    }

    pub fn reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// Takes an event of the fusion. `is_cut` if it ended for want of scores.
    pub fn fused(&mut self, event: Event, is_cut: bool) {
        if let Event::Action { label, start, .. } = &event {
            if let Some(open) = self.open.as_mut().filter(|open| open.label == *label) {
                open.cut = None;
                return;
            }
            self.give_up();
            let is_same = |ended: &Finished| ended.label == *label && *start < ended.at;
            let is_told = |ended: &Finished| {
                ended.label == *label && *start < ended.start.midpoint(ended.end)
            };
            // Slower cameras may still show the action that one has ended.
            if !self.vouched.as_ref().is_some_and(is_same)
                && !self.finished.back().is_some_and(is_told)
            {
                self.open = Some(Open {
                    label: label.clone(),
                    start: *start,
                    count: 0,
                    cut: None,
                });
                self.reports.push(Report {
                    event,
                    is_late: false,
                });
            }
        } else if let Event::Repetition { count, at, .. } = event {
            // A cut rounds the count up, though the action goes on.
            self.count_to(if is_cut { 0 } else { count }, at);
        } else if let (Some(open), Some(end)) = (&mut self.open, Finished::of(&event)) {
            if is_cut {
                open.cut = Some(end);
            } else {
                self.close(end);
            }
        }
    }

    /// Ends the action whose scores broke off, if the node's finished `action` is that one.
    pub fn settle(&mut self, action: &Finished) {
        let cut = self.open.as_ref().and_then(|open| open.cut.as_ref());
        if cut.is_some_and(|cut| {
            cut.label == action.label && action.start <= cut.at && action.end >= cut.start
        }) {
            self.vouched = Some(action.clone());
            self.close(action.clone());
        }
    }

    /// Ends the action whose scores broke off where it was last seen.
    pub fn give_up(&mut self) {
        if let Some(end) = self.open.as_mut().and_then(|open| open.cut.take()) {
            self.close(end);
        }
    }

    /// Takes actions that nodes saw while the fusion could not hear them. Where several saw the
    /// same moment, the surest counts.
    pub fn missed(&mut self, mut actions: Vec<Finished>) {
        actions.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut accepted = Vec::new();
        for action in actions {
            let open = self.open.iter().map(|open| {
                let end = open.cut.as_ref().map_or(f64::INFINITY, |cut| cut.end);
                (&open.label, open.start, end)
            });
            let known = self.finished.iter().chain(&accepted);
            let mut spans = known
                .map(|known| (&known.label, known.start, known.end))
                .chain(open);
            if !spans.any(|(label, start, end)| repeats(&action, label, start, end)) {
                accepted.push(action);
            }
        }
        accepted.sort_by(|a, b| a.start.total_cmp(&b.start));
        for action in accepted {
            let Finished {
                score, start, at, ..
            } = action;
            let label = action.label.clone();
            let events = [
                Event::Action {
                    label,
                    score,
                    start,
                    at,
                },
                Event::Repetition {
                    label: action.label.clone(),
                    at,
                    count: action.count,
                },
                action.event(),
            ];
            (self.reports).extend(events.map(|event| Report {
                event,
                is_late: true,
            }));
            self.remember(action);
        }
    }

    /// Reports a repetition of the open action, unless a fusion that began again is catching up.
    fn count_to(&mut self, count: u32, at: f64) {
        if let Some(open) = self.open.as_mut().filter(|open| count > open.count) {
            open.count = count;
            let label = open.label.clone();
            let event = Event::Repetition { label, at, count };
            self.reports.push(Report {
                event,
                is_late: false,
            });
        }
    }

    fn close(&mut self, mut action: Finished) {
        self.count_to(action.count, action.at);
        if let Some(open) = self.open.take() {
            (action.start, action.count) = (open.start, open.count);
            self.reports.push(Report {
                event: action.event(),
                is_late: false,
            });
            self.remember(action);
        }
    }

    fn remember(&mut self, action: Finished) {
        self.finished.push_back(action);
        // A node may still bring any of its own last CAPACITY, among which others have come.
        if self.finished.len() > 4 * CAPACITY {
            self.finished.pop_front();
        }
    }
}

/// Whether `action` is another sight of the action from `start` to `end`, perhaps misnamed.
fn repeats(action: &Finished, label: &str, start: f64, end: f64) -> bool {
    let (shared, own) = (
        action.end.min(end) - action.start.max(start),
        action.end - action.start,
    );
    2.0 * shared
        >= if action.label == label {
            own.min(end - start)
        } else {
            own
        }
}
