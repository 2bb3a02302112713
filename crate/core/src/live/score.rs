//! Scores a model's events against what clips are known to show.

use serde::Serialize;

use super::Event;
use crate::label::NONE;

/// The tally of clips that were streamed as live video.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LiveScore {
    /// All clips, those of `none` included.
    pub clips: usize,
    /// Clips of an action in which it fired and no other did.
    pub hits: usize,
    /// The other clips of an action.
    pub misses: usize,
    /// Actions that fired in a clip that does not show them.
    pub false_events: usize,
    /// The length of all clips.
    pub seconds: f64,
    #[serde(skip)]
    delays: Vec<f64>,
}

impl LiveScore {
    /// Counts a clip of this label and length, whose events are timed from its first frame.
    /// Returns whether they were right.
    pub fn add(&mut self, label: &str, seconds: f64, events: &[Event]) -> bool {
        let fired = events.iter().filter_map(|event| match event {
            Event::Action { label, at, .. } => Some((label, *at)),
            _ => None,
        });
        let (right, wrong): (Vec<_>, Vec<_>) = fired.partition(|(fired, _)| *fired == label);
        self.clips += 1;
        self.seconds += seconds;
        self.false_events += wrong.len();
        if label == NONE {
            return wrong.is_empty();
        }
        let delay = right
            .first()
            .filter(|_| wrong.is_empty())
            .map(|(_, at)| *at);
        self.delays.extend(delay);
        *(if delay.is_some() {
            &mut self.hits
        } else {
            &mut self.misses
        }) += 1;
        delay.is_some()
    }

    /// The share of hits among clips of an action.
    pub fn recall(&self) -> Option<f64> {
        let clips = self.hits + self.misses;
        (clips > 0).then(|| self.hits as f64 / clips as f64)
    }

    /// The median time from a hit's first frame to its event.
    pub fn median_delay(&self) -> Option<f64> {
        let mut delays = self.delays.clone();
        delays.sort_by(f64::total_cmp);
        Some((delays.get(delays.len() / 2)? + delays[(delays.len() - 1) / 2]) / 2.0)
    }

    /// False events for each minute of all clips.
    pub fn false_events_per_minute(&self) -> f64 {
        if self.seconds > 0.0 {
            60.0 * self.false_events as f64 / self.seconds
        } else {
            0.0
        }
    }
}
