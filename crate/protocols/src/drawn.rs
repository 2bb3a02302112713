//! The drawn video that the default model learns from.

use anyhow::{Context, Result};
use kinelet::learn::{Codebook, Extractor, Features, Variation};
use kinelet::research::{Projected, TrainingClip};
use kinelet::settings::Settings;
use kinelet::{Frame, PixelFormat};
use kinelet_puppet::{ACTIONS, EVERYDAY, Scene};
use kinelet_trainer::progress;
use rayon::prelude::*;

use crate::targets::{is_gesture, targets};

/// Movements that people go straight on from, one to another.
const EXERCISES: [&str; 4] = ["jumping-jack", "squat", "jump", "lunge"];

/// How many times a movement comes up in each round of clips. Arm actions have the most styles and
/// framings, and so need the most clips. So does whatever is most like them.
fn turns(movement: &str) -> usize {
    match movement {
        "invented" => 34,
        "wave" => 36,
        "punch" => 18,
        "clap" | "lunge" => 14,
        "swipe-left" | "swipe-right" | "squat" | "brush-teeth" => 10,
        "bend" | "push-up" | "walk" | "jumping-jack" | "scratch-head" => 7,
        "jump" | "hand-signs" => 5,
        "fiddle" | "fold-arms" | "sign" | "talk" => 4,
        "check-watch" | "gesture" | "point" | "raise-hand" | "lean-in" => 3,
        "laugh" | "nod" | "sign-repeat" | "reach" | "wiggle-fingers" | "step" | "turn" => 2,
        _ => 1,
    }
}

/// A clip of a movement. Its seeds count from 0, and tests count down from the greatest.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub movement: &'static str,
    pub seed: u64,
}

/// The clips of this many rounds.
pub fn clips(rounds: usize) -> Vec<Drawn> {
    let of_movement = |&movement| {
        (0..(rounds * turns(movement)) as u64).map(move |seed| Drawn { movement, seed })
    };
    ACTIONS
        .iter()
        .chain(EVERYDAY)
        .flat_map(of_movement)
        .collect()
}

/// Those of them that show invented or everyday movement, with nothing before it.
pub fn unnamed(rounds: usize) -> Vec<Drawn> {
    let mut clips = clips(rounds);
    clips.retain(|clip| EVERYDAY.contains(&clip.movement) && !clip.is_joined());
    clips
}

impl Drawn {
    /// One clip in four follows straight on from another movement.
    fn is_joined(self) -> bool {
        self.seed.is_multiple_of(4)
    }

    pub fn scene(self) -> Option<Scene> {
        if !self.is_joined() {
            return Scene::random(self.movement, self.seed);
        }
        let round = clips(1);
        let before = match self.seed % 12 {
            0 if is_gesture(self.movement) => "swipe-left",
            4 if is_gesture(self.movement) => "swipe-right",
            0 if matches!(self.movement, "bend" | "squat" | "punch") => "step",
            4 if self.movement == "wave" => "wave",
            4 | 8 if EXERCISES.contains(&self.movement) => {
                EXERCISES[self.seed as usize / 12 % EXERCISES.len()]
            }
            _ => round[(self.seed as usize * 31 + self.movement.len() * 17) % round.len()].movement,
        };
        Scene::random_after(before, self.movement, self.seed)
    }

    fn film(self, settings: &Settings) -> Result<(Scene, Features)> {
        let scene = self.scene().context("an unknown movement")?;
        let mut extractor = Extractor::new(&settings.features, &Variation::default())?;
        let mut grey = Vec::new();
        for number in 0..scene.frames() {
            scene.render(number, &mut grey);
            let frame = Frame::new(&grey, scene.width(), scene.height(), PixelFormat::Grey)?;
            extractor.push(&frame, number as f64 / scene.fps())?;
        }
        Ok((scene, extractor.finish()))
    }
}

/// Films the clips on every core.
pub fn map<T: Send>(
    clips: &[Drawn],
    settings: &Settings,
    work: impl Fn(&Scene, Features) -> T + Sync,
) -> Result<Vec<T>> {
    let bar = progress::stage(format!("Drawing {} clips", clips.len()), clips.len());
    let clip = |clip: &Drawn| {
        let (scene, features) = clip.film(settings)?;
        bar.inc(1);
        Ok(work(&scene, features))
    };
    clips.par_iter().map(clip).collect()
}

pub fn for_training(clips: &[Drawn], codebook: &Codebook) -> Result<Vec<TrainingClip>> {
    map(clips, codebook.settings(), |scene, features| {
        let points = Projected::new(codebook, &features);
        let targets = targets(scene, &points.strengths, codebook.settings().features.rate);
        TrainingClip { points, targets }
    })
}
