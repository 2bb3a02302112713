//! Repetition counts, against a fixed list of model-labelled ones.

use std::path::Path;

use anyhow::Result;
use kinelet::{Event, Model, Options};
use kinelet_trainer::data::Clip;
use kinelet_trainer::video;
use serde::Deserialize;

use crate::stranger::stream;
use crate::table::{self, mean, percent};

#[derive(Deserialize)]
struct Counted {
    path: String,
    start: Option<f64>,
    end: Option<f64>,
    label: String,
    count: u32,
}

/// A clip's count is the sum over its action's events, so an action that is missed counts 0.
pub fn run(data: &Path, model: &Model) -> Result<()> {
    let list = csv::Reader::from_reader(&include_bytes!("../lists/repetitions.csv")[..]);
    let list = list
        .into_deserialize()
        .collect::<Result<Vec<Counted>, _>>()?;
    let clip = |row: &Counted| Clip {
        start: row.start,
        end: row.end,
        ..Clip::whole(data.join(&row.path))
    };
    let counts = video::map(
        "Counting",
        &Vec::from_iter(list.iter().map(clip)),
        |index, video| {
            let label = &list[index].label;
            let (_, events) = stream(model, video.collect()?.into_iter(), &Options::default())?;
            let count = |event: &Event| match event {
                Event::ActionEnd { count, .. } if event.label() == label => *count,
                _ => 0,
            };
            Ok(events.iter().map(count).sum::<u32>())
        },
    )?;
    let within_one = |count: &dyn Fn(usize) -> u32| {
        mean(
            list.iter()
                .enumerate()
                .map(|(index, row)| row.count.abs_diff(count(index)) <= 1),
        )
    };
    let constant = (2..=15)
        .map(|guess| within_one(&|_| guess))
        .fold(0.0, f64::max);
    table::header(["Repetitions", "Clips", "Within one", "Best constant guess"]);
    table::row(
        "All",
        [
            list.len().to_string(),
            percent(within_one(&|index| counts[index])),
            percent(constant),
        ],
    );
    for (row, found) in list
        .iter()
        .zip(counts)
        .filter(|(row, found)| row.count.abs_diff(*found) > 1)
    {
        println!("- {}: {found}, not {}", row.path, row.count);
    }
    Ok(())
}
