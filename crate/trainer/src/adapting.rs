//! Carrying a model to another camera, from pairs of clips or from two long recordings.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use kinelet::learn::{
    Adaptation, Codes, Example, FEWEST_PAIRS, Form, Pair, adapt, align, check_views,
};
use kinelet::{Model, NONE};

use crate::data::{Clip, Pairs};
use crate::learning::{Cache, Corpus, Dictionary, Recipe};
use crate::progress::note;

/// What to carry where.
pub struct Adapter<'a> {
    pub model: &'a Model,
    pub from: &'a str,
    pub to: &'a str,
    pub cache: &'a Cache,
}

pub struct Adapted {
    pub adaptation: Adaptation,
    pub pairs: usize,
    /// How many seconds later a moment comes in the second recording.
    pub offset: Option<f32>,
}

impl Adapter<'_> {
    /// With `paper`, its λ and ρ, DTSC is used as published and learns from every source clip.
    pub fn on_pairs(
        &self,
        clips: &[Clip],
        augment: usize,
        paper: Option<(f32, f32)>,
    ) -> Result<Adapted> {
        self.check()?;
        let Pairs { sources, targets } = Pairs::find(clips, self.from, self.to, paper.is_some())?;
        let labels = sources.iter().map(|clip| self.known_label(clip));
        let labels = labels.collect::<Result<Vec<_>>>()?;
        ensure!(
            targets.len() >= FEWEST_PAIRS,
            "too few pairs: there are {}, and it takes {}. Do each action a few times in front of both cameras",
            targets.len(),
            FEWEST_PAIRS
        );
        ensure!(
            paper.is_none() || labels.iter().all(Option::is_some),
            "the paper's form learns from the source clips' labels. Label them all, or drop --form"
        );
        let source_codes = self.encode(&sources, if paper.is_some() { augment } else { 0 })?;
        let target_codes = self.encode(&targets, augment)?;

        let labelled = || labels.iter().zip(&source_codes);
        let pairs = labelled()
            .zip(&target_codes)
            .map(|((&label, source), target)| Pair {
                label,
                source: &source[0],
                target: &target[0],
                variations: &target[1..],
            });
        let examples = labelled()
            .enumerate()
            .flat_map(|(group, (&label, variations))| {
                (variations.iter()).filter_map(move |codes| {
                    Some(Example {
                        group,
                        ..Example::new(label?, codes)
                    })
                })
            });
        let sources = &examples.collect::<Vec<_>>();
        let form = paper.map_or(Form::Corrected, |(lambda, rho)| Form::Paper {
            lambda,
            rho,
            sources,
        });
        self.adapt(&pairs.collect::<Vec<_>>(), form, None)
    }

    /// The recordings show one scene, from the old camera and from the new.
    pub fn on_recordings(&self, source: &Path, target: &Path) -> Result<Adapted> {
        self.check()?;
        let codes = self.encode(&[source, target].map(Clip::whole), 0)?;
        let alignment = align(self.model, &codes[0][0], &codes[1][0], self.from)?;
        note(format!(
            "Lined up: a moment comes {:+.2} s later in {}",
            alignment.offset,
            target.display()
        ));
        self.adapt(&alignment.pairs(), Form::Corrected, Some(alignment.offset))
    }

    fn adapt(&self, pairs: &[Pair], form: Form, offset: Option<f32>) -> Result<Adapted> {
        note(format!("Adapting on {} pairs", pairs.len()));
        Ok(Adapted {
            adaptation: adapt(self.model, pairs, self.from, self.to, form)?,
            pairs: pairs.len(),
            offset,
        })
    }

    /// The core would refuse these too, but only after the long work.
    fn check(&self) -> Result<()> {
        ensure!(
            self.from.to_lowercase() != self.to.to_lowercase(),
            "--from and --to name one view. Give the new camera another name"
        );
        Ok(check_views(self.model, self.from, self.to)?)
    }

    /// The clip's label as the model spells it.
    fn known_label(&self, clip: &Clip) -> Result<Option<&str>> {
        let mut known = self
            .model
            .actions()
            .iter()
            .map(String::as_str)
            .chain([NONE]);
        match known.find(|label| label.to_lowercase() == clip.label.to_lowercase()) {
            None if !clip.label.is_empty() => bail!(
                "{clip} is labelled \"{}\", but the model knows only {}. Relabel it, as {NONE} if need be",
                clip.label,
                self.model.actions().join(", ")
            ),
            label => Ok(label),
        }
    }

    /// For each clip, the codes of its variations, the first being as filmed.
    fn encode(&self, clips: &[Clip], augment: usize) -> Result<Vec<Vec<Codes>>> {
        let recipe = Recipe {
            dictionary: Dictionary::Reuse(self.model.codebook().clone()),
            augment,
            ..Recipe::new(self.model.settings().clone())
        };
        let corpus = Corpus::hashed(clips, &recipe, self.cache)?;
        corpus.extract()?;
        corpus.encode(self.model.codebook())
    }
}
