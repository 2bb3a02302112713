//! What the stranger protocol counts, over all its clips.

use std::collections::{BTreeMap, BTreeSet};

use kinelet::learn::LiveScore;
use kinelet::{Event, NONE};

use crate::footage::Footage;
use crate::table::mean;

/// Stands for the label of movements that no model has met.
pub const UNFAMILIAR: &str = "unfamiliar";

#[derive(Default)]
pub struct Tally {
    /// By label and source.
    scores: BTreeMap<(&'static str, &'static str), LiveScore>,
    /// Of the clips of all actions.
    pub pooled: LiveScore,
    /// For each unfamiliar movement, whether each clip fired.
    pub unfamiliar: BTreeMap<String, Vec<bool>>,
    /// Swipes in which the opposite one fired.
    pub opposite_swipes: usize,
}

impl Tally {
    pub fn add(&mut self, label: &'static str, footage: &Footage, seconds: f64, events: &[Event]) {
        if label == UNFAMILIAR {
            let clips = self
                .unfamiliar
                .entry(footage.clip.label.clone())
                .or_default();
            return clips.push(!events.is_empty());
        }
        if label != NONE {
            self.pooled.add(label, seconds, events);
        }
        let is_opposite =
            |event: &Event| event.label().starts_with("swipe") && event.label() != label;
        self.opposite_swipes +=
            usize::from(label.starts_with("swipe") && events.iter().any(is_opposite));
        (self.scores.entry((label, footage.set)).or_default()).add(label, seconds, events);
    }

    pub fn actions(&self) -> BTreeSet<&'static str> {
        self.scores
            .keys()
            .map(|key| key.0)
            .filter(|&label| label != NONE)
            .collect()
    }

    pub fn sources(&self, label: &str) -> impl Iterator<Item = (&str, &LiveScore)> {
        let scores = self.scores.iter().filter(move |(key, _)| key.0 == label);
        scores.map(|(key, score)| (key.1, score))
    }

    pub fn by_source(&self, action: &str) -> String {
        let share =
            |(source, score): (_, &LiveScore)| format!("{source} {}/{}", score.hits, score.clips);
        Vec::from_iter(self.sources(action).map(share)).join(", ")
    }

    pub fn recall(&self, action: &str) -> f64 {
        mean(self.sources(action).filter_map(|(_, score)| score.recall()))
    }

    pub fn mean_recall(&self) -> f64 {
        mean(self.actions().into_iter().map(|action| self.recall(action)))
    }

    pub fn share_right(&self) -> f64 {
        self.pooled.recall().unwrap_or(f64::NAN)
    }

    pub fn delay(&self) -> f64 {
        self.pooled.median_delay().unwrap_or(f64::NAN)
    }

    pub fn false_events(&self) -> usize {
        self.sources(NONE)
            .map(|(_, score)| score.false_events)
            .sum()
    }

    pub fn unfamiliar_share(&self) -> f64 {
        mean(self.unfamiliar.values().flatten().copied())
    }
}
