//! The figures of an evaluation, which the text, the JSON and the page all show.

use std::collections::{BTreeMap, BTreeSet};

use kinelet::NONE;
use kinelet::learn::LiveScore;
use serde::Serialize;
use serde_json::{Value, json};

use super::{ClipScores, CrossValidation};
use crate::data::Clip;

/// An evaluation's results. It prints as text, and converts to JSON and HTML.
pub struct Scorecard {
    pub method: String,
    pub outcomes: Vec<Outcome>,
    /// How many clips were passed over, for each label that the model lacks.
    pub unknown_labels: BTreeMap<String, usize>,
    pub live: Option<LiveScore>,
}

pub struct Outcome {
    pub clip: Clip,
    pub verdict: ClipScores,
    pub streamed: Option<Streamed>,
}

/// What happened when a clip was played as live video.
#[derive(Serialize)]
pub struct Streamed {
    pub right: bool,
    pub fired: Vec<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub right: usize,
    pub clips: usize,
}

/// `counts[truth][predicted]`, both in the order of `labels`.
#[derive(Serialize)]
pub struct Confusion<'a> {
    pub labels: Vec<&'a str>,
    pub counts: Vec<Vec<usize>>,
}

impl Outcome {
    pub fn is_right(&self) -> bool {
        self.verdict.label == self.clip.label
    }
}

impl Tally {
    pub fn share(self) -> f64 {
        self.right as f64 / self.clips as f64
    }

    pub fn percent(self) -> String {
        format!("{:.1}%", 100.0 * self.share())
    }
}

impl Scorecard {
    pub(super) fn new(method: &str) -> Self {
        Self {
            method: method.into(),
            outcomes: Vec::new(),
            unknown_labels: BTreeMap::new(),
            live: None,
        }
    }

    pub fn of_cross_validation(clips: &[Clip], result: CrossValidation) -> Self {
        let mut card = Self::new(&result.method);
        for (clip, verdict) in clips.iter().zip(result.verdicts) {
            card.add(clip.clone(), verdict, None);
        }
        card
    }

    pub(super) fn add(&mut self, clip: Clip, verdict: ClipScores, streamed: Option<Streamed>) {
        self.outcomes.push(Outcome {
            clip,
            verdict,
            streamed,
        });
    }

    /// A whole clip is always given the best action, so only clips of actions count for accuracy.
    pub fn actions(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes
            .iter()
            .filter(|outcome| outcome.clip.label != NONE)
    }

    /// Nothing if no clip shows an action.
    pub fn accuracy(&self) -> Option<Tally> {
        self.recall_by(|_| Some("")).into_values().next()
    }

    pub fn recall_by_class(&self) -> BTreeMap<&str, Tally> {
        self.recall_by(|clip| Some(&clip.label))
    }

    pub fn recall_by_subject(&self) -> BTreeMap<&str, Tally> {
        self.recall_by(|clip| clip.subject.as_deref())
    }

    fn recall_by(&self, key: impl Fn(&Clip) -> Option<&str>) -> BTreeMap<&str, Tally> {
        let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
        for (key, outcome) in self
            .actions()
            .filter_map(|outcome| Some((key(&outcome.clip)?, outcome)))
        {
            let tally = tallies.entry(key).or_default();
            tally.clips += 1;
            tally.right += usize::from(outcome.is_right());
        }
        tallies
    }

    /// The clips' own labels come first, then any that were only predicted.
    pub fn confusion(&self) -> Confusion<'_> {
        let shown: BTreeSet<_> = self
            .actions()
            .map(|outcome| outcome.clip.label.as_str())
            .collect();
        let predicted: BTreeSet<_> = self
            .actions()
            .map(|outcome| outcome.verdict.label.as_str())
            .collect();
        let labels: Vec<_> = shown
            .iter()
            .chain(predicted.difference(&shown))
            .copied()
            .collect();
        let places: BTreeMap<_, _> = labels.iter().copied().zip(0..).collect();
        let mut counts = vec![vec![0; labels.len()]; shown.len()];
        for Outcome { clip, verdict, .. } in self.actions() {
            let (truth, predicted): (usize, usize) =
                (places[clip.label.as_str()], places[verdict.label.as_str()]);
            counts[truth][predicted] += 1;
        }
        Confusion { labels, counts }
    }

    /// What the figures leave out, in sentences.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let none = self.outcomes.len() - self.actions().count();
        if none > 0 {
            let role = match self.live {
                Some(_) => "count in the live score only",
                None => "were learnt from but not scored; a finished model (-m) is scored on them",
            };
            remarks.push(format!("Clips labelled {NONE} ({none}) {role}."));
        }
        if !self.unknown_labels.is_empty() {
            let list: Vec<_> = self
                .unknown_labels
                .iter()
                .map(|(label, clips)| format!("{label} ({clips})"))
                .collect();
            remarks.push(format!(
                "Not scored, because the model lacks their labels: {}. \
                 Label them {NONE} to count them as movement that must fire nothing.",
                list.join(", ")
            ));
        }
        remarks
    }

    /// The live score's figures, named and formatted.
    pub(super) fn live_figures(&self) -> Vec<(&'static str, String)> {
        let Some(live) = &self.live else {
            return Vec::new();
        };
        vec![
            ("hits", live.hits.to_string()),
            ("misses", live.misses.to_string()),
            (
                "median delay",
                live.median_delay()
                    .map_or("–".into(), |delay| format!("{delay:.2} s")),
            ),
            ("false events", live.false_events.to_string()),
            (
                "false events a minute",
                format!("{:.2}", live.false_events_per_minute()),
            ),
        ]
    }

    pub fn to_json(&self) -> Value {
        let shares = |tallies: BTreeMap<&str, Tally>| -> Value {
            tallies
                .into_iter()
                .map(|(name, tally)| (name, tally.share()))
                .collect()
        };
        let live = self.live.as_ref().map(|live| {
            json!({
                "clips": live.clips,
                "seconds": live.seconds,
                "hits": live.hits,
                "misses": live.misses,
                "recall": live.recall(),
                "median_delay": live.median_delay(),
                "false_events": live.false_events,
                "false_events_per_minute": live.false_events_per_minute(),
            })
        });
        let predictions = self.outcomes.iter().map(
            |Outcome {
                 clip,
                 verdict,
                 streamed,
             }| {
                json!({
                    "path": clip.path.to_string_lossy(),
                    "start": clip.start,
                    "end": clip.end,
                    "subject": clip.subject,
                    "label": clip.label,
                    "predicted": verdict.label,
                    "live": streamed,
                })
            },
        );
        json!({
            "accuracy": self.accuracy().map(Tally::share),
            "clips": self.actions().count(),
            "method": self.method,
            "recall": shares(self.recall_by_class()),
            "recall_by_subject": shares(self.recall_by_subject()),
            "confusion": self.confusion(),
            "unknown_labels": self.unknown_labels,
            "live": live,
            "predictions": predictions.collect::<Vec<_>>(),
        })
    }
}
