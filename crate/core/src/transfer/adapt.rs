//! Checks the pairs, makes the new view, and tests it on pairs that it has not seen.

use super::dtsc::Penalties;
use super::{corrected, paper};
use crate::learn::map_indices;
use crate::model::is_label;
use crate::view::StoredView;
use crate::{Codes, Error, Example, Model, NONE, Result};

const FOLDS: usize = 3;

/// One event, as two cameras saw it. The two clips begin and end at about the same moments.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    /// One of the model's actions or [`NONE`]. Without it, the model names the source clip's action.
    pub label: Option<&'a str>,
    /// From the camera that the model knows.
    pub source: &'a Codes,
    /// From the new camera.
    pub target: &'a Codes,
    /// The new camera's clip in other [`crate::Variation`]s. Optional; they add a few points.
    pub variations: &'a [Codes],
}

/// How DTSC is used.
#[derive(Clone, Copy, Default)]
pub enum Form<'a> {
    /// The code corrects the new camera's vector for the model's own SVMs, which are then tuned on
    /// the pairs.
    #[default]
    Corrected,
    /// As published: new SVMs are trained on the codes of the source camera's clips.
    Paper {
        /// The weight of the code's L1 norm; the paper has 0.4.
        lambda: f32,
        /// The weight of the other classes' dictionaries; the paper has 5.
        rho: f32,
        /// Labelled clips from the source camera.
        sources: &'a [Example<'a>],
    },
}

/// A model that has been carried to another camera.
pub struct Adaptation {
    /// It has all its old views, and uses the new one.
    pub model: Model,
    /// The accuracy on the new camera's clips before adapting.
    pub before: f32,
    /// The same after adapting, with each clip's pair held out.
    pub after: f32,
    /// Adapting did worse, so the new view is a copy of the source view.
    pub fell_back: bool,
}

/// A pair whose label is known.
pub struct Labelled<'a> {
    pub label: String,
    pub pair: Pair<'a>,
}

impl Model {
    /// The fewest pairs of actions that adapting takes.
    pub const FEWEST_PAIRS: usize = 4;

    /// Adds the view `to`, or replaces it, by DTSC from the view `from`. A model that has never been
    /// adapted takes `from` as the name of its only view.
    pub fn adapt(&self, pairs: &[Pair], from: &str, to: &str, form: Form) -> Result<Adaptation> {
        let source = self.seen_from(from)?;
        let pairs = source.label_pairs(pairs, to)?;
        let tested: Vec<_> = pairs.iter().filter(|pair| pair.label != NONE).collect();
        // Neighbours in the list tend to be of one person or moment, so they share a fold.
        let fold = |index: usize| {
            let same = |pair: &&&Labelled| pair.label == tested[index].label;
            let (rank, all) = (
                tested[..index].iter().filter(same),
                tested.iter().filter(same),
            );
            (rank.count() * FOLDS / all.clone().count() + usize::from(all.count() == 1) * index)
                % FOLDS
        };
        let is_right =
            |model: &Model, pair: &Labelled| model.predict(pair.pair.target).label == pair.label;
        let hits = map_indices(FOLDS, |held_out| {
            let (unseen, seen): (Vec<_>, Vec<_>) =
                (0..tested.len()).partition(|&index| fold(index) == held_out);
            let quiet = pairs.iter().filter(|pair| pair.label == NONE);
            let seen: Vec<_> = seen
                .into_iter()
                .map(|index| tested[index])
                .chain(quiet)
                .collect();
            let model = source.with_new_view(source.carry(&seen, to, form)?)?;
            Ok(unseen
                .into_iter()
                .filter(|&index| is_right(&model, tested[index]))
                .count())
        });
        let after = hits.into_iter().sum::<Result<usize>>()?;
        let before = tested.iter().filter(|pair| is_right(&source, pair)).count();
        let view = match after < before {
            true => StoredView {
                name: to.into(),
                ..source.view(0).stored.clone()
            },
            false => source.carry(&Vec::from_iter(&pairs), to, form)?,
        };
        Ok(Adaptation {
            model: source.with_new_view(view)?,
            before: before as f32 / tested.len() as f32,
            after: after as f32 / tested.len() as f32,
            fell_back: after < before,
        })
    }

    /// Like [`Self::adapt`], but with no test and no falling back: for measuring a form as it is.
    pub fn adapt_untested(&self, pairs: &[Pair], from: &str, to: &str, form: Form) -> Result<Self> {
        let source = self.seen_from(from)?;
        let pairs = source.label_pairs(pairs, to)?;
        source.with_new_view(source.carry(&Vec::from_iter(&pairs), to, form)?)
    }

    pub(super) fn seen_from(&self, from: &str) -> Result<Self> {
        if !self.views().eq([Self::FIRST_VIEW]) {
            return self.with_view(from);
        }
        let mut parts = self.parts();
        parts.views[0].name = view_name(from)?;
        Self::new(self.codebook().clone(), parts)
    }

    fn label_pairs<'a>(&self, pairs: &[Pair<'a>], to: &str) -> Result<Vec<Labelled<'a>>> {
        if view_name(to)? == self.view(0).stored.name {
            return Err(Error::Setting(format!(
                "both views are called \"{to}\"; give the new one another name"
            )));
        }
        let mut labelled = Vec::new();
        for &pair in pairs {
            let label = pair
                .label
                .map_or_else(|| self.predict(pair.source).label, Into::into);
            if label != NONE && !self.actions().contains(&label) {
                let known = self.actions().join(", ");
                return Err(Error::Training(format!(
                    "a pair is labelled \"{label}\", but the model knows only {known}"
                )));
            }
            if pair.source.moves() && pair.target.moves() {
                labelled.push(Labelled { label, pair });
            }
        }
        let useful = labelled.iter().filter(|pair| pair.label != NONE).count();
        if useful < Self::FEWEST_PAIRS {
            return Err(Error::Training(format!(
                "too few pairs: {useful} show an action that moves in both cameras, and it takes {}; do each action a few times in front of both",
                Self::FEWEST_PAIRS
            )));
        }
        Ok(labelled)
    }

    fn carry(&self, pairs: &[&Labelled], to: &str, form: Form) -> Result<StoredView> {
        let view = match form {
            _ if pairs.is_empty() => self.view(0).stored.clone(),
            Form::Corrected => corrected::view(self, pairs),
            Form::Paper {
                lambda,
                rho,
                sources,
            } => paper::view(self, pairs, sources, Penalties { lambda, rho })?,
        };
        Ok(StoredView {
            name: to.into(),
            ..view
        })
    }

    fn with_new_view(&self, view: StoredView) -> Result<Self> {
        let mut parts = self.parts();
        parts.views.retain(|old| old.name != view.name);
        if parts.views.len() == Self::MAX_VIEWS {
            return Err(Error::Training(
                "a model holds 32 views; replace one, or start from an earlier model".into(),
            ));
        }
        parts.views.insert(0, view);
        Self::new(self.codebook().clone(), parts)
    }
}

fn view_name(name: &str) -> Result<String> {
    let fault = || Error::Setting("a view's name must be one line of 1 to 200 characters".into());
    (is_label(name) || name == NONE)
        .then(|| name.into())
        .ok_or_else(fault)
}

/// The pairs of each label.
pub fn by_label<'a, 'b>(pairs: &[&'a Labelled<'b>]) -> Vec<Vec<&'a Pair<'b>>> {
    let mut classes: Vec<(&str, Vec<&Pair>)> = Vec::new();
    for Labelled { label, pair } in pairs {
        match classes.iter_mut().find(|class| class.0 == label) {
            Some(class) => class.1.push(pair),
            None => classes.push((label, vec![pair])),
        }
    }
    classes.into_iter().map(|class| class.1).collect()
}
