//! Clips in all their variations, streamed from the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use blake3::{Hash, Hasher};
use kinelet::learn::{Codebook, Codes, DescriptorSample, Example, Features, Variation};
use rayon::prelude::*;

use super::{Cache, Dictionary, Recipe, Shard, groups};
use crate::data::Clip;
use crate::progress;
use crate::video::{self, Video};

/// What one recipe learns from. Filters and results go by a clip's place in the list.
pub struct Corpus<'a> {
    clips: &'a [Clip],
    recipe: &'a Recipe,
    cache: &'a Cache,
    /// For each clip, its variations, the first being as filmed.
    entries: Vec<Vec<Entry>>,
    groups: Vec<usize>,
}

struct Entry {
    variation: Variation,
    key: Hash,
}

impl<'a> Corpus<'a> {
    /// Reads the files only to hash them.
    pub fn new(clips: &'a [Clip], recipe: &'a Recipe, cache: &'a Cache) -> Result<Self> {
        recipe.check(clips)?;
        Self::hashed(clips, recipe, cache)
    }

    /// Fills the cache for one share of the clips, and reads no other. Nothing is trimmed, since
    /// the other shares may have been done days ago.
    pub fn extract_shard(
        clips: &[Clip],
        shard: Shard,
        recipe: &Recipe,
        cache: &Cache,
    ) -> Result<()> {
        recipe.check(clips)?;
        Corpus::hashed(&shard.of(clips), recipe, cache)?
            .fill_cache()
            .map(drop)
    }

    /// Like [`Self::new`], for clips that need not be enough to learn a model from.
    pub(crate) fn hashed(clips: &'a [Clip], recipe: &'a Recipe, cache: &'a Cache) -> Result<Self> {
        let paths: BTreeSet<_> = clips.iter().map(|clip| clip.path.as_path()).collect();
        let hashes = paths.into_par_iter().map(|path| {
            Ok((
                path,
                content(path).with_context(|| format!("cannot read {}", path.display()))?,
            ))
        });
        let hashes: BTreeMap<_, _> = hashes.collect::<Result<_>>()?;
        let contents: Vec<_> = clips
            .iter()
            .map(|clip| hashes[clip.path.as_path()])
            .collect();
        let entries = clips
            .iter()
            .zip(&contents)
            .map(|(clip, content)| entries(clip, content, recipe));
        let entries = entries.collect::<Result<_>>()?;
        Ok(Self {
            clips,
            recipe,
            cache,
            entries,
            groups: groups::number(clips, &contents),
        })
    }

    /// For each clip a number from 0, the same for those that share a person, a file or a take.
    pub fn groups(&self) -> &[usize] {
        &self.groups
    }

    /// Fills the cache with what it lacks, having first checked every clip that this needs.
    pub fn extract(&self) -> Result<()> {
        if self.fill_cache()? {
            self.cache.trim();
        }
        Ok(())
    }

    /// Tells whether anything was added.
    fn fill_cache(&self) -> Result<bool> {
        let (mut clips, mut lacking) = (Vec::new(), Vec::new());
        for (clip, entries) in self.clips.iter().zip(&self.entries) {
            let missing: Vec<_> = entries
                .iter()
                .filter(|entry| !self.cache.claim(&entry.key))
                .collect();
            if !missing.is_empty() {
                clips.push(clip.clone());
                lacking.push(missing);
            }
        }
        if clips.is_empty() {
            progress::note("Every clip's features are in the cache");
            return Ok(false);
        }
        video::check(&clips)?;
        let title = format!(
            "Extracting features from {} of {} clips",
            clips.len(),
            self.clips.len()
        );
        video::map(&title, &clips, |index, video| {
            self.compute(video, &lacking[index]).map(drop)
        })?;
        Ok(true)
    }

    /// The recipe's own codebook, or else one learnt from the chosen clips alone.
    pub fn codebook(&self, chosen: impl Fn(usize) -> bool) -> Result<Codebook> {
        let settings = match &self.recipe.dictionary {
            Dictionary::Reuse(codebook) => return Ok(codebook.clone()),
            Dictionary::Learn(settings) => settings,
        };
        let clips: Vec<_> = (0..self.clips.len()).filter(|&clip| chosen(clip)).collect();
        let bar = progress::stage(
            format!("Sampling descriptors from {} clips", clips.len()),
            clips.len(),
        );
        let mut sample = DescriptorSample::new(settings, self.recipe.seed);
        for clip in bar.wrap_iter(clips.into_iter()) {
            for entry in &self.entries[clip] {
                sample.add(&self.features(clip, entry)?);
            }
        }
        progress::note("Learning the dictionary");
        Ok(sample.learn()?)
    }

    /// For each clip, the codes of its variations, the first being as filmed.
    pub fn encode(&self, codebook: &Codebook) -> Result<Vec<Vec<Codes>>> {
        let bar = progress::stage(
            format!("Coding {} clips", self.clips.len()),
            self.clips.len(),
        );
        let codes = self.entries.par_iter().enumerate().map(|(clip, entries)| {
            let codes = entries
                .iter()
                .map(|entry| Ok(codebook.encode(&self.features(clip, entry)?)));
            codes.collect::<Result<_>>().inspect(|_| bar.inc(1))
        });
        codes.collect()
    }

    /// Every variation of the chosen clips, given what [`Self::encode`] returned.
    pub fn examples<'b>(
        &'b self,
        codes: &'b [Vec<Codes>],
        chosen: impl Fn(usize) -> bool,
    ) -> Vec<Example<'b>> {
        let clips = codes.iter().enumerate().filter(|(clip, _)| chosen(*clip));
        let examples = clips.flat_map(|(clip, variations)| {
            let (label, group) = (self.clips[clip].label.as_str(), self.groups[clip]);
            variations.iter().map(move |codes| Example {
                group,
                ..Example::new(label, codes)
            })
        });
        examples.collect()
    }

    fn features(&self, clip: usize, entry: &Entry) -> Result<Features> {
        match self.cache.get(&entry.key) {
            Some(features) => Ok(features),
            None => Ok(self
                .compute(Video::open(&self.clips[clip])?, &[entry])?
                .remove(0)),
        }
    }

    /// One decoding feeds every variation.
    fn compute(&self, video: Video, entries: &[&Entry]) -> Result<Vec<Features>> {
        let settings = &self.recipe.settings().features;
        let variations = Vec::from_iter(entries.iter().map(|entry| entry.variation.clone()));
        let features = super::extract(video, settings, &variations, |_| Ok(()))?;
        let features = features.into_iter().zip(entries);
        features
            .map(|(features, entry)| self.cache.put(&entry.key, &features).map(|()| features))
            .collect()
    }
}

fn content(path: &Path) -> Result<Hash> {
    let mut hasher = Hasher::new();
    let files = if path.is_dir() {
        video::pictures(path)?
    } else {
        vec![path.into()]
    };
    for file in files {
        hasher.update_reader(File::open(file)?)?;
    }
    Ok(hasher.finalize())
}

fn entries(clip: &Clip, content: &Hash, recipe: &Recipe) -> Result<Vec<Entry>> {
    let footage = (content.as_bytes(), clip.start.unwrap_or(0.0), clip.end);
    // Seeded by the footage, so that a clip keeps its entries when it moves or others are added.
    let seed = blake3::hash(&serde_json::to_vec(&(footage, recipe.seed))?);
    let seed = u64::from_le_bytes(*seed.as_bytes().first_chunk().expect("a hash has 32 bytes"));
    let variations = Variation::for_training(recipe.augment + 1, recipe.mirrors(&clip.label), seed);
    let entries = variations.into_iter().map(|variation| {
        let revisions = (Features::VERSION, video::REVISION);
        let identity = (revisions, footage, &recipe.settings().features, &variation);
        Ok(Entry {
            key: blake3::hash(&serde_json::to_vec(&identity)?),
            variation,
        })
    });
    entries.collect()
}
