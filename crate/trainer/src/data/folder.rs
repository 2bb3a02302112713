//! Folders of `<label>/<clip>`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Clip;
use crate::progress::note;

const SYSTEM_FILES: [&str; 5] = ["thumbs.db", "desktop.ini", "__macosx", "@eadir", "icon\r"];
/// Any other file counts as a clip, so that one in an unusual format is never passed over.
pub(super) const DOCUMENTS: [&str; 14] = [
    "txt", "md", "csv", "tsv", "json", "xml", "xmp", "srt", "vtt", "pdf", "html", "xlsx", "ods",
    "kinelet",
];

pub fn read(root: &Path) -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    for entry in entries(root)? {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        if entry.is_dir() {
            let mut paths = entries(&entry)?;
            paths.retain(|path| !has_extension(path, &DOCUMENTS));
            if paths.is_empty() {
                note(format!("warning: {} holds no clips", entry.display()));
            }
            let label = name.trim();
            clips.extend(paths.into_iter().map(|path| Clip {
                label: label.into(),
                ..Clip::whole(path)
            }));
        } else if has_extension(&entry, &["csv", "tsv"]) {
            note(format!(
                "warning: reading the folders, not {}. Give that file as DATA to use its subjects and spans",
                entry.display()
            ));
        } else if entry.extension().is_some() && !has_extension(&entry, &DOCUMENTS) {
            bail!(
                "{name} has no label. Move it into a folder named for its action, or out of this one"
            );
        }
    }
    Ok(clips)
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
