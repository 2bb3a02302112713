//! The clips protocol: leave one subject out within each set, with the trainer's own code.

use std::path::Path;

use anyhow::Result;
use kinelet::learn::Codebook;
use kinelet::settings::{Detector, Settings};
use kinelet_trainer::data::Clip;
use kinelet_trainer::evaluation::cross_validate;
use kinelet_trainer::learning::{Cache, Corpus, Dictionary, Recipe};

use crate::footage;
use crate::table::{self, mean, percent};

const SETS: [&str; 4] = ["weizmann", "ixmas", "ucf-sports", "ucf101"];
/// What the comparison's dictionaries are learnt from. None of it is tested.
const OTHER_SETS: [&str; 3] = ["chalearn", "everyday", "kth"];
/// The LRSC paper's four configurations.
pub const FOUR_WAYS: [&str; 4] = ["sc", "r+sc", "l+sc", "lrsc"];

pub fn defaults(data: &Path, codebook: &Codebook) -> Result<()> {
    let recipe = Recipe {
        dictionary: Dictionary::Reuse(codebook.clone()),
        ..Recipe::new(Settings::default())
    };
    print_header();
    print_row("Defaults", data, &recipe)
}

pub fn comparison(data: &Path) -> Result<()> {
    let mut rows = Vec::new();
    for name in FOUR_WAYS.into_iter().chain(["bow", "dtsc"]) {
        rows.push((format!("`{name}`"), Settings::preset(name)?));
    }
    let mut gabor = Settings::preset("dtsc")?.features;
    gabor.shape_flow = false;
    let mut motion = gabor.clone();
    (motion.detector, motion.points) = (Detector::Motion, Settings::default().features.points);
    for (name, features) in [("Gabor", gabor), ("motion", motion)] {
        let settings = Settings {
            features,
            ..Settings::preset("lrsc")?
        };
        rows.push((format!("`lrsc` on the {name} detector"), settings));
    }
    rows.push(("`default`".into(), Settings::default()));

    let others = footage::read(data, &OTHER_SETS)?;
    let others: Vec<_> = others.into_iter().map(|footage| footage.clip).collect();
    let cache = Cache::open(None)?;
    print_header();
    for (name, settings) in rows {
        let mut recipe = Recipe {
            augment: 0,
            ..Recipe::new(settings)
        };
        let corpus = Corpus::new(&others, &recipe, &cache)?;
        corpus.extract()?;
        recipe.dictionary = Dictionary::Reuse(corpus.codebook(|_| true)?);
        print_row(&name, data, &recipe)?;
    }
    Ok(())
}

fn print_header() {
    table::header([""].into_iter().chain(SETS));
}

fn print_row(name: &str, data: &Path, recipe: &Recipe) -> Result<()> {
    let cells = SETS
        .iter()
        .map(|set| accuracy(&footage::clips(data, set)?, recipe));
    table::row(name, cells.collect::<Result<Vec<_>>>()?);
    Ok(())
}

/// In per cent.
pub fn accuracy(clips: &[Clip], recipe: &Recipe) -> Result<String> {
    let verdicts = cross_validate(clips, recipe, &Cache::open(None)?, Some(usize::MAX))?.verdicts;
    Ok(percent(mean(
        verdicts
            .iter()
            .zip(clips)
            .map(|(verdict, clip)| verdict.label == clip.label),
    )))
}
