//! How many of the points of Laptev's STIP have one of ours nearby.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use kinelet::settings::Settings;
use kinelet_trainer::data::Clip;
use kinelet_trainer::learning::features;
use kinelet_trainer::video::{self, Video};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::table::{self, mean, percent};

const NEAR_PIXELS: f32 = 4.0;
const NEAR_FRAMES: f32 = 2.0;

/// x and y in pixels, and the frame, all from 0.
type Place = [f32; 3];

struct Comparison {
    video: String,
    counts: [usize; 2],
    matched: f64,
    by_chance: f64,
}

pub fn run(data: &Path) -> Result<()> {
    table::header([
        "Video",
        "STIP's points",
        "Ours",
        "His with one of ours nearby",
        "With as many random points",
    ]);
    for Comparison {
        video,
        counts,
        matched,
        by_chance,
    } in compare(data)?
    {
        table::row(
            video,
            counts
                .map(|count| count.to_string())
                .into_iter()
                .chain([matched, by_chance].map(percent)),
        );
    }
    Ok(())
}

fn compare(data: &Path) -> Result<Vec<Comparison>> {
    let settings = Settings::preset("stip")?.features;
    let listing = fs::read_to_string(data.join("stip/walk-samples-stip.txt"))?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    // After the names of the columns, each section is a video's name and then its points.
    let compare = |section: &str| {
        let mut lines = section.lines();
        let name = lines.next().context("a section has no name")?.trim();
        let theirs = lines
            .filter(|line| !line.trim().is_empty())
            .map(place)
            .collect::<Result<Vec<_>>>()?;
        let clip = Clip::whole(data.join(format!("stip/{name}.avi")));
        let frames = video::frames(&clip)?;
        let size = [frames[0].width, frames[0].height, frames.len()].map(|length| length as f32);
        let points = features(Video::open(&clip)?, &settings)?;
        let ours = points.points().map(|point| {
            [
                point.x * size[0] - 0.5,
                point.y * size[1] - 0.5,
                point.time as f32 * settings.rate,
            ]
        });
        let ours: Vec<_> = ours.collect();
        let scattered: Vec<_> = ours
            .iter()
            .map(|_| size.map(|length| random.random_range(0.0..length)))
            .collect();
        Ok(Comparison {
            video: name.into(),
            counts: [theirs.len(), ours.len()],
            matched: share_matched(&theirs, &ours),
            by_chance: share_matched(&theirs, &scattered),
        })
    };
    listing.split("# ").skip(2).map(compare).collect()
}

/// Columns 5 to 7 are y, x and t, from 1.
fn place(line: &str) -> Result<Place> {
    let numbers = line
        .split_whitespace()
        .skip(4)
        .take(3)
        .map(str::parse)
        .collect::<Result<Vec<f32>, _>>()?;
    let [y, x, t] = *numbers
        .first_chunk()
        .context("a point has too few columns")?;
    Ok([x - 1.0, y - 1.0, t - 1.0])
}

fn share_matched(theirs: &[Place], ours: &[Place]) -> f64 {
    let near = |a: &Place, b: &Place| {
        (a[0] - b[0]).hypot(a[1] - b[1]) <= NEAR_PIXELS && (a[2] - b[2]).abs() <= NEAR_FRAMES + 0.01
    };
    mean(
        theirs
            .iter()
            .map(|his| ours.iter().any(|our| near(his, our))),
    )
}

#[test]
#[ignore = "needs ../shared/data"]
fn most_of_laptevs_points_are_found() -> Result<()> {
    let comparisons = compare(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data"))?;
    assert_eq!(
        comparisons
            .iter()
            .map(|video| video.counts[0])
            .sum::<usize>(),
        1163
    );
    for video in comparisons {
        assert!(
            video.matched > 0.6 && video.matched > 3.0 * video.by_chance,
            "{}",
            video.matched
        );
    }
    Ok(())
}
