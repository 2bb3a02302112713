//! The recipes of the shipped models.

use std::fs;
use std::path::Path;

use anyhow::Result;
use kinelet::Model;
use kinelet::learn::{self, Codebook, DescriptorSample, Example, Form};
use kinelet::research::{self, Selected};
use kinelet::settings::Settings;
use kinelet_puppet::ACTIONS;
use kinelet_trainer::progress::{self, note};

use crate::drawn;
use crate::ixmas::{Ixmas, OVERHEAD};

pub const DEFAULT: &str = "models/default.kinelet";
const IXMAS: &str = "models/ixmas.kinelet";
const IXMAS_TERMS: &str =
    "For personal and academic use only: trained on IXMAS (Weinland, Ronfard and Boyer, 2006).";
/// The IXMAS model does not learn from him, so that tests can use him.
const HELD_OUT: &str = "julien";

/// Rounds of drawn clips: for the first dictionaries, and for the network.
const SAMPLED_ROUNDS: usize = 4;
const TRAINING_ROUNDS: usize = 200;
const EPOCHS: usize = 5;

const fn action(
    label: &'static str,
    pause: f32,
    by_phase: bool,
    instructions: &'static str,
) -> Selected {
    Selected {
        label,
        instructions,
        pause,
        by_phase,
    }
}

/// Each with its pause, and whether it is counted by phase. On real video, arms are counted better
/// without.
#[rustfmt::skip]
const DEFAULT_ACTIONS: [Selected; 10] = [
    action("bend", 1.5, true, "Stand back, side on. Reach for the floor."),
    action("clap", 0.6, false, "Clap a few times, with both hands in view."),
    action("jump", 1.0, true, "Stand back, and jump on the spot."),
    action("jumping-jack", 1.0, true, "Stand back. Jump arms and legs out and in."),
    action("punch", 1.0, false, "Turn a little to one side, and punch the air."),
    action("squat", 1.7, true, "Stand back. Bend your knees low, then rise."),
    action("swipe-left", 0.1, false, "Raise a hand, sweep it to your left, and lower it."),
    action("swipe-right", 0.1, false, "Raise a hand, sweep it to your right, and lower it."),
    action("walk", 1.0, false, "Stand back, and walk across the picture."),
    action("wave", 0.5, false, "Raise a hand, and wave it from side to side."),
];
/// Added to the log-odds of these actions, since real movement is never as clear as drawn; and to
/// those of the lunges and push-ups that the network also knows, which would take squats away.
const OFFSETS: (f32, f32) = (1.0, -3.0);

/// From drawn video alone.
pub fn write_default() -> Result<()> {
    let (settings, sampled) = (Settings::default(), drawn::clips(SAMPLED_ROUNDS));
    let features = drawn::map(&sampled, &settings, |_, features| features)?;
    let mut sample = DescriptorSample::new(&settings, 0);
    features.iter().for_each(|clip| sample.add(clip));
    let model = train(&research::coarsened(&sample.learn()?))?;
    let model = research::select_actions(&model, &DEFAULT_ACTIONS, OFFSETS)?;
    let codes = Vec::from_iter(features.iter().map(|clip| model.codebook().encode(clip)));
    let examples = Vec::from_iter(codes.iter().map(|codes| Example::new("", codes)));
    save(DEFAULT, &learn::with_negatives(&model, &examples, 0)?)
}

fn train(codebook: &Codebook) -> Result<Model> {
    let clips = drawn::for_training(&drawn::clips(TRAINING_ROUNDS), codebook)?;
    let bar = progress::stage("Training the network", 1000);
    let show = |done: f32| bar.set_position((1000.0 * done) as u64);
    Ok(research::train(codebook, ACTIONS, &clips, EPOCHS, show)?)
}

/// Learns IXMAS from its side cameras, and is carried overhead from the first of them.
pub fn write_ixmas(data: &Path, codebook: &Codebook) -> Result<()> {
    let ixmas = Ixmas::new(data, codebook)?;
    let seen = |view| {
        let shots = ixmas.clips(view, |_| true);
        shots.filter(|shot| shot.clip.subject.as_deref() != Some(HELD_OUT))
    };
    let examples = Ixmas::examples((0..OVERHEAD).flat_map(seen));
    let side = learn::with_negatives(&learn::fit(codebook, &examples, 0)?, &examples, 0)?;
    let pairs = Ixmas::pairs(seen(0), seen(OVERHEAD));
    let adapted = learn::adapt(&side, &pairs, "side", "overhead", Form::Corrected)?;
    note(format!(
        "Overhead: {:.3} before, {:.3} after",
        adapted.before, adapted.after
    ));
    save(
        IXMAS,
        &adapted
            .model
            .with_view("side")?
            .with_terms(IXMAS_TERMS.into()),
    )
}

fn save(path: &str, model: &Model) -> Result<()> {
    note(format!("Writing {path}"));
    Ok(fs::write(path, model.to_bytes())?)
}
