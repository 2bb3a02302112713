//! What the default model's classifier learns from.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use kinelet::learn::{self, Codebook, Codes, Example, Variation};
use kinelet::{Model, NONE};

use crate::drawn::{self, Drawn};
use crate::footage::{self, Footage};

pub const SETS: [&str; 7] = [
    "chalearn",
    "everyday",
    "ixmas",
    "kth",
    "ucf-sports",
    "ucf101",
    "weizmann",
];
/// The default model's actions. It learns any other as `none`.
pub const ACTIONS: [&str; 7] = [
    "bend",
    "jump",
    "jumping-jack",
    "punch",
    "squat",
    "walk",
    "wave",
];
pub const ARM_ACTIONS: [&str; 3] = ["clap", "punch", "wave"];

const DRAWN_CLIPS: usize = 9600;
/// A set with this many clips of a label counts as much as that many drawn clips, and a larger set
/// by the square root, so that no one set decides.
const TYPICAL_CLIPS: f32 = 250.0;
/// Drawn people are least lifelike when they are doing nothing in particular.
const REAL_NONE_WEIGHT: f32 = 3.0;

pub struct Recipe {
    codebook: Codebook,
    pub drawn: Vec<Drawn>,
    real: Vec<(Footage, Vec<Codes>)>,
}

fn learnt_as(movement: Option<&'static str>) -> &'static str {
    movement
        .filter(|name| ACTIONS.contains(name))
        .unwrap_or(NONE)
}

/// As filmed; mirrored, zoomed and at other speeds, less so in the large sets; and as a laptop sees it.
fn variations(footage: &Footage, seed: usize) -> Vec<Variation> {
    let count = match footage.set {
        "ixmas" | "ucf101" | "ucf-sports" => 2,
        _ => 4,
    };
    let mut variations = Variation::for_training(count, true, seed as u64);
    let is_seated = footage
        .scored_as()
        .is_some_and(|name| name == NONE || ARM_ACTIONS.contains(&name));
    if let Some(region) = footage.upper_body().filter(|_| is_seated) {
        variations.push(Variation {
            region,
            ..Variation::default()
        });
    }
    variations
}

impl Recipe {
    pub fn new(data: &Path, codebook: &Codebook) -> Result<Self> {
        let all = footage::read(data, &SETS)?.into_iter().enumerate();
        let used = all.filter(|(index, clip)| {
            clip.scored_as().is_some() || (clip.is_other_movement() && index % 3 == 0)
        });
        let used: Vec<_> = used.map(|(_, footage)| footage).collect();
        let clips: Vec<_> = used.iter().map(|footage| footage.clip.clone()).collect();
        let codes = footage::encode(codebook, &clips, |index| variations(&used[index], index))?;
        Ok(Self {
            codebook: codebook.clone(),
            drawn: drawn::encode(codebook, DRAWN_CLIPS)?,
            real: used.into_iter().zip(codes).collect(),
        })
    }

    /// Learns from all the drawn clips, and from the real ones that are `allowed`.
    pub fn fit(&self, allowed: impl Fn(&Footage) -> bool) -> Result<Model> {
        let mut examples = Vec::new();
        for (group, Drawn { movement, codes }) in self.drawn.iter().enumerate() {
            // Neighbours share a group, or calibration's folds would follow the turns of the actions.
            examples.push(Example {
                group: group / 48,
                ..Example::new(learnt_as(Some(movement)), codes)
            });
        }
        let real: Vec<_> = self
            .real
            .iter()
            .filter(|(footage, _)| allowed(footage))
            .collect();
        let kind = |footage: &Footage| (footage.set, learnt_as(footage.scored_as()));
        let (mut sizes, mut people) = (HashMap::new(), HashMap::new());
        for (footage, codes) in &real {
            *sizes.entry(kind(footage)).or_insert(0.0) += codes.len() as f32;
        }
        for (footage, codes) in &real {
            let (label, next) = (kind(footage).1, self.drawn.len() + people.len());
            let group = *people
                .entry(footage.clip.subject.as_ref().unwrap_or(&footage.name))
                .or_insert(next);
            let emphasis = if label == NONE { REAL_NONE_WEIGHT } else { 1.0 };
            let weight = emphasis * (TYPICAL_CLIPS / sizes[&kind(footage)]).sqrt();
            examples.extend(codes.iter().map(|codes| Example {
                label,
                codes,
                group,
                weight,
            }));
        }
        Ok(learn::fit(&self.codebook, &examples, 0)?)
    }
}
