//! The teach protocol, on IXMAS's side cameras.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use kinelet::learn::{self, CodedTake, Codes, LiveScore, Recorder, Variation};
use kinelet::{Model, NONE, Options};
use kinelet_trainer::data::Clip;
use kinelet_trainer::learning;
use kinelet_trainer::video::{self, GreyFrame};
use rayon::prelude::*;

use crate::footage;
use crate::table::{self, mean, percent};

const FIVE: [&str; 5] = ["check-watch", "sit-down", "wave", "kick", "pick-up"];
const MEASURES: [&str; 4] = [
    "Two takes of 11 actions; the third is named rightly",
    "Five actions taught: a take of one fires it, and no other",
    "Five actions taught: a take of the other six fires nothing",
    "Taught by one person, tested on the seven others",
];

pub struct Performance {
    pub clip: Clip,
    pub coded: CodedTake,
    /// Untrimmed, as a test sees it.
    pub codes: Codes,
}

pub fn run(data: &Path, base: &Model) -> Result<()> {
    let figures = measure(data, base, &["cam0", "cam1", "cam2", "cam3"])?;
    table::header(["", "%"]);
    for (name, figure) in MEASURES.iter().zip(figures) {
        table::row(name, [percent(figure)]);
    }
    Ok(())
}

/// Each of the measures, at these cameras.
pub fn measure(data: &Path, base: &Model, cameras: &[&str]) -> Result<[f64; 4]> {
    let mut clips = footage::clips(data, "ixmas")?;
    clips.retain(|clip| {
        clip.view
            .as_deref()
            .is_some_and(|view| cameras.contains(&view))
    });
    score(base, &record(&clips, base)?)
}

/// Through the recorder that the page uses.
pub fn record(clips: &[Clip], base: &Model) -> Result<Vec<Performance>> {
    video::map("Recording takes", clips, |index, video| {
        let mut recorder = Recorder::new(None);
        let record = |grey: &GreyFrame| Ok(recorder.push(&grey.frame()?, grey.seconds)?);
        let mut codes = learning::encode(video, base.codebook(), &[Variation::default()], record)?;
        Ok(Performance {
            clip: clips[index].clone(),
            coded: CodedTake::new(&recorder.take(f64::MIN, f64::MAX)?, base),
            codes: codes.remove(0),
        })
    })
}

fn score(base: &Model, performances: &[Performance]) -> Result<[f64; 4]> {
    let teachers: BTreeSet<_> = performances
        .iter()
        .map(|Performance { clip, .. }| (&clip.view, &clip.subject))
        .collect();
    let results = teachers.into_par_iter().map(|(view, subject)| {
        let at_camera = performances
            .iter()
            .filter(|performance| performance.clip.view == *view);
        let (own, others): (Vec<_>, Vec<_>) =
            at_camera.partition(|performance| performance.clip.subject == *subject);
        test(base, &own, &others)
    });
    let results = results.collect::<Result<Vec<_>>>()?;

    let of_measure = |measure: usize| results.iter().flat_map(move |result| &result[measure]);
    Ok(std::array::from_fn(|measure| {
        mean(of_measure(measure).copied())
    }))
}

/// For each measure, whether each tested take was right.
fn test(base: &Model, own: &[&Performance], others: &[&Performance]) -> Result<[Vec<bool>; 4]> {
    let teach = |chosen: &dyn Fn(&Clip) -> bool| {
        let takes = own.iter().filter(|take| chosen(&take.clip));
        learn::teach(
            base,
            &Vec::from_iter(takes.map(|take| (take.clip.label.as_str(), &take.coded))),
            false,
        )
    };
    let is_named = |model: &Model, take: &Performance| {
        learn::predict(model, &take.codes).label == take.clip.label
    };
    let is_of_five = |clip: &Clip| FIVE.contains(&clip.label.as_str());
    let [mut named, mut fired, mut rejected] = Default::default();
    for number in BTreeSet::from_iter(own.iter().map(|take| &take.clip.take)) {
        let eleven = teach(&|clip| clip.take != *number)?;
        let five = teach(&|clip| clip.take != *number && is_of_five(clip))?;
        for take in own.iter().filter(|take| take.clip.take == *number) {
            Vec::push(&mut named, is_named(&eleven, take));
            let (label, results) = match is_of_five(&take.clip) {
                true => (take.clip.label.as_str(), &mut fired),
                false => (NONE, &mut rejected),
            };

            results.push(LiveScore::default().add(
                label,
                0.0,
                &learn::replay(&five, &take.codes, &Options::default())?,
            ));
        }
    }
    let whole = teach(&|_| true)?;
    Ok([
        named,
        fired,
        rejected,
        others.iter().map(|take| is_named(&whole, take)).collect(),
    ])
}
