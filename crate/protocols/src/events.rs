//! Real clips joined into longer videos: each gesture must give one event, and each set one action.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use kinelet::{Event, Model, Options};
use kinelet_trainer::video::{self, GreyFrame};

use crate::joining::Joined;
use crate::stranger::stream;
use crate::table::{self, mean, percent};
use crate::teach_unfamiliar::{self, TESTED_TAKE};
use crate::{footage, repetitions, silhouette};

/// Seconds between gestures, of a lowered hand between waves, and at the bottom of a squat.
const GAP: f64 = 0.3;
const LOWERED: f64 = 0.9;
const HELD: f64 = 1.5;
/// How many seconds from a join the first exercise may end, and the second begin.
const NEAR: f64 = 0.4;

/// For each clip, whether it went as it should; nothing if the clip does not fire by itself.
type Outcomes = Vec<Option<bool>>;

pub fn run(data: &Path, model: &Model) -> Result<()> {
    let [counts, boundaries] = joins(data, model)?;
    table::header(["Video", "Expected", "Cases", "%"]);
    for (video, expected, outcomes) in [
        ("A swipe three times", "Three actions", swipes(data, model)?),
        (
            "A taught gesture three times",
            "Three actions",
            taught(data, model)?,
        ),
        (
            "Two waves, with the hand lowered between",
            "Two actions",
            waves(data, model)?,
        ),
        (
            "Five squats, held at the bottom",
            "One set of 5",
            held_squats(data, model)?,
        ),
        (
            "Jumping jacks straight into squats",
            "Two sets, with their counts alone",
            counts,
        ),
        ("The same", "The boundary within 0.4 s", boundaries),
    ] {
        let cases = outcomes.iter().flatten().copied();
        table::row(
            video,
            [
                expected.into(),
                cases.clone().count().to_string(),
                percent(mean(cases)),
            ],
        );
    }
    Ok(())
}

/// A finished action.
#[derive(Debug)]
struct Set {
    label: String,
    span: (f64, f64),
    count: u32,
}

fn sets(model: &Model, video: Joined) -> Result<Vec<Set>> {
    // The longest pause that an action waits for must be over.
    let (_, events) = stream(
        model,
        video.paused(3.0).frames.into_iter(),
        &Options::default(),
    )?;
    let sets = events.into_iter().filter_map(|event| match event {
        Event::ActionEnd {
            label,
            start,
            end,
            count,
            ..
        } => Some(Set {
            label,
            span: (start, end),
            count,
        }),
        _ => None,
    });
    Ok(sets.collect())
}

/// Whether `joined` shows the action just `times` times, if `clip` shows it once.
fn fires(
    model: &Model,
    action: &str,
    clip: &[GreyFrame],
    joined: Joined,
    times: usize,
) -> Result<Option<bool>> {
    let shows = |video, times| {
        let sets = sets(model, video)?;
        anyhow::Ok(sets.len() == times && sets.iter().all(|set| set.label == action))
    };
    (shows(Joined::default().then(clip), 1)?)
        .then(|| shows(joined, times))
        .transpose()
}

fn for_utd(
    data: &Path,
    actions: &[&str],
    test: impl Fn(&str, &[GreyFrame]) -> Result<Option<bool>> + Sync,
) -> Result<Outcomes> {
    let mut clips = footage::clips(data, "utd")?;
    clips.retain(|clip| actions.contains(&clip.label.as_str()));
    video::map("Joining", &clips, |index, video| {
        test(&clips[index].label, &video.collect()?)
    })
}

pub fn swipes(data: &Path, model: &Model) -> Result<Outcomes> {
    for_utd(data, &["swipe-left", "swipe-right"], |action, clip| {
        fires(model, action, clip, Joined::repeating(clip, 3, GAP), 3)
    })
}

/// Each person teaches all the unfamiliar movements.
pub fn taught(data: &Path, base: &Model) -> Result<Outcomes> {
    let (all, mut outcomes) = (teach_unfamiliar::record(data, base)?, Vec::new());
    for person in BTreeSet::from_iter(all.iter().map(|take| &take.clip.subject)) {
        let model = teach_unfamiliar::taught_by(base, &all, person, |_| true)?;
        let mut clips = Vec::from_iter(all.iter().map(|take| take.clip.clone()));
        clips.retain(|clip| clip.subject == *person && clip.take.as_deref() == Some(TESTED_TAKE));
        outcomes.extend(video::map("Joining", &clips, |index, video| {
            let clip = video.collect()?;
            fires(
                &model,
                &clips[index].label,
                &clip,
                Joined::repeating(&clip, 3, GAP),
                3,
            )
        })?);
    }
    Ok(outcomes)
}

/// The gap is timed from when the hand sinks below the chest until it rises above it again.
pub fn waves(data: &Path, model: &Model) -> Result<Outcomes> {
    for_utd(data, &["wave"], |action, clip| {
        let raised = silhouette::hand_raised(clip).context("no hand is raised")?;
        let (from, to) = (
            clip[*raised.start()].seconds - LOWERED / 2.0,
            clip[*raised.end()].seconds + LOWERED / 2.0,
        );
        let part = Vec::from_iter(
            clip.iter()
                .filter(|frame| (from..to).contains(&frame.seconds))
                .cloned(),
        );
        let missing = (to - from) - Joined::default().then(&part).seconds;
        fires(model, action, clip, Joined::repeating(&part, 2, missing), 2)
    })
}

pub fn held_squats(data: &Path, model: &Model) -> Result<Outcomes> {
    for_utd(data, &["squat"], |action, clip| {
        let (bottom, _) = silhouette::squat(clip).context("nobody squats")?;
        let held = Joined::default()
            .then(&clip[..bottom])
            .paused(HELD)
            .then(&clip[bottom..]);
        let sets = sets(model, Joined::repeating(&held.frames, 5, 0.0))?;
        Ok(Some(
            matches!(&sets[..], [Set { label, count: 5, .. }] if label == action),
        ))
    })
}

/// Each of the repetition list's squats follows one of its jumping jacks, with a cut between.
pub fn joins(data: &Path, model: &Model) -> Result<[Outcomes; 2]> {
    let list = repetitions::list()?;
    let [jacks, squats] = ["jumping-jack", "squat"].map(|action| {
        let rows = list.iter().filter(|row| row.label == action);
        Vec::from_iter(rows.map(|row| row.clip(data)))
    });
    let jacks = video::map("Reading", &jacks, |_, video| video.collect())?;
    let outcomes = video::map("Joining", &squats, |index, video| {
        let (first, second) = (&jacks[index % jacks.len()], video.collect()?);
        let before = Joined::default().then(first);
        let cut = before.seconds;
        let mut alone = sets(model, Joined::default().then(first))?;
        alone.extend(sets(model, Joined::default().then(&second))?);
        if !alone
            .iter()
            .map(|set| &set.label)
            .eq(["jumping-jack", "squat"])
        {
            return Ok([None; 2]);
        }
        let joined = sets(model, before.then(&second))?;
        let outline = |set: &Set| (set.label.clone(), set.count);
        let is_near = |time: f64| (time - cut).abs() <= NEAR;
        Ok([
            Some(joined.iter().map(outline).eq(alone.iter().map(outline))),
            Some(
                matches!(&joined[..], [one, other] if is_near(one.span.1) && is_near(other.span.0)),
            ),
        ])
    })?;
    Ok([0, 1].map(|measure| outcomes.iter().map(|outcome| outcome[measure]).collect()))
}
