//! Lines two recordings of one scene up by their motion, and cuts pairs from them.

use std::ops::Range;

use super::Pair;
use super::adapt::seen_from;
use crate::coding::Codes;
use crate::error::{Error, Result};
use crate::label::NONE;
use crate::matrix::{argmax, dot};
use crate::model::Model;
use crate::predict::score_window;

/// A peak of correlation counts if it is this far beyond chance, and this many times any other.
const LEAST_PEAK: f32 = 6.0;
const LEAST_LEAD: f32 = 1.35;
/// How many seconds out of step the recordings may be.
const FARTHEST: f32 = 60.0;
/// The least time, in seconds, that both must show.
const LEAST_OVERLAP: f32 = 5.0;
/// Changes slower than this many seconds are the cameras' own, and are ignored.
const TREND: f32 = 2.0;
/// A piece becomes a pair only if the model is this sure of what it shows.
const SURE: f32 = 0.6;

/// Recordings that begin together are of one scene from this correlation on: if their lengths
/// differ, and if they are the same.
const IN_STEP: (f32, f32) = (0.6, 0.3);

/// Two recordings of one scene, lined up and cut into labelled pairs.
pub struct Alignment {
    /// What happens at t seconds in the source recording happens at t + `offset` in the target.
    pub offset: f32,
    pieces: Vec<(String, Codes, Codes)>,
}

impl Alignment {
    /// For [`adapt`](super::adapt).
    pub fn pairs(&self) -> Vec<Pair<'_>> {
        let pieces = self.pieces.iter();
        let pairs = pieces.map(|(label, source, target)| Pair {
            label: Some(label),
            source,
            target,
            variations: &[],
        });
        pairs.collect()
    }
}

/// Lines up recordings from the view `from` and from a new camera, which may be up to a minute
/// out of step. The model labels the pieces of the first.
pub fn align(model: &Model, source: &Codes, target: &Codes, from: &str) -> Result<Alignment> {
    let model = seen_from(model, from)?;
    let settings = model.settings();
    let [a, b] = [source, target].map(|codes| motion_energy(codes, settings.ticks(TREND / 2.0)));
    let reach = settings.ticks(FARTHEST) as isize;
    let correlation =
        (-reach..=reach).map(|lag| correlation(&a, &b, lag, settings.ticks(LEAST_OVERLAP)));
    let lag = clear_peak(&correlation.collect::<Vec<_>>(), settings.ticks(0.5)).ok_or(Error::Training(
            "the recordings cannot be lined up; they must show the same movements, varied and for ten seconds or more, and begin within a minute of each other".into(),
        ))? - reach as f32;

    let (whole_lag, length) = (libm::roundf(lag) as isize, settings.ticks(settings.window));
    let mut pieces = Vec::new();
    let shared = overlap(a.len(), b.len(), whole_lag);
    for end in (shared.start + length..=shared.end).step_by(length / 2) {
        let scores = score_window(&model, source, end);
        let (best, other_end) = (argmax(&scores), end.saturating_add_signed(whole_lag));
        if scores[best] >= SURE {
            let label = model
                .actions()
                .get(best)
                .map_or(NONE, String::as_str)
                .into();
            pieces.push((
                label,
                source.part(end - length..end),
                target.part(other_end - length..other_end),
            ));
        }
    }
    Ok(Alignment {
        offset: lag / settings.features.rate,
        pieces,
    })
}

/// Whether two recordings that begin together could be views of one scene. One that shows no
/// movement could.
pub fn show_one_scene(model: &Model, one: &Codes, other: &Codes) -> bool {
    let settings = model.settings();
    let [a, b] = [one, other].map(|codes| motion_energy(codes, settings.ticks(TREND / 2.0)));
    let likeness = |lag| {
        correlation(&a, &b, lag, 1) / (overlap(a.len(), b.len(), lag).len().max(1) as f32).sqrt()
    };
    let least = if a.len().abs_diff(b.len()) > 1 {
        IN_STEP.0
    } else {
        IN_STEP.1
    };
    !one.moves() || !other.moves() || (-1..=1).any(|lag| likeness(lag) >= least)
}

/// How much more moves at each tick than in the `reach` ticks around it. Every camera sees this alike.
fn motion_energy(codes: &Codes, reach: usize) -> Vec<f32> {
    let amount =
        |signature: &[f32]| libm::logf(1.0 + signature.iter().map(|flow| flow.abs()).sum::<f32>());
    let amounts: Vec<f32> = codes.ticks[..codes.length]
        .iter()
        .map(|tick| amount(&tick.signature))
        .collect();
    let above_trend = |(at, amount): (usize, &f32)| {
        let around = &amounts[at.saturating_sub(reach)..amounts.len().min(at + reach + 1)];
        amount - around.iter().sum::<f32>() / around.len() as f32
    };
    amounts.iter().enumerate().map(above_trend).collect()
}

/// The ticks of the first recording that the second also shows.
fn overlap(first: usize, second: usize, lag: isize) -> Range<usize> {
    0_usize.saturating_add_signed(-lag)..first.min(second.saturating_add_signed(-lag))
}

/// The correlation at this lag, times the root of the overlap: how far it is beyond chance.
fn correlation(a: &[f32], b: &[f32], lag: isize, least_overlap: usize) -> f32 {
    let shared = overlap(a.len(), b.len(), lag);
    if shared.len() < least_overlap {
        return 0.0;
    }
    let b = &b[shared.start.saturating_add_signed(lag)..][..shared.len()];
    let a = &a[shared];
    dot(a, b) * (a.len() as f32 / (dot(a, a) * dot(b, b) + 1e-6)).sqrt()
}

/// The place of the highest value, between ticks, if nothing beyond `width` of it comes near.
fn clear_peak(values: &[f32], width: usize) -> Option<f32> {
    let best = argmax(values);
    let others = values
        .iter()
        .enumerate()
        .filter(|(at, _)| at.abs_diff(best) > width);
    let rival = others.fold(0.0, |rival, (_, &value)| value.max(rival));
    let [before, peak, after] = *values.get(best.checked_sub(1)?..)?.first_chunk()?;
    let is_clear = peak > LEAST_PEAK && peak > LEAST_LEAD * rival;
    is_clear.then(|| best as f32 + 0.5 * (after - before) / (2.0 * peak - before - after))
}
