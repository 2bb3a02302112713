//! Repetition counts, against a fixed list of model-labelled ones.

use std::path::Path;

use anyhow::{Context, Result};
use kinelet::learn::{self, CodedTake, Recorder};
use kinelet::{Event, Model, Options, Recognizer};
use kinelet_trainer::data::Clip;
use kinelet_trainer::video::{self, GreyFrame};
use serde::Deserialize;

use crate::stranger::stream;
use crate::table::{self, mean, percent};

const WAYS: [&str; 3] = [
    "Default options",
    "Its action alone allowed",
    "Taught from its own last ten seconds",
];
/// A video is also cut short by up to this many frames.
const MOST_CUT: usize = 8;

#[derive(Deserialize)]
pub struct Counted {
    path: String,
    start: Option<f64>,
    end: Option<f64>,
    pub label: String,
    pub count: u32,
}

impl Counted {
    pub fn clip(&self, data: &Path) -> Clip {
        Clip {
            start: self.start,
            end: self.end,
            ..Clip::whole(data.join(&self.path))
        }
    }
}

pub fn list() -> Result<Vec<Counted>> {
    let list = csv::Reader::from_reader(&include_bytes!("../lists/repetitions.csv")[..]);
    Ok(list.into_deserialize().collect::<Result<_, _>>()?)
}

/// The first that knows the action.
pub fn model_for<'a>(models: &'a [Model], action: &str) -> Result<&'a Model> {
    let knows = |model: &&Model| model.actions().iter().any(|known| known == action);
    (models.iter().find(knows)).with_context(|| format!("no model knows {action}"))
}

/// Over all the action's events, so an action that is missed counts 0.
pub fn total(events: &[Event], action: &str) -> u32 {
    let is_one =
        |event: &&Event| matches!(event, Event::Repetition { label, .. } if label == action);
    events.iter().filter(is_one).count() as u32
}

pub fn run(data: &Path, models: &[Model]) -> Result<()> {
    let list = list()?;
    let clips = Vec::from_iter(list.iter().map(|row| row.clip(data)));
    let results = video::map("Counting", &clips, |index, video| {
        let (action, frames) = (list[index].label.as_str(), video.collect()?);
        let model = model_for(models, action)?;
        let count = |model: &Model, allow: Option<Vec<String>>| {
            let options = Options {
                allow,
                ..Options::default()
            };
            anyhow::Ok(total(
                &stream(model, frames.iter().cloned(), &options)?.1,
                action,
            ))
        };
        let counts = [
            count(model, None)?,
            count(model, Some(vec![action.into()]))?,
            count(&taught(model, action, &frames)?, None)?,
        ];
        Ok((counts, swing(model, action, &frames)?))
    })?;

    table::header([&format!("{} clips", list.len()), "Within one", "Exact"]);
    let shares = |count: &dyn Fn(usize) -> u32| {
        let errors = list
            .iter()
            .enumerate()
            .map(|(index, row)| row.count.abs_diff(count(index)));
        [1, 0].map(|most| mean(errors.clone().map(|error| error <= most)))
    };
    for (way, name) in WAYS.iter().enumerate() {
        table::row(name, shares(&|index| results[index].0[way]).map(percent));
    }
    let guesses = (1..=15).map(|guess| shares(&|_| guess));
    let best = guesses.fold([0.0_f64; 2], |best, guess| {
        [0, 1].map(|at| best[at].max(guess[at]))
    });
    table::row("The best constant guess", best.map(percent));
    let greatest = results.iter().map(|result| result.1).max().unwrap_or(0);
    println!("\nEnding up to {MOST_CUT} frames earlier changes a total by at most {greatest}\n");
    for (row, (counts, _)) in list.iter().zip(&results) {
        if counts.iter().any(|&count| count != row.count) {
            println!("- {}: {counts:?}, not {}", row.path, row.count);
        }
    }
    Ok(())
}

fn taught(base: &Model, action: &str, frames: &[GreyFrame]) -> Result<Model> {
    let mut recorder = Recorder::new(None);
    for grey in frames {
        recorder.push(&grey.frame()?, grey.seconds)?;
    }
    let take = CodedTake::new(&recorder.take(f64::MIN, f64::MAX)?, base);
    Ok(learn::teach(base, &[(action, &take)], false)?)
}

/// How much the total of a video that is flushed depends on the frame on which it ends.
fn swing(model: &Model, action: &str, frames: &[GreyFrame]) -> Result<u32> {
    let count = |cut: usize| {
        let mut recognizer = Recognizer::new(model, &Options::default())?;
        for grey in &frames[..frames.len() - cut] {
            recognizer.push(&grey.frame()?, grey.seconds)?;
        }
        recognizer.flush();
        anyhow::Ok(total(&Vec::from_iter(recognizer.events()), action))
    };
    let whole = count(0)?;
    let changes = [MOST_CUT / 2, MOST_CUT].map(|cut| Ok(count(cut)?.abs_diff(whole)));
    changes
        .into_iter()
        .try_fold(0, |most, change: Result<u32>| Ok(change?.max(most)))
}
