//! Drawn training video, and the dictionary that is learnt from nothing else.

use anyhow::{Context, Result};
use kinelet::learn::{
    self, Codebook, Codes, DescriptorSample, Example, Extractor, Features, Variation,
};
use kinelet::settings::Settings;
use kinelet::{Frame, Model, PixelFormat, research};
use kinelet_puppet::{ACTIONS, EVERYDAY, Scene};
use kinelet_trainer::progress;
use rayon::prelude::*;

/// Clips that the first, unsupervised dictionary is learnt from, and that the model remembers.
const SAMPLED: usize = 1200;
/// Clips that the dictionary is then tuned on.
const REFINED: usize = 24_000;
/// Arm actions come in the most styles and framings, so they are drawn more often.
const ACTION_TURNS: [&str; 12] = [
    "wave",
    "punch",
    "clap",
    "jumping-jack",
    "squat",
    "jump",
    "bend",
    "walk",
    "wave",
    "punch",
    "clap",
    "wave",
];

/// A drawn clip, coded.
pub struct Drawn {
    pub movement: &'static str,
    pub codes: Codes,
}

/// What clip number `index` shows: an action and an everyday movement by turns.
fn movement(index: usize) -> &'static str {
    let turns = if index.is_multiple_of(2) {
        &ACTION_TURNS
    } else {
        EVERYDAY
    };
    turns[index / 2 % turns.len()]
}

/// A clip's features, and the seconds in which its movement goes on.
fn film(index: usize, settings: &Settings) -> Result<(Features, (f32, f32))> {
    let scene = Scene::random(movement(index), index as u64).context("an unknown movement")?;
    let mut extractor = Extractor::new(&settings.features, &Variation::default())?;
    let mut grey = Vec::new();
    for number in 0..scene.frames() {
        scene.render(number, &mut grey);
        let frame = Frame::new(&grey, scene.width(), scene.height(), PixelFormat::Grey)?;
        extractor.push(&frame, number as f64 / scene.fps())?;
    }
    let (from, to) = scene.span();
    Ok((extractor.finish(), (from as f32, to as f32)))
}

/// Films the first `count` clips. Those of an action know their span.
fn map<T: Send>(
    count: usize,
    settings: &Settings,
    work: impl Fn(usize, Features) -> T + Sync,
) -> Result<Vec<T>> {
    let bar = progress::stage(format!("Drawing {count} clips"), count);
    let clip = |index| {
        let (features, (from, to)) = film(index, settings)?;
        bar.inc(1);
        Ok(match ACTIONS.contains(&movement(index)) {
            true => work(index, features.with_span(from, to)),
            false => work(index, features),
        })
    };
    (0..count).into_par_iter().map(clip).collect()
}

pub fn dictionary() -> Result<Codebook> {
    let settings = Settings::default();
    let mut sample = DescriptorSample::new(&settings, 0);
    for features in map(SAMPLED, &settings, |_, features| features)? {
        sample.add(&features);
    }
    let codebook = sample.learn()?;
    let projected = map(REFINED, &settings, |_, features| {
        research::Projected::new(&codebook, &features)
    })?;
    progress::note("Tuning the dictionary");
    let clips = projected
        .iter()
        .enumerate()
        .map(|(index, clip)| (movement(index), clip));
    Ok(research::refine(
        &codebook,
        &Vec::from_iter(clips),
        ACTIONS,
        0,
    ))
}

pub fn encode(codebook: &Codebook, count: usize) -> Result<Vec<Drawn>> {
    map(count, codebook.settings(), |index, features| Drawn {
        movement: movement(index),
        codes: codebook.encode(&features),
    })
}

/// Gives a model memories of drawn clips alone, so that what is taught on it owes nothing to real video.
pub fn remember(model: &Model, drawn: &[Drawn]) -> Result<Model> {
    Ok(learn::with_negatives(
        model,
        &examples(&drawn[..SAMPLED]),
        0,
    )?)
}

/// A model with the default one's memories, which has seen no real person, to teach on.
pub fn base(codebook: &Codebook) -> Result<Model> {
    let drawn = encode(codebook, SAMPLED)?;
    remember(
        &research::fit_uncalibrated(codebook, &examples(&drawn[..24]), 0)?,
        &drawn,
    )
}

fn examples(drawn: &[Drawn]) -> Vec<Example<'_>> {
    drawn
        .iter()
        .map(|clip| Example::new(clip.movement, &clip.codes))
        .collect()
}
