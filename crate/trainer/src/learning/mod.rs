//! From clips to a model: features, kept on disk; then codes, kept in memory; then the classifier.

mod cache;
mod corpus;
mod everyday;
mod extraction;
mod groups;
mod shard;

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use kinelet::learn::{Codebook, Example, Variation, check_labels, fit, with_negatives};
use kinelet::settings::Settings;
use kinelet::{Model, NONE};

use crate::data::Clip;
use crate::progress::note;
pub use cache::Cache;
pub use corpus::Corpus;
pub use extraction::{encode, extract, features};
pub use shard::Shard;

/// Everything besides the clips that decides which model is learnt.
#[derive(Clone)]
pub struct Recipe {
    pub dictionary: Dictionary,
    /// Varied copies of each clip to learn from, besides the clip as filmed.
    pub augment: usize,
    /// Labels whose mirror image is the same action, or `all`.
    pub mirror: Vec<String>,
    pub seed: u64,
}

/// Where a model's codebook, and with it every setting, comes from.
#[derive(Clone)]
pub enum Dictionary {
    Learn(Box<Settings>),
    Reuse(Codebook),
}

impl Recipe {
    pub const DEFAULT_AUGMENT: usize = Variation::DEFAULT_COUNT - 1;

    pub fn new(settings: Settings) -> Self {
        let dictionary = Dictionary::Learn(Box::new(settings));
        Self {
            dictionary,
            augment: Self::DEFAULT_AUGMENT,
            mirror: Vec::new(),
            seed: 0,
        }
    }

    pub fn settings(&self) -> &Settings {
        match &self.dictionary {
            Dictionary::Learn(settings) => settings,
            Dictionary::Reuse(codebook) => codebook.settings(),
        }
    }

    fn mirrors(&self, label: &str) -> bool {
        self.mirror.iter().any(|name| covers(name, label))
    }

    fn check(&self, clips: &[Clip]) -> Result<()> {
        let labels: BTreeSet<_> = clips.iter().map(|clip| clip.label.as_str()).collect();
        // The core would refuse these too, but only after the long work.
        ensure!(
            labels.len() > 1,
            "every clip has the same label. Add clips of another action, or of {NONE}"
        );
        check_labels(labels.iter().copied())?;
        ensure!(
            self.mirror.is_empty() || self.augment > 0,
            "mirror images are varied copies, and --augment is 0. Raise it, or drop --mirror"
        );
        if let Some(name) = self
            .mirror
            .iter()
            .find(|name| !labels.iter().any(|label| covers(name, label)))
        {
            bail!(
                "--mirror names \"{name}\", which no clip has. The labels are {}",
                Vec::from_iter(labels).join(", ")
            );
        }
        Ok(())
    }
}

fn covers(name: &str, label: &str) -> bool {
    let name = name.trim().to_lowercase();
    name == "all" || name == label.to_lowercase()
}

/// Learns a model. The same clips and recipe give the same bytes, whatever the cache holds.
pub fn train(clips: &[Clip], recipe: &Recipe, cache: &Cache) -> Result<Model> {
    let corpus = Corpus::new(clips, recipe, cache)?;
    corpus.extract()?;
    let codebook = corpus.codebook(|_| true)?;
    let codes = corpus.encode(&codebook)?;
    note("Fitting the classifier");
    let everyday = everyday::codes(&codebook, cache)?;
    let mut examples = corpus.examples(&codes, |_| true);
    // There are no more groups than clips.
    examples.extend(
        (clips.len()..)
            .zip(&everyday)
            .map(|(group, codes)| Example {
                group,
                ..Example::new(NONE, codes)
            }),
    );
    let model = fit(&codebook, &examples, recipe.seed)?;
    Ok(with_negatives(&model, &examples, recipe.seed)?)
}
