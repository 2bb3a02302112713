//! Folders of numbered frames.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::data::folder::{entries, has_extension};

const PICTURES: [&str; 10] = [
    "png", "jpg", "jpeg", "bmp", "pgm", "ppm", "tif", "tiff", "webp", "heic",
];
/// Fewer pictures with like names are strays, such as a cover.
const SHORTEST_SERIES: usize = 3;

pub fn is_picture(path: &Path) -> bool {
    has_extension(path, &PICTURES)
}

/// The folder's one series of pictures, in order.
pub fn pictures(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut pictures = entries(folder)?;
    pictures.retain(|path| is_picture(path));
    ensure!(
        !pictures.is_empty(),
        "the folder holds no pictures. A clip is a video file or a folder of numbered frames"
    );
    let mut series = grouped(&pictures, |name| {
        Vec::from_iter(
            name.split(|c: char| c.is_ascii_digit())
                .filter(|part| !part.is_empty()),
        )
        .join("#")
    });
    series.retain(|one| one.len() >= SHORTEST_SERIES);
    if let [only] = &series[..] {
        series = by_number(only).unwrap_or(series);
    }
    match &series[..] {
        [one, other, ..] => bail!(
            "the folder holds several series of pictures, such as {} and {}. Give each a folder of its own",
            name(&one[0]),
            name(&other[0])
        ),
        [only] if 2 * only.len() > pictures.len() => Ok(only.clone()),
        _ => Ok(pictures),
    }
}

/// Series that a number tells apart, as in `cam1_0001` or `0001_cam1`: few, long, and with the same
/// frame numbers.
fn by_number(pictures: &[PathBuf]) -> Option<Vec<Vec<PathBuf>>> {
    let numbers = |name: &str| {
        let runs = name
            .split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty());
        Vec::from_iter(runs.map(String::from))
    };
    let is_split_without = |place: usize| {
        let series = grouped(pictures, |name| {
            let others = numbers(name)
                .into_iter()
                .enumerate()
                .filter(|(at, _)| *at != place);
            Vec::from_iter(others.map(|(_, number)| number))
        });
        let first = |one: &[PathBuf]| numbers(&name(&one[0])).get(place).cloned();
        let is_parallel = |one: &Vec<PathBuf>| {
            one.len() > series.len().max(SHORTEST_SERIES) && first(one) == first(&series[0])
        };
        (series.len() > 1 && series.iter().all(is_parallel)).then_some(series)
    };
    (0..numbers(&name(&pictures[0])).len()).find_map(is_split_without)
}

fn grouped<Key: Ord>(pictures: &[PathBuf], key: impl Fn(&str) -> Key) -> Vec<Vec<PathBuf>> {
    let mut groups = BTreeMap::<Key, Vec<PathBuf>>::new();
    for picture in pictures {
        groups
            .entry(key(&name(picture)))
            .or_default()
            .push(picture.clone());
    }
    groups.into_values().collect()
}

fn name(picture: &Path) -> String {
    picture
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
