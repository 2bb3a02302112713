//! Makes the new view, and tests it on pairs that it has not seen.

use super::dtsc::Penalties;
use super::pairs::{self, Labelled, Pair};
use super::{corrected, paper};
use crate::error::{Error, Result};
use crate::label::{NONE, is_name};
use crate::model::Model;
use crate::predict::predict;
use crate::solvers::map_indices;
use crate::train::Example;
use crate::view::{FIRST_VIEW, Fallback, MOST_FALLBACKS, ViewWeights};

const FOLDS: usize = 3;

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
    /// The actions that no pair shows. They are left to the source view, unless the pairs are taken for them.
    pub unpaired: Vec<String>,
}

/// Adds the view `to`, or replaces it, by DTSC from the view `from`. A model that has never been
/// adapted takes `from` as the name of its only view.
pub fn adapt(
    model: &Model,
    pairs: &[Pair],
    from: &str,
    to: &str,
    form: Form,
) -> Result<Adaptation> {
    check_views(model, from, to)?;
    let source = seen_from(model, from)?;
    let pairs = pairs::label(&source, pairs)?;
    let (quiet, tested): (Vec<_>, Vec<_>) = pairs.iter().partition(|pair| pair.label == NONE);
    let unpaired = unpaired(&source, &tested);
    // For each fold, its pairs and a model that has not seen them.
    let folds = map_indices(FOLDS, |held_out| {
        let (unseen, seen): (Vec<_>, Vec<_>) =
            (0..tested.len()).partition(|&index| fold(&tested, index) == held_out);
        let seen = seen.into_iter().map(|index| tested[index]);
        let seen = Vec::from_iter(seen.chain(quiet.iter().copied()));
        Ok((unseen, carry(&source, &seen, form)?))
    });
    let folds = folds.into_iter().collect::<Result<Vec<_>>>()?;
    let hits = |guarded: &[String]| {
        let mut hits = Vec::new();
        for (unseen, view) in &folds {
            let model = with_view(&source, guard(&source, view.clone(), guarded, form), to)?;
            let is_right = |pair: &&Labelled| predict(&model, pair.pair.target).label == pair.label;
            hits.extend(unseen.iter().map(|&index| tested[index]).filter(is_right));
        }
        Ok::<_, Error>(hits)
    };
    let before = Vec::from_iter(tested.iter().copied().filter(|pair| pair.was_right));
    let (mut guarded, mut after) = (unpaired.clone(), hits(&unpaired)?);
    // If the new camera's clips are all taken for actions without pairs, those cannot stay as they were.
    if after.len() <= before.len() && before.len() < tested.len() {
        let is_mistaken = |action: &String| {
            (tested.iter()).any(|pair| predict(&source, pair.pair.target).label == *action)
        };
        guarded.retain(|action| !is_mistaken(action));
        after = hits(&guarded)?;
        let unguarded = hits(&[])?;
        if unguarded.len() > after.len() {
            (guarded, after) = (Vec::new(), unguarded);
        }
    }
    for action in source.actions() {
        let count = |pairs: &[&Labelled]| pairs.iter().filter(|pair| pair.label == *action).count();
        if count(&after) < count(&before) {
            let more = [&guarded[..], std::slice::from_ref(action)].concat();
            // An action that all others were taken for cannot be kept as it was.
            let kept = hits(&more)?;
            if kept.len() >= after.len() {
                (guarded, after) = (more, kept);
            }
        }
    }
    let fell_back = after.len() < before.len();
    let view = match fell_back {
        true => source.view(0).weights.clone(),
        false => guard(
            &source,
            carry(&source, &Vec::from_iter(&pairs), form)?,
            &guarded,
            form,
        ),
    };
    Ok(Adaptation {
        model: with_view(&source, view, to)?,
        before: before.len() as f32 / tested.len() as f32,
        after: after.len() as f32 / tested.len() as f32,
        fell_back,
        unpaired,
    })
}

/// Like [`adapt`], but with no test and no falling back: for measuring a form as it is.
#[cfg(feature = "research")]
pub fn adapt_untested(
    model: &Model,
    pairs: &[Pair],
    from: &str,
    to: &str,
    form: Form,
) -> Result<Model> {
    let source = seen_from(model, from)?;
    let pairs = pairs::label(&source, pairs)?;
    let pairs = Vec::from_iter(&pairs);
    let view = guard(
        &source,
        carry(&source, &pairs, form)?,
        &unpaired(&source, &pairs),
        form,
    );
    with_view(&source, view, to)
}

/// Refuses the names that [`adapt`] would, before any clip has been coded.
pub fn check_views(model: &Model, from: &str, to: &str) -> Result<()> {
    seen_from(model, from)?;
    if view_name(to)? == from {
        return Err(Error::Setting(format!(
            "both views are called \"{to}\"; give the new one another name"
        )));
    }
    Ok(())
}

/// Each label's pairs are cut into runs, since neighbours tend to be of one person or moment.
fn fold(pairs: &[&Labelled], index: usize) -> usize {
    let count = |pairs: &[&Labelled], label| pairs.iter().filter(|p| p.label == label).count();
    let label = pairs[index].label.as_str();
    match count(pairs, label) {
        1 => index % FOLDS,
        all => count(&pairs[..index], label) * FOLDS / all,
    }
}

pub fn seen_from(model: &Model, from: &str) -> Result<Model> {
    if !model.views().eq([FIRST_VIEW]) {
        return model.with_view(from);
    }
    let mut parts = model.parts();
    parts.views[0].name = view_name(from)?;
    Model::new(model.codebook().clone(), parts)
}

fn unpaired(model: &Model, pairs: &[&Labelled]) -> Vec<String> {
    let is_unpaired = |action: &&String| pairs.iter().all(|pair| pair.label != **action);
    model
        .actions()
        .iter()
        .filter(is_unpaired)
        .cloned()
        .collect()
}

/// With no pairs, it is a copy of the view that the model uses.
fn carry(model: &Model, pairs: &[&Labelled], form: Form) -> Result<ViewWeights> {
    match form {
        _ if pairs.is_empty() => Ok(model.view(0).weights.clone()),
        Form::Corrected => Ok(corrected::view(model, pairs)),
        Form::Paper {
            lambda,
            rho,
            sources,
        } => paper::view(model, pairs, sources, Penalties { lambda, rho }),
    }
}

/// Tuning makes the paired actions surer, and they would take the clips of these.
fn guard(model: &Model, mut view: ViewWeights, actions: &[String], form: Form) -> ViewWeights {
    if matches!(form, Form::Corrected) && !actions.is_empty() {
        let (mut source, actions) = (model.view(0).weights.clone(), actions.into());
        source.keep_fallbacks(MOST_FALLBACKS - 1);
        view.fallback = Some(Box::new(Fallback {
            view: source,
            actions,
        }));
    }
    view
}

/// The model with this view first, under the name `to`.
fn with_view(model: &Model, view: ViewWeights, to: &str) -> Result<Model> {
    let (mut parts, name) = (model.parts(), to.into());
    parts.views.retain(|old| old.name != name);
    if parts.views.len() == Model::MAX_VIEWS {
        return Err(Error::Training(
            "a model holds 32 views; replace one, or start from an earlier model".into(),
        ));
    }
    parts.views.insert(0, ViewWeights { name, ..view });
    Model::new(model.codebook().clone(), parts)
}

fn view_name(name: &str) -> Result<String> {
    let fault = || Error::Setting("a view's name must be one line of 1 to 200 characters".into());
    is_name(name).then(|| name.into()).ok_or_else(fault)
}
