//! Several real people side by side, each doing another action.

use std::path::Path;

use anyhow::Result;
use kinelet::learn::LiveScore;
use kinelet::{Event, Model, Options, PersonEvent};
use kinelet_trainer::video::{self, GreyFrame};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::conditions::scaled;
use crate::footage;
use crate::joining::{self, frame_at, length};
use crate::repetitions::total;
use crate::stranger::{self, watch};
use crate::table::{self, mean, percent};

/// People are of similar size within each of these.
const SETS: [&str; 5] = ["ixmas", "kth", "ucf101", "utd", "weizmann"];
/// Of each size from each set.
const GROUPS: usize = 12;
const HEIGHT: f32 = 144.0;
const FPS: f64 = 30.0;
const LONGEST: f64 = 6.0;

/// A clip that is recognised alone.
pub struct Solo {
    pub set: &'static str,
    pub label: &'static str,
    pub frames: Vec<GreyFrame>,
    pub count: u32,
}

pub fn run(data: &Path, model: &Model) -> Result<()> {
    let solos = solos(data, model, 1)?;
    table::header([
        "People",
        "Actions",
        "Recognised for the right person",
        "And counted within one",
    ]);
    for people in 2..=4 {
        let outcomes = measure(model, &solos, people, GROUPS)?;
        let shares = [0, 1].map(|at| percent(mean(outcomes.iter().map(|outcome| outcome[at]))));
        table::row(
            people,
            [outcomes.len().to_string()].into_iter().chain(shares),
        );
    }
    table::header([
        "With default options, beside",
        "Their action alone fires",
        "`walk` fires",
    ]);
    let mut walks = footage::clips(data, "weizmann")?;
    walks.retain(|clip| clip.label == "walk");
    let walks = video::map("Reading", &walks, |_, video| video.collect())?;
    let standing = Vec::from_iter(walks.iter().map(|walk| walk[..1].to_vec()));
    for (name, others) in [
        ("Someone who stands still", &standing),
        ("A passer-by", &walks),
    ] {
        table::row(name, beside(model, &solos, others)?.map(percent));
    }
    Ok(())
}

/// The shares in which a solo's action alone fires, and in which `walk` does.
fn beside(model: &Model, solos: &[Solo], others: &[Vec<GreyFrame>]) -> Result<[f64; 2]> {
    let outcomes = solos.par_iter().enumerate().map(|(number, solo)| {
        let mut pair = [&solo.frames[..], &others[number % others.len()]];
        pair.rotate_left(number % 2);
        let events = watch(
            model,
            &joining::held(&side_by_side(&pair)),
            &Options::default(),
        )?;
        let events = Vec::from_iter(events.into_iter().map(|each| each.event));
        let walks = events.iter().any(|event| event.label() == "walk");
        Ok([LiveScore::default().add(solo.label, 0.0, &events), walks])
    });
    let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    Ok([0, 1].map(|at| mean(outcomes.iter().map(|outcome| outcome[at]))))
}

/// Of every `step`th clip of an action on the spot.
pub fn solos(data: &Path, model: &Model, step: usize) -> Result<Vec<Solo>> {
    let mut tested = stranger::tested(data, model)?;
    tested.retain(|(label, footage)| {
        SETS.contains(&footage.set)
            && *label != "walk"
            && model.actions().iter().any(|action| action == label)
    });
    let tested = Vec::from_iter(tested.into_iter().step_by(step));
    let clips = Vec::from_iter(tested.iter().map(|(_, footage)| footage.clip.clone()));
    let solos = video::map("Alone", &clips, |index, video| {
        let (&(label, ref footage), frames) = (&tested[index], video.collect()?);
        let shown = frames
            .iter()
            .filter(|frame| frame.seconds - frames[0].seconds < LONGEST);
        let zoom = HEIGHT / frames[0].height as f32;
        let frames = Vec::from_iter(
            shown.map(|frame| scaled(frame, [frame.width as f32 * zoom, HEIGHT], zoom)),
        );
        let (_, events) = stranger::stream(model, frames.iter().cloned(), &Options::default())?;
        Ok(LiveScore::default().add(label, 0.0, &events).then(|| Solo {
            set: footage.set,
            label,
            count: total(&events, label),
            frames,
        }))
    })?;
    Ok(solos.into_iter().flatten().collect())
}

pub fn groups(solos: &[Solo], people: usize, count: usize) -> Vec<Vec<&Solo>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(people as u64);
    let mut groups = Vec::new();
    for set in SETS {
        let mut members = Vec::from_iter(solos.iter().filter(|solo| solo.set == set));
        for _ in 0..count {
            members.shuffle(&mut random);
            let mut group: Vec<&Solo> = Vec::new();
            for solo in &members {
                if group.len() < people && group.iter().all(|other| other.label != solo.label) {
                    group.push(solo);
                }
            }
            groups.extend((group.len() == people).then_some(group));
        }
    }
    groups
}

/// For each person of each group, whether their action alone fired, and whether its count is right too.
pub fn measure(
    model: &Model,
    solos: &[Solo],
    people: usize,
    count: usize,
) -> Result<Vec<[bool; 2]>> {
    let groups = groups(solos, people, count).into_par_iter();
    Ok(groups
        .map(|group| outcomes(model, &group))
        .collect::<Result<Vec<_>>>()?
        .concat())
}

pub fn outcomes(model: &Model, group: &[&Solo]) -> Result<Vec<[bool; 2]>> {
    let options = Options {
        people: group.len() as u32,
        ..Options::default()
    };
    let frames = side_by_side(&Vec::from_iter(group.iter().map(|solo| &solo.frames[..])));
    let events = watch(model, &joining::held(&frames), &options)?;
    let mut right = 0.0;
    let outcome = |solo: &&Solo| {
        let left = right;
        right += solo.frames[0].width as f32 / frames[0].width as f32;
        let is_here = |event: &&PersonEvent| {
            (event.bounds).is_some_and(|at| (left..right).contains(&(at.x + at.width / 2.0)))
        };
        let here = Vec::from_iter(events.iter().filter(is_here));
        let is_one_person = here.iter().all(|event| event.person == here[0].person);
        let here: Vec<Event> = here.into_iter().map(|each| each.event.clone()).collect();
        let is_right = is_one_person && LiveScore::default().add(solo.label, 0.0, &here);
        [
            is_right,
            is_right && total(&here, solo.label).abs_diff(solo.count) <= 1,
        ]
    };
    Ok(group.iter().map(outcome).collect())
}

/// All begin at once, and each then waits for the longest.
pub fn side_by_side(clips: &[&[GreyFrame]]) -> Vec<GreyFrame> {
    let longest = clips.iter().map(|clip| length(clip)).fold(0.0, f64::max);
    let compose = |number: usize| {
        let seconds = number as f64 / FPS;
        let tiles = clips
            .iter()
            .flat_map(|clip| frame_at(clip, seconds).or(clip.last()));
        let row = |y: usize| {
            tiles
                .clone()
                .flat_map(move |tile| &tile.pixels[y * tile.width..][..tile.width])
        };
        let (height, pixels) = (
            HEIGHT as usize,
            Vec::from_iter((0..HEIGHT as usize).flat_map(row).copied()),
        );
        GreyFrame {
            width: pixels.len() / height,
            height,
            pixels,
            seconds,
        }
    };
    (0..=(longest * FPS) as usize).map(compose).collect()
}
