//! The public data sets, and what their classes are to the default model.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use kinelet::learn::{Codebook, Codes, Variation};
use kinelet::{NONE, Region};
use kinelet_trainer::data::{self, Clip};
use kinelet_trainer::{learning, video};

/// Where a laptop camera would frame each person, by video or by set. The boxes are model-labelled.
static UPPER_BODIES: LazyLock<HashMap<String, Region>> = LazyLock::new(|| {
    let list = csv::Reader::from_reader(&include_bytes!("../lists/upper-body.csv")[..]);
    let entry = |(path, x, y, width, height)| {
        (
            path,
            Region {
                x,
                y,
                width,
                height,
            },
        )
    };
    list.into_deserialize()
        .map(|row| entry(row.expect("the list is well formed")))
        .collect()
});

#[derive(Clone)]
pub struct Footage {
    pub set: &'static str,
    /// Its path under the folder of the data sets.
    pub name: String,
    pub clip: Clip,
}

pub fn clips(data: &Path, set: &str) -> Result<Vec<Clip>> {
    data::read(&[data.join(set).join("clips.csv")])
}

pub fn read(data: &Path, sets: &[&'static str]) -> Result<Vec<Footage>> {
    let mut all = Vec::new();
    for &set in sets {
        all.extend(clips(data, set)?.into_iter().map(|clip| {
            let file = clip.path.file_name().unwrap_or_default().display();
            let folder = clip
                .path
                .parent()
                .and_then(Path::file_name)
                .unwrap_or_default()
                .display();
            Footage {
                set,
                name: format!("{set}/{folder}/{file}"),
                clip,
            }
        }));
    }
    Ok(all)
}

impl Footage {
    /// The action that the stranger protocol tests with this clip.
    pub fn scored_as(&self) -> Option<&'static str> {
        Some(match (self.set, self.clip.label.as_str()) {
            _ if self.clip.view.as_deref() == Some("cam4") => return None,
            (_, "wave" | "wave1" | "wave2" | "handwaving") => "wave",
            (_, "swipe-left") => "swipe-left",
            (_, "swipe-right") => "swipe-right",
            (_, "punch" | "boxing") => "punch",
            (_, "clap" | "handclapping") => "clap",
            (_, "jack" | "JumpingJack") => "jumping-jack",
            (_, "BodyWeightSquats" | "crouch" | "squat") => "squat",
            (_, "pjump" | "JumpRope") | ("chalearn", "jump") => "jump",
            (_, "PushUps") => "push-up",
            (_, "Lunges" | "lunge") => "lunge",
            (_, "bend" | "pick-up") => "bend",
            (_, "walk" | "walking") => "walk",
            (_, "none" | "BrushingTeeth" | "point") => NONE,
            (_, "check-watch" | "cross-arms" | "scratch-head") => NONE,
            _ => return None,
        })
    }

    /// Whether it stands for all that a model has never met. No drawn movement may imitate these.
    pub fn is_unfamiliar(&self) -> bool {
        const MOVEMENTS: [&str; 11] = [
            "throw",
            "basketball-shot",
            "draw-x",
            "draw-triangle",
            "circle-clockwise",
            "circle-anticlockwise",
            "baseball-swing",
            "tennis-swing",
            "tennis-serve",
            "knock",
            "catch",
        ];
        self.set == "utd" && MOVEMENTS.contains(&self.clip.label.as_str())
    }

    pub fn upper_body(&self) -> Option<Region> {
        UPPER_BODIES
            .get(&self.name)
            .or(UPPER_BODIES.get(self.set))
            .copied()
    }
}

/// For each clip, its codes in each of its variations.
pub fn encode(
    codebook: &Codebook,
    clips: &[Clip],
    variations: impl Fn(usize) -> Vec<Variation> + Sync,
) -> Result<Vec<Vec<Codes>>> {
    let title = format!("Coding {} clips", clips.len());
    video::map(&title, clips, |index, video| {
        learning::encode(video, codebook, &variations(index), |_| Ok(()))
    })
}
