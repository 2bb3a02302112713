//! Folders of `<label>/<clip>`, perhaps with a folder for each person, or for each split of a set.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Clip, Purpose};
use crate::progress::note;
use crate::video::is_picture;

const SYSTEM_FILES: [&str; 5] = ["thumbs.db", "desktop.ini", "__macosx", "@eadir", "icon\r"];
/// Any other file counts as a clip, so that one in an unusual format is never passed over.
#[rustfmt::skip]
pub(super) const DOCUMENTS: [&str; 47] = [
    "txt", "md", "rtf", "pdf", "html", "htm", "doc", "docx", "odt", "pages", "ppt", "pptx", "key",
    "csv", "tsv", "xls", "xlsx", "xlsm", "ods", "numbers", "json", "xml", "yaml", "yml", "ini", "log",
    "srt", "vtt", "eaf", "py", "ipynb", "sh", "npy", "pkl", "zip", "lnk", "url", "kinelet",
    "wav", "mp3", "m4a",
    // What cameras and phones write beside a video.
    "xmp", "aae", "thm", "lrv", "lrf", "modd",
];
pub(super) const VIDEOS: [&str; 12] = [
    "mp4", "m4v", "mov", "mkv", "webm", "avi", "mts", "ts", "mpg", "wmv", "gif", "y4m",
];
/// The splits of a data set, from the one to learn from to the one to test on.
const SPLITS: [&str; 9] = [
    "train",
    "training",
    "dev",
    "val",
    "valid",
    "validation",
    "eval",
    "testing",
    "test",
];
/// Followed by a number, these name a person.
const PEOPLE: [&str; 8] = [
    "p",
    "s",
    "person",
    "subject",
    "participant",
    "user",
    "actor",
    "signer",
];
/// Of folders within a label's. It also ends a circle of links.
const DEEPEST: usize = 8;

pub fn read(root: &Path, purpose: Purpose) -> Result<Vec<Clip>> {
    let root = choose_split(root, purpose)?;
    let mut clips = Vec::new();
    for entry in entries(&root)? {
        if entry.is_dir() {
            let (mut paths, label) = (Vec::new(), name(&entry));
            gather(&entry, DEEPEST, &mut paths)?;
            if paths.is_empty() {
                note(format!("warning: {} holds no clips", entry.display()));
            }
            clips.extend(paths.into_iter().map(|path| {
                let within = path
                    .ancestors()
                    .skip(1)
                    .find(|folder| folder.parent() == Some(&entry));
                Clip {
                    label: label.clone(),
                    subject: within.map(name),
                    ..Clip::whole(path)
                }
            }));
        } else if has_extension(&entry, &["csv", "tsv"]) {
            note(format!(
                "warning: reading the folders, not {}. Give that file as DATA to use its subjects and spans",
                entry.display()
            ));
        } else if entry.extension().is_some()
            && !has_extension(&entry, &DOCUMENTS)
            && !is_picture(&entry)
        {
            bail!(
                "{} has no label. Move it into a folder named for its action, or out of this one",
                name(&entry)
            );
        }
    }
    tell_labels_from_people(&root, &mut clips);
    Ok(clips)
}

/// The folder itself, unless all the folders in it are splits.
fn choose_split(root: &Path, purpose: Purpose) -> Result<PathBuf> {
    let mut splits = Vec::new();
    for folder in entries(root)?.into_iter().filter(|entry| entry.is_dir()) {
        let place = SPLITS
            .iter()
            .position(|split| name(&folder).eq_ignore_ascii_case(split));
        match place {
            Some(place) if entries(&folder)?.iter().any(|entry| entry.is_dir()) => {
                splits.push((place, folder))
            }
            _ => return Ok(root.into()),
        }
    }
    let chosen = match purpose {
        Purpose::Learning => splits.iter().min(),
        Purpose::Testing => splits.iter().max(),
    };
    let chosen = chosen.map_or(root, |(_, folder)| folder);
    if splits.len() > 1 {
        note(format!(
            "Reading {} alone. To use other splits, give each as DATA",
            chosen.display()
        ));
    }
    Ok(chosen.into())
}

/// Adds the clips under a folder. Pictures beside clips are covers or photos.
fn gather(folder: &Path, depth: usize, clips: &mut Vec<PathBuf>) -> Result<()> {
    ensure!(
        depth > 0,
        "{} lies too deep. Put each clip in <label>/ or <label>/<person>/",
        folder.display()
    );
    let mut found = entries(folder)?;
    found.retain(|path| path.is_dir() || !has_extension(path, &DOCUMENTS));
    if !found.iter().all(|path| is_picture(path)) {
        found.retain(|path| !is_picture(path));
    } else if depth < DEEPEST && !found.is_empty() {
        clips.push(folder.into());
        return Ok(());
    }
    for path in found {
        match path.is_dir() {
            true => gather(&path, depth - 1, clips)?,
            false => clips.push(path),
        }
    }
    Ok(())
}

/// Two levels of folders are `<label>/<person>`, unless their names show the other order.
fn tell_labels_from_people(root: &Path, clips: &mut [Clip]) {
    let Some(inner) = clips
        .iter()
        .map(|clip| clip.subject.as_deref())
        .collect::<Option<Vec<_>>>()
        .filter(|inner| !inner.is_empty())
    else {
        return;
    };
    let is_person = |name: &str| {
        let word = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        word != name
            && PEOPLE.contains(
                &word
                    .trim_end_matches([' ', '_', '-'])
                    .to_lowercase()
                    .as_str(),
            )
    };
    let is_swapped = inner
        .iter()
        .any(|name| name.eq_ignore_ascii_case(kinelet::NONE))
        || (clips.iter().all(|clip| is_person(&clip.label))
            && !inner.iter().any(|name| is_person(name)));
    let order = if is_swapped {
        "<person>/<label>"
    } else {
        "<label>/<person>"
    };
    note(format!("Reading {} as {order}/<clip>", root.display()));
    for Clip { label, subject, .. } in clips.iter_mut().filter(|_| is_swapped) {
        std::mem::swap(label, subject.get_or_insert_default());
    }
}

fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .trim()
        .into()
}

/// What a person sees in a folder, with `2` before `10`.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let context = || format!("cannot list {}", folder.display());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(context)? {
        let entry = entry.with_context(context)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !name.starts_with('.') && !SYSTEM_FILES.contains(&name.as_str()) {
            paths.push(entry.path());
        }
    }
    alphanumeric_sort::sort_path_slice(&mut paths);
    Ok(paths)
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|one| found.eq_ignore_ascii_case(one)))
}
