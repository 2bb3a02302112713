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
use crate::view::{FIRST_VIEW, ViewWeights};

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
    let hits = map_indices(FOLDS, |held_out| {
        let (unseen, seen): (Vec<_>, Vec<_>) =
            (0..tested.len()).partition(|&index| fold(&tested, index) == held_out);
        let seen = seen.into_iter().map(|index| tested[index]);
        let seen = Vec::from_iter(seen.chain(quiet.iter().copied()));
        let model = carry(&source, &seen, to, form)?;
        let is_right = |index: &usize| {
            predict(&model, tested[*index].pair.target).label == tested[*index].label
        };
        Ok(unseen.into_iter().filter(is_right).count())
    });
    let after = hits.into_iter().sum::<Result<usize>>()?;
    let before = tested.iter().filter(|pair| pair.was_right).count();
    let fell_back = after < before;
    let used = Vec::from_iter(pairs.iter().filter(|_| !fell_back));
    Ok(Adaptation {
        model: carry(&source, &used, to, form)?,
        before: before as f32 / tested.len() as f32,
        after: after as f32 / tested.len() as f32,
        fell_back,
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
    carry(
        &source,
        &Vec::from_iter(&pairs::label(&source, pairs)?),
        to,
        form,
    )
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

/// The model with the view `to` first. With no pairs, that is a copy of the view that it uses.
fn carry(model: &Model, pairs: &[&Labelled], to: &str, form: Form) -> Result<Model> {
    let view = match form {
        _ if pairs.is_empty() => model.view(0).weights.clone(),
        Form::Corrected => corrected::view(model, pairs),
        Form::Paper {
            lambda,
            rho,
            sources,
        } => paper::view(model, pairs, sources, Penalties { lambda, rho })?,
    };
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
