//! Testing each clip on a model that has seen neither it nor its person.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use kinelet::NONE;
use kinelet::learn::{check_labels, fit_and_predict};
use rayon::prelude::*;

use super::ClipScores;
use crate::data::Clip;
use crate::learning::{Cache, Corpus, Dictionary, Recipe};
use crate::progress;

/// Dictionaries learnt. Each serves the folds whose clips it has not seen.
const BLOCKS: usize = 3;
/// Past this many groups, leaving each out in turn would take time that grows as their square.
const MAX_SINGLE_GROUPS: usize = 200;
const FOLDS_OF_MANY_GROUPS: usize = 10;

/// The outcome for every clip, in the clips' order.
pub struct CrossValidation {
    pub verdicts: Vec<ClipScores>,
    /// The fold, from 0, in which each clip was tested.
    pub folds: Vec<usize>,
    /// How the folds were made, in words.
    pub method: String,
}

/// Leaves out one subject at a time, or one clip where there are no subjects; the rows of one file
/// or one take stay together. `max_folds` deals these groups into fewer folds.
pub fn cross_validate(
    clips: &[Clip],
    recipe: &Recipe,
    cache: &Cache,
    max_folds: Option<usize>,
) -> Result<CrossValidation> {
    let corpus = Corpus::new(clips, recipe, cache)?;
    let groups = corpus.groups().iter().max().map_or(0, |last| last + 1);
    let usual = if groups > MAX_SINGLE_GROUPS {
        FOLDS_OF_MANY_GROUPS
    } else {
        groups
    };
    let fold_count = max_folds.unwrap_or(usual).min(groups);
    ensure!(
        fold_count > 1,
        "cross-validation needs clips to leave out, but all share a person, a file or a take. \
         Add another person's clips, or remove the subject column to leave out one file at a time"
    );
    let folds: Vec<_> = corpus
        .groups()
        .iter()
        .map(|group| group % fold_count)
        .collect();
    warn_of_lone_labels(clips, &folds);
    corpus.extract()?;

    let blocks = match recipe.dictionary {
        Dictionary::Learn(_) => BLOCKS.min(fold_count),
        Dictionary::Reuse(_) => 1,
    };
    let mut verdicts = BTreeMap::new();
    for block in 0..blocks {
        let codebook = corpus.codebook(|clip| folds[clip] % blocks != block)?;
        let codes = corpus.encode(&codebook)?;
        let tested: Vec<_> = (block..fold_count).step_by(blocks).collect();
        let title = format!(
            "Testing {} of {fold_count} folds (round {} of {blocks})",
            tested.len(),
            block + 1
        );
        let bar = progress::stage(title, tested.len());
        let results = tested.into_par_iter().map(|fold| {
            let left_out: Vec<_> = (0..clips.len())
                .filter(|&clip| folds[clip] == fold)
                .collect();
            let examples = corpus.examples(&codes, |clip| folds[clip] != fold);
            let clip_codes = Vec::from_iter(left_out.iter().map(|&clip| &codes[clip][0]));
            let predictions = fit_and_predict(&codebook, &examples, &clip_codes, recipe.seed)
                .with_context(|| {
                    format!("cannot learn without the fold of {}", clips[left_out[0]])
                })?;
            let actions = check_labels(examples.iter().map(|example| example.label))?;
            bar.inc(1);
            let scores = predictions
                .into_iter()
                .map(|prediction| ClipScores::of(&actions, prediction));
            Ok(left_out.into_iter().zip(scores).collect())
        });
        verdicts.extend(
            results
                .collect::<Result<Vec<Vec<_>>>>()?
                .into_iter()
                .flatten(),
        );
    }
    let method = describe(clips, groups, fold_count, recipe);
    Ok(CrossValidation {
        verdicts: verdicts.into_values().collect(),
        folds,
        method,
    })
}

fn warn_of_lone_labels(clips: &[Clip], folds: &[usize]) {
    let mut folds_of: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (clip, fold) in clips
        .iter()
        .zip(folds)
        .filter(|(clip, _)| clip.label != NONE)
    {
        folds_of.entry(&clip.label).or_default().insert(fold);
    }
    for (label, _) in folds_of.iter().filter(|(_, folds)| folds.len() == 1) {
        progress::note(format!(
            "warning: every clip of \"{label}\" is in one fold, so none can be recognised. Add another person's"
        ));
    }
}

fn describe(clips: &[Clip], groups: usize, folds: usize, recipe: &Recipe) -> String {
    let unit = match clips.iter().filter(|clip| clip.subject.is_some()).count() {
        0 if groups == clips.len() => "clip",
        0 => "file or take",
        named if named == clips.len() => "subject",
        _ => "subject or unnamed clip",
    };
    let mut method = if folds == groups {
        format!("Cross-validation, leaving out one {unit} at a time ({folds} folds).")
    } else {
        format!("Cross-validation in {folds} folds, split by {unit}.")
    };
    if clips.iter().any(|clip| clip.subject.is_none()) {
        method += " A person in several clips that name no subject is no stranger to the model.";
    }
    if matches!(recipe.dictionary, Dictionary::Reuse(_)) {
        method += " The dictionary was given, and is taken not to have seen these people.";
    }
    method
}
