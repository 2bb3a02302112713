//! The recipes of the shipped models.

use std::fs;
use std::path::Path;

use anyhow::Result;
use kinelet::learn::{self, Codebook, DescriptorSample, Example, Form};
use kinelet::research::{self, Selected};
use kinelet::settings::Settings;
use kinelet::{Link, Model};
use kinelet_puppet::ACTIONS;
use kinelet_trainer::progress::{self, note};

use crate::drawn;
use crate::ixmas::{Ixmas, OVERHEAD};

pub const DEFAULT: &str = "models/default.kinelet";
const FITNESS: &str = "models/fitness.link";
const NEGATIVES: &str = "models/default.negatives";
const IXMAS: &str = "models/ixmas.kinelet";
const IXMAS_TERMS: &str =
    "For personal and academic use only: trained on IXMAS (Weinland, Ronfard and Boyer, 2006).";
/// The IXMAS model does not learn from him, so that tests can use him.
const HELD_OUT: &str = "julien";

/// Rounds of drawn clips: for the first dictionaries, for the network, and for the negatives.
const SAMPLED_ROUNDS: usize = 4;
const TRAINING_ROUNDS: usize = 300;
const NEGATIVE_ROUNDS: usize = 8;
const EPOCHS: usize = 8;
const NEGATIVE_COUNT: usize = 96;

const fn action(
    label: &'static str,
    pause: Option<f32>,
    offset: f32,
    instructions: &'static str,
) -> Selected {
    Selected {
        label,
        instructions,
        pause,
        offset,
    }
}

/// Each with its pause, and what is added to its log-odds: real movement is never as clear as drawn.
#[rustfmt::skip]
const DEFAULT_ACTIONS: [Selected; 10] = [
    action("bend", Some(1.2), 0.0, "Stand back, side on. Reach for the floor."),
    action("clap", Some(0.6), -1.0, "Clap a few times, with both hands in view."),
    action("jump", Some(1.0), 0.5, "Stand back, and jump on the spot."),
    action("jumping-jack", Some(1.0), 0.0, JUMPING_JACK),
    action("punch", Some(1.0), 0.9, "Turn a little to one side, and punch the air."),
    action("squat", Some(3.2), 0.5, SQUAT),
    action("swipe-left", None, 0.5, "Raise a hand, sweep it to your left, and lower it."),
    action("swipe-right", None, 0.0, "Raise a hand, sweep it to your right, and lower it."),
    action("walk", Some(2.4), 0.0, "Stand back, and walk across the picture."),
    action("wave", Some(0.4), 0.7, "Raise a hand, and wave it from side to side."),
];
#[rustfmt::skip]
const FITNESS_ACTIONS: [Selected; 4] = [
    action("jumping-jack", Some(1.0), 1.0, JUMPING_JACK),
    action("lunge", Some(3.2), 0.7, "Stand back, side on. Take a long step, sink, and rise."),
    action("push-up", Some(3.2), 0.0, "Get down side on, with all of you in view."),
    action("squat", Some(3.2), 0.5, SQUAT),
];
const JUMPING_JACK: &str = "Stand back. Jump arms and legs out and in.";
const SQUAT: &str = "Stand back. Bend your knees low, then rise.";
/// Added to the log-odds of the network's other actions, which count as `none`. A model cannot name
/// them, so they should seldom win.
const OTHERS_OFFSET: f32 = -5.0;

/// The default and fitness models, from drawn video alone.
pub fn write_default() -> Result<()> {
    let (settings, sampled) = (Settings::default(), drawn::clips(SAMPLED_ROUNDS));
    let mut sample = DescriptorSample::new(&settings, 0);
    let features = drawn::map(&sampled, &settings, |_, features| features)?;
    features.iter().for_each(|clip| sample.add(clip));
    let network = train(&research::coarsened(&sample.learn()?))?;
    write_files(&network)
}

fn write_files(network: &Model) -> Result<()> {
    let default = research::select_actions(network, &DEFAULT_ACTIONS, OTHERS_OFFSET)?;
    let fitness = research::select_actions(network, &FITNESS_ACTIONS, OTHERS_OFFSET)?;
    let codebook = network.codebook();
    let unnamed = drawn::unnamed(NEGATIVE_ROUNDS);
    let codes = drawn::map(&unnamed, codebook.settings(), |_, features| {
        codebook.encode(&features)
    })?;
    let examples = Vec::from_iter(codes.iter().map(|codes| Example::new("", codes)));
    save(DEFAULT, default.to_bytes())?;
    save(FITNESS, research::link_file(&fitness, &default))?;
    save(
        NEGATIVES,
        research::negatives_file(codebook, &examples, NEGATIVE_COUNT),
    )
}

/// A model's file, or the default's link to `fitness`.
pub fn read(name: &Path) -> Result<Model> {
    if name.as_os_str() == "fitness" {
        return Ok(fs::read_to_string(FITNESS)?
            .parse::<Link>()?
            .open(&read(DEFAULT.as_ref())?)?);
    }
    Ok(Model::from_bytes(&fs::read(name)?)?)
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
        adapted
            .model
            .with_view("side")?
            .with_terms(IXMAS_TERMS.into())
            .to_bytes(),
    )
}

fn save(path: &str, contents: impl AsRef<[u8]>) -> Result<()> {
    note(format!("Writing {path}"));
    Ok(fs::write(path, contents)?)
}
