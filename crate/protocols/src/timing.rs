//! How long after a stroke or a repetition its event comes.

use std::path::Path;

use anyhow::{Context, Result};
use kinelet::{Event, Model, Options};
use kinelet_puppet::{Act, Scene};
use kinelet_trainer::video::{self, GreyFrame};
use rayon::prelude::*;

use crate::stranger::stream;
use crate::table::{self, mean, percent};
use crate::{footage, repetitions, silhouette};

/// Of each action. Their seeds count down from the greatest, which training never reaches.
const DRAWN_CLIPS: u64 = 100;
const SWIPES: [&str; 2] = ["swipe-left", "swipe-right"];
const EXERCISES: [&str; 4] = ["jumping-jack", "squat", "push-up", "lunge"];
/// An event that is further than this many seconds from a beat is not that beat's.
const REACH: f64 = 0.5;

pub fn run(data: &Path, models: &[Model]) -> Result<()> {
    table::header([
        "Event",
        "Video",
        "Beats",
        "Found",
        "Median lag, s",
        "In time, of those found",
    ]);
    let report = |event: &str, video: &str, lags: Vec<Option<f64>>, limit: f64| {
        let mut found = Vec::from_iter(lags.iter().flatten().copied());
        found.sort_by(f64::total_cmp);
        let cells = [
            video.into(),
            lags.len().to_string(),
            percent(mean(lags.iter().map(Option::is_some))),
            format!("{:.2}", found.get(found.len() / 2).unwrap_or(&f64::NAN)),
            percent(mean(found.iter().map(|lag| lag.abs() <= limit))),
        ];
        table::row(format!("{event}, within {limit} s"), cells);
    };
    report("Swipe", "drawn", drawn(models, &SWIPES, DRAWN_CLIPS)?, 0.2);
    report("Swipe", "utd", real(data, &models[0], &SWIPES)?, 0.2);
    report(
        "Repetition",
        "drawn",
        drawn(models, &EXERCISES, DRAWN_CLIPS)?,
        0.25,
    );
    report(
        "Repetition",
        "utd squats",
        real(data, &models[0], &["squat"])?,
        0.25,
    );
    Ok(())
}

/// From the beat to the nearest event that marks one.
fn lag(events: &[Event], action: &str, beat: f64) -> Option<f64> {
    let lags = events.iter().filter_map(|event| match event {
        _ if event.label() != action => None,
        Event::Action { at, .. } if SWIPES.contains(&action) => Some(at - beat),
        Event::Repetition { at, .. } if !SWIPES.contains(&action) => Some(at - beat),
        _ => None,
    });
    (lags.filter(|lag| lag.abs() < REACH)).min_by(|a, b| a.abs().total_cmp(&b.abs()))
}

/// The end of each stroke or repetition that the video shows from its beginning.
fn beats(act: &Act, length: f32) -> Vec<f32> {
    if SWIPES.contains(&act.name) {
        return Vec::from_iter(
            act.beats
                .iter()
                .copied()
                .filter(|end| (0.7..length).contains(end)),
        );
    }
    let done = |time: f32| act.phase(time).unwrap_or(0.0).floor();
    let moments = (0..(100.0 * length) as usize).map(|step| step as f32 / 100.0);
    let first = act.phase(0.0).unwrap_or(0.0).ceil() + 1.0;
    moments
        .filter(|&time| done(time) >= first && done(time) > done(time - 0.01))
        .collect()
}

/// For each beat, its lag.
pub fn drawn(models: &[Model], actions: &[&str], clips: u64) -> Result<Vec<Option<f64>>> {
    let all = actions
        .iter()
        .flat_map(|&action| (0..clips).map(move |number| (action, number)));
    let lags = Vec::from_iter(all).into_par_iter().map(|(action, number)| {
        let scene = Scene::random(action, u64::MAX - number).context("an unknown movement")?;
        let frames = (0..scene.frames()).map(|number| {
            let (width, height, mut pixels) = (scene.width(), scene.height(), Vec::new());
            scene.render(number, &mut pixels);
            let seconds = number as f64 / scene.fps();
            GreyFrame {
                pixels,
                width,
                height,
                seconds,
            }
        });
        let model = repetitions::model_for(models, action)?;
        let (length, events) = stream(model, frames, &Options::default())?;
        let beats = beats(&scene.acts()[0], length as f32).into_iter();
        Ok(Vec::from_iter(
            beats.map(|beat| lag(&events, action, beat.into())),
        ))
    });
    Ok(lags.collect::<Result<Vec<_>>>()?.concat())
}

fn real(data: &Path, model: &Model, actions: &[&str]) -> Result<Vec<Option<f64>>> {
    let mut clips = footage::clips(data, "utd")?;
    clips.retain(|clip| actions.contains(&clip.label.as_str()));
    video::map("Timing", &clips, |index, video| {
        let (action, frames) = (clips[index].label.as_str(), video.collect()?);
        let end = match action {
            "swipe-left" => silhouette::stroke_end(&frames, 1.0),
            "swipe-right" => silhouette::stroke_end(&frames, -1.0),
            _ => silhouette::squat(&frames).map(|(_, up)| up),
        };
        let beat = frames[end.context("no movement was found")?].seconds - frames[0].seconds;
        let (_, events) = stream(model, frames.into_iter(), &Options::default())?;
        Ok(lag(&events, action, beat))
    })
}
