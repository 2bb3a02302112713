//! The stranger and unfamiliar protocols: every real clip is streamed through one model, live.

use std::path::Path;

use anyhow::Result;

use kinelet::{Event, Model, NONE, Options, PersonEvent, Recognizer, Region};
use kinelet_trainer::evaluation::HeldStream;
use kinelet_trainer::video::{self, GreyFrame};

use crate::conditions::Condition;
use crate::disturbances::{Disturbance, Props};
use crate::footage::{self, Footage};
use crate::joining::length;
use crate::table::{self, percent};
use crate::tally::{Tally, UNFAMILIAR};

const SOURCES: [&str; 9] = [
    "chalearn",
    "conversation",
    "everyday",
    "ixmas",
    "jester",
    "kth",
    "ucf101",
    "utd",
    "weizmann",
];
const ARM_ACTIONS: [&str; 5] = ["clap", "punch", "swipe-left", "swipe-right", "wave"];

/// A way of streaming the clips.
#[derive(Clone, Copy)]
pub enum Trial<'a> {
    Whole(Condition),
    Disturbed(&'a Props, Disturbance),
    UpperBody,
}

pub fn run(data: &Path, model: &Model, robustness: bool) -> Result<()> {
    let props = Props::read(data)?;
    let conditions = Condition::OTHERS.map(|(name, condition)| (name, Trial::Whole(condition)));
    let disturbances = Disturbance::ALL.map(|(name, kind)| (name, Trial::Disturbed(&props, kind)));
    let others = conditions
        .into_iter()
        .chain(disturbances)
        .filter(|_| robustness);
    let mut trials = vec![Trial::Whole(Condition::AsFilmed), Trial::UpperBody];
    trials.extend(others.clone().map(|(_, trial)| trial));
    let tallies = stream_all(model, &tested(data, model)?, &trials)?;
    let (whole, upper) = (&tallies[0], &tallies[1]);

    table::header(["Action", "Recall", "By source", "Upper body"]);
    for action in whole.actions() {
        let cropped = upper
            .actions()
            .contains(action)
            .then(|| percent(upper.recall(action)));
        let cells = [
            percent(whole.recall(action)),
            whole.by_source(action),
            cropped.unwrap_or_default(),
        ];
        table::row(format!("`{action}`"), cells);
    }
    println!("\nMean recall: {}", percent(whole.mean_recall()));
    println!(
        "Of all {} clips: {}",
        whole.pooled.clips,
        percent(whole.share_right())
    );
    println!("Median delay: {:.2} s", whole.delay());
    println!("False events: {}", whole.false_events());
    if whole.actions().contains("swipe-left") {
        let cropped = ["swipe-left", "swipe-right"].map(|swipe| upper.by_source(swipe));
        println!("Swipes, upper body: {}", cropped.join("; "));
        println!(
            "Swipes that fire their opposite: {}, and {} cropped",
            whole.opposite_swipes, upper.opposite_swipes
        );
    }

    table::header(["Source of `none`", "Seconds", "False events"]);
    for (source, score) in whole.sources(NONE) {
        table::row(
            source,
            [
                format!("{:.0}", score.seconds),
                score.false_events.to_string(),
            ],
        );
    }
    table::header(["Unfamiliar", "Clips that fire"]);
    for (movement, fired) in &whole.unfamiliar {
        let count = fired.iter().filter(|&&fired| fired).count();
        table::row(movement, [format!("{count}/{}", fired.len())]);
    }
    table::row("All", [percent(whole.unfamiliar_share())]);
    if robustness {
        table::header(["Condition", "Mean recall", "Change", "False events"]);
        for ((name, _), tally) in others.zip(&tallies[2..]) {
            let change = tally.mean_recall() - whole.mean_recall();
            table::row(
                name,
                [
                    percent(tally.mean_recall()),
                    percent(change),
                    tally.false_events().to_string(),
                ],
            );
        }
    }
    Ok(())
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

/// The events of a video as it is, with nothing held and nothing flushed.
pub fn watch(model: &Model, frames: &[GreyFrame], options: &Options) -> Result<Vec<PersonEvent>> {
    let mut recognizer = Recognizer::new(model, options)?;
    for grey in frames {
        recognizer.push(&grey.frame()?, grey.seconds)?;
    }
    Ok(recognizer.person_events().collect())
}

/// The clips that test this model, each with its label.
pub fn tested(data: &Path, model: &Model) -> Result<Vec<(&'static str, Footage)>> {
    let labelled = |footage: Footage| {
        let is_known =
            |label: &&str| *label == NONE || model.actions().iter().any(|known| known == label);
        let label = footage.scored_as().filter(is_known);
        Some((
            label.or(footage.is_unfamiliar().then_some(UNFAMILIAR))?,
            footage,
        ))
    };
    Ok(footage::read(data, &SOURCES)?
        .into_iter()
        .filter_map(labelled)
        .collect())
}

pub fn stream_all(
    model: &Model,
    tested: &[(&'static str, Footage)],
    trials: &[Trial],
) -> Result<Vec<Tally>> {
    let clips = Vec::from_iter(tested.iter().map(|(_, footage)| footage.clip.clone()));
    let streams = video::map("Streaming", &clips, |index, video| {
        let ((label, footage), frames) = (&tested[index], video.collect()?);
        let run = |condition: Condition, region: Option<Region>| {
            let options = Options {
                region,
                ..Options::default()
            };
            stream(model, condition.apply(&frames), &options)
        };
        let trial = |trial: &Trial| match *trial {
            _ if length(&frames) < 0.999 => None,
            Trial::Whole(Condition::AsFilmed) => Some(run(Condition::AsFilmed, None)),
            _ if *label == UNFAMILIAR => None,
            Trial::Whole(condition) => Some(run(condition, None)),
            Trial::Disturbed(props, kind) => {
                let events = watch(
                    model,
                    &props.disturb(&frames, kind, index),
                    &Options::default(),
                );
                Some(events.map(|events| {
                    (
                        length(&frames),
                        events.into_iter().map(|each| each.event).collect(),
                    )
                }))
            }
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
    let mut tallies = Vec::from_iter(trials.iter().map(|_| Tally::default()));
    for ((label, footage), streams) in tested.iter().zip(&streams) {
        for ((tally, stream), trial) in tallies.iter_mut().zip(streams).zip(trials) {
            let label = match trial {
                Trial::Whole(condition) => condition.shown(label),
                _ => label,
            };
            if let Some((seconds, events)) = stream {
                tally.add(label, footage, *seconds, events);
            }
        }
    }
    Ok(tallies)
}
