//! Teaches five movements that no model has met, and streams those and six more that are much like them.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use kinelet::learn::{self, LiveScore};
use kinelet::{Model, NONE, Options};
use rayon::prelude::*;

use crate::footage;
use crate::table::{self, mean, percent};
use crate::teach::{self, Performance};

const TAUGHT: [&str; 5] = [
    "throw",
    "draw-x",
    "circle-clockwise",
    "baseball-swing",
    "tennis-serve",
];
/// The take that is not taught.
pub const TESTED_TAKE: &str = "4";

pub fn run(data: &Path, base: &Model) -> Result<()> {
    let figures = measure(base, &record(data, base)?)?;
    table::header([
        "Tested",
        "Taught clips that fire their action alone",
        "Untaught clips that fire",
    ]);
    for (name, figures) in ["The same person", "Other people"].into_iter().zip(figures) {
        table::row(name, figures.map(percent));
    }
    Ok(())
}

pub fn record(data: &Path, base: &Model) -> Result<Vec<Performance>> {
    let unfamiliar = footage::read(data, &["utd"])?.into_iter();
    let clips = unfamiliar.filter_map(|footage| footage.is_unfamiliar().then_some(footage.clip));
    teach::record(&Vec::from_iter(clips), base)
}

/// What one person's first takes of the `chosen` movements teach.
pub fn taught_by(
    base: &Model,
    all: &[Performance],
    person: &Option<String>,
    chosen: impl Fn(&str) -> bool,
) -> Result<Model> {
    let takes = all.iter().filter(|Performance { clip, .. }| {
        clip.subject == *person && clip.take.as_deref() != Some(TESTED_TAKE) && chosen(&clip.label)
    });
    let takes = Vec::from_iter(takes.map(|take| (take.clip.label.as_str(), &take.coded)));
    Ok(learn::teach(base, &takes, false)?)
}

/// For the teacher and for the others: the shares of taught and of untaught clips that fire.
pub fn measure(base: &Model, all: &[Performance]) -> Result<[[f64; 2]; 2]> {
    let people = BTreeSet::from_iter(all.iter().map(|take| &take.clip.subject));
    let streams = people.into_par_iter().map(|person| {
        let model = taught_by(base, all, person, |label| TAUGHT.contains(&label))?;
        let tested = all.iter().filter(|Performance { clip, .. }| {
            clip.subject != *person || clip.take.as_deref() == Some(TESTED_TAKE)
        });
        let stream = |Performance { clip, codes, .. }: &Performance| {
            let is_taught = TAUGHT.contains(&clip.label.as_str());
            let events = learn::replay(&model, codes, &Options::default())?;
            let label = if is_taught { &clip.label } else { NONE };
            let fired = LiveScore::default().add(label, 0.0, &events) == is_taught;
            Ok(((clip.subject == *person, is_taught), fired))
        };
        tested.map(stream).collect::<Result<Vec<_>>>()
    });
    let streams = streams.collect::<Result<Vec<_>>>()?.concat();
    let share = |kind| {
        mean(
            streams
                .iter()
                .filter(|stream| stream.0 == kind)
                .map(|stream| stream.1),
        )
    };
    Ok([true, false]
        .map(|is_teacher| [true, false].map(|is_taught| share((is_teacher, is_taught)))))
}
