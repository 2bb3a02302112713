//! IXMAS, coded: every event from five cameras.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use kinelet::learn::{self, Codebook, Codes, Example, LiveScore, Pair, Variation};
use kinelet::{Model, Options};
use kinelet_trainer::data::Clip;

use crate::footage;
use crate::table::mean;

pub const VIEWS: usize = 5;
pub const OVERHEAD: usize = 4;

/// One event from one camera.
pub struct Shot {
    pub clip: Clip,
    /// In alphabetical order.
    pub person: usize,
    /// As filmed, and then varied.
    pub codes: Vec<Codes>,
}

pub struct Ixmas {
    /// By camera, each in the same order of events.
    shots: Vec<Shot>,
    pub people: usize,
}

impl Ixmas {
    pub fn new(data: &Path, codebook: &Codebook) -> Result<Self> {
        let mut clips = footage::clips(data, "ixmas")?;
        clips.sort_by_key(|clip| {
            (
                clip.view.clone(),
                clip.subject.clone(),
                clip.label.clone(),
                clip.take.clone(),
            )
        });
        let variations =
            |index| Variation::for_training(Variation::DEFAULT_COUNT, true, index as u64);
        let codes = footage::encode(codebook, &clips, variations)?;
        let people: BTreeSet<_> = clips.iter().map(|clip| clip.subject.clone()).collect();
        let shot = |(clip, codes): (Clip, _)| Shot {
            person: people.range(..clip.subject.clone()).count(),
            clip,
            codes,
        };
        Ok(Self {
            shots: clips.into_iter().zip(codes).map(shot).collect(),
            people: people.len(),
        })
    }

    pub fn clips(
        &self,
        view: usize,
        people: impl Fn(usize) -> bool + Clone,
    ) -> impl Iterator<Item = &Shot> + Clone {
        let events = self.shots.len() / VIEWS;
        self.shots[view * events..][..events]
            .iter()
            .filter(move |shot| people(shot.person))
    }

    /// In every variation.
    pub fn examples<'a>(shots: impl Iterator<Item = &'a Shot>) -> Vec<Example<'a>> {
        let examples = |shot: &'a Shot| {
            shot.codes.iter().map(|codes| Example {
                group: shot.person,
                ..Example::new(&shot.clip.label, codes)
            })
        };
        shots.flat_map(examples).collect()
    }

    pub fn pairs<'a>(
        sources: impl Iterator<Item = &'a Shot>,
        targets: impl Iterator<Item = &'a Shot>,
    ) -> Vec<Pair<'a>> {
        let pair = |(source, target): (&'a Shot, &'a Shot)| Pair {
            label: Some(&source.clip.label),
            source: &source.codes[0],
            target: &target.codes[0],
            variations: &target.codes[1..],
        };
        sources.zip(targets).map(pair).collect()
    }
}

pub fn accuracy<'a>(model: &Model, shots: impl Iterator<Item = &'a Shot>) -> f64 {
    mean(shots.map(|shot| learn::predict(model, &shot.codes[0]).label == shot.clip.label))
}

/// The share of the clips that, streamed live, fire their own action and no other.
pub fn live_recall<'a>(model: &Model, shots: impl Iterator<Item = &'a Shot>) -> f64 {
    mean(shots.map(|shot| {
        let events = learn::replay(model, &shot.codes[0], &Options::default());
        let events = events.expect("the default options suit any model");
        LiveScore::default().add(&shot.clip.label, 0.0, &events)
    }))
}

/// Every source with every other view as its target.
pub fn view_pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..VIEWS).flat_map(|from| {
        (0..VIEWS)
            .filter(move |&to| to != from)
            .map(move |to| (from, to))
    })
}
