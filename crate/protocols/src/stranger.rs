//! The stranger protocol: train without one source, then stream its clips as live video.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use kinelet::learn::{Codebook, LiveScore};
use kinelet::{Event, Model, NONE, Options, Region};
use kinelet_trainer::evaluation::HeldStream;
use kinelet_trainer::progress::note;
use kinelet_trainer::video::{self, GreyFrame};

use crate::conditions::Condition;
use crate::footage::{self, Footage};
use crate::recipe::{ACTIONS, ARM_ACTIONS, Recipe};
use crate::repetitions;
use crate::table::{self, mean, percent};

const SOURCES: [&str; 6] = ["chalearn", "everyday", "ixmas", "kth", "ucf101", "weizmann"];

/// For each source, a model that has seen none of it.
pub type Strangers = BTreeMap<&'static str, Model>;

/// A way of streaming every clip.
#[derive(Clone, Copy)]
enum Trial {
    Whole(Condition),
    UpperBody,
}

/// By label and source.
#[derive(Default)]
struct Tally(BTreeMap<(&'static str, &'static str), LiveScore>);

pub fn run(data: &Path, codebook: &Codebook, robustness: bool) -> Result<()> {
    let recipe = Recipe::new(data, codebook)?;
    let mut models = Strangers::new();
    for source in SOURCES {
        note(format!("Fitting without {source}"));
        models.insert(source, recipe.fit(|footage| footage.set != source)?);
    }
    let others = Condition::OTHERS.into_iter().filter(|_| robustness);
    let mut trials = vec![Trial::Whole(Condition::AsFilmed), Trial::UpperBody];
    trials.extend(others.clone().map(|(_, condition)| Trial::Whole(condition)));
    let (tallies, everything) = stream_all(data, &models, &trials)?;

    print_recall(&tallies[0], &tallies[1]);
    table::header([
        "Source of `none`",
        "Seconds",
        "False events",
        "In two minutes",
    ]);
    for (source, score) in tallies[0].sources(NONE) {
        let rate = 2.0 * score.false_events_per_minute();
        table::row(
            source,
            [
                format!("{:.0}", score.seconds),
                score.false_events.to_string(),
                format!("{rate:.1}"),
            ],
        );
    }
    println!(
        "\nMedian delay: {:.2} s",
        everything.median_delay().unwrap_or(f64::NAN)
    );
    if robustness {
        table::header(["Condition", "Mean recall", "Change", "False events"]);
        for ((name, _), tally) in others.zip(&tallies[2..]) {
            let change = tally.mean_recall() - tallies[0].mean_recall();
            let false_events: usize = tally
                .sources(NONE)
                .map(|(_, score)| score.false_events)
                .sum();
            table::row(
                name,
                [
                    percent(tally.mean_recall()),
                    percent(change),
                    false_events.to_string(),
                ],
            );
        }
    }
    repetitions::run(data, &models)
}

/// A clip's length and events.
pub fn stream(
    model: &Model,
    frames: impl Iterator<Item = GreyFrame>,
    options: &Options,
) -> Result<(f64, Vec<Event>)> {
    let mut stream = HeldStream::new(model, options)?;
    for frame in frames {
        stream.push(&frame)?;
    }
    stream.finish()
}

/// A tally for each trial, and one score of all clips in the first.
fn stream_all(
    data: &Path,
    models: &Strangers,
    trials: &[Trial],
) -> Result<(Vec<Tally>, LiveScore)> {
    let scored = |footage: Footage| {
        let label = footage
            .scored_as()
            .filter(|label| *label == NONE || ACTIONS.contains(label));
        Some((label?, footage))
    };
    let tested: Vec<_> = footage::read(data, &SOURCES)?
        .into_iter()
        .filter_map(scored)
        .collect();
    let clips: Vec<_> = tested
        .iter()
        .map(|(_, footage)| footage.clip.clone())
        .collect();
    let streams = video::map("Streaming", &clips, |index, video| {
        let ((label, footage), frames) = (&tested[index], video.collect()?);
        let run = |condition: Condition, region: Option<Region>| {
            let options = Options {
                region,
                ..Options::default()
            };
            stream(&models[footage.set], condition.apply(&frames), &options)
        };
        let trial = |trial: &Trial| match *trial {
            _ if length(&frames) < 0.999 => None,
            Trial::Whole(condition) => Some(run(condition, None)),
            Trial::UpperBody if ARM_ACTIONS.contains(label) => {
                Some(run(Condition::AsFilmed, Some(footage.upper_body()?)))
            }
            Trial::UpperBody => None,
        };
        trials
            .iter()
            .map(|each| trial(each).transpose())
            .collect::<Result<Vec<_>>>()
    })?;
    let mut tallies: Vec<_> = trials.iter().map(|_| Tally::default()).collect();
    let mut everything = LiveScore::default();
    for ((label, footage), streams) in tested.iter().zip(&streams) {
        for (tally, stream) in tallies.iter_mut().zip(streams) {
            if let Some((seconds, events)) = stream {
                tally
                    .0
                    .entry((label, footage.set))
                    .or_default()
                    .add(label, *seconds, events);
            }
        }
        if let Some((seconds, events)) = &streams[0] {
            everything.add(label, *seconds, events);
        }
    }
    Ok((tallies, everything))
}

/// In seconds, the last frame's own time included.
fn length(frames: &[GreyFrame]) -> f64 {
    let [first, .., last] = frames else {
        return 0.0;
    };
    (last.seconds - first.seconds) * frames.len() as f64 / (frames.len() - 1) as f64
}

fn print_recall(whole: &Tally, upper: &Tally) {
    table::header(["Action", "Recall", "By source"]);
    for (tally, suffix) in [(whole, ""), (upper, ", upper body")] {
        for action in ACTIONS
            .into_iter()
            .filter(|action| tally.sources(action).next().is_some())
        {
            let sources = tally
                .sources(action)
                .map(|(source, score)| format!("{source} {}/{}", score.hits, score.clips));
            table::row(
                format!("`{action}`{suffix}"),
                [
                    percent(tally.recall(action)),
                    Vec::from_iter(sources).join(", "),
                ],
            );
        }
    }
    table::row(
        "Mean, as filmed",
        [percent(whole.mean_recall()), String::new()],
    );
}

impl Tally {
    fn sources(&self, label: &str) -> impl Iterator<Item = (&str, &LiveScore)> {
        self.0
            .iter()
            .filter(move |(key, _)| key.0 == label)
            .map(|(key, score)| (key.1, score))
    }

    fn recall(&self, action: &str) -> f64 {
        mean(self.sources(action).filter_map(|(_, score)| score.recall()))
    }

    fn mean_recall(&self) -> f64 {
        mean(ACTIONS.map(|action| self.recall(action)))
    }
}
