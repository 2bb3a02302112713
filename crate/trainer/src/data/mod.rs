//! DATA: labelled clips, from folders of `<label>/<clip>` and from CSV lists.

mod columns;
pub mod folder;
mod list;
mod pairs;
mod seconds;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::progress::printable;
pub use pairs::Pairs;

/// A video, or a span of one, that shows one action.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// A video file, or a folder of numbered frames.
    pub path: PathBuf,
    pub label: String,
    /// Who is shown. One name means one person in all the DATA of a command.
    pub subject: Option<String>,
    pub view: Option<String>,
    pub take: Option<String>,
    /// The same for the rows of one event, from several cameras.
    pub pair: Option<String>,
    /// Seconds into the video.
    pub start: Option<f64>,
    pub end: Option<f64>,
}

impl Clip {
    /// A whole video, with no label.
    pub fn whole(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            ..Self::default()
        }
    }
}

impl fmt::Display for Clip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.path.to_string_lossy()))?;
        match (self.start, self.end) {
            (None, None) => Ok(()),
            (Some(start), None) => write!(f, " (from {start} s)"),
            (start, Some(end)) => write!(f, " ({} to {end} s)", start.unwrap_or(0.0)),
        }
    }
}

/// Chooses among the splits of a data set.
#[derive(Clone, Copy)]
pub enum Purpose {
    Learning,
    Testing,
}

/// The clips of every source, in a fixed order. Each clip's path exists.
pub fn read(sources: &[PathBuf]) -> Result<Vec<Clip>> {
    read_all(sources, Purpose::Learning, false)
}

/// Like [`read`], but of a folder with `train` and `test` in it, the latter.
pub fn read_for_testing(sources: &[PathBuf]) -> Result<Vec<Clip>> {
    read_all(sources, Purpose::Testing, false)
}

/// Like [`read`], but a row that names its pair may have an empty label.
pub fn read_paired(sources: &[PathBuf]) -> Result<Vec<Clip>> {
    read_all(sources, Purpose::Learning, true)
}

/// Whether it is a file that is not, by its name, a list.
pub fn is_video(path: &Path) -> bool {
    path.is_file() && !folder::has_extension(path, &folder::DOCUMENTS)
}

fn read_all(sources: &[PathBuf], purpose: Purpose, pairs_suffice: bool) -> Result<Vec<Clip>> {
    const SHAPE: &str =
        "DATA is a folder of <label>/<clip>, or a CSV file with the columns path and label";
    let mut clips = Vec::new();
    for source in sources {
        let name = source.display();
        ensure!(source.exists(), "{name} does not exist. {SHAPE}");
        let found = if source.is_dir() {
            folder::read(source, purpose)
        } else {
            list::read(source, pairs_suffice)
        };
        let found = found.with_context(|| format!("cannot use {name}"))?;
        ensure!(!found.is_empty(), "{name} holds no clips. {SHAPE}");
        clips.extend(found);
    }
    spell_labels(&mut clips, &[]);
    unify_spelling(&mut clips, |clip| clip.subject.as_mut());
    unify_spelling(&mut clips, |clip| clip.view.as_mut());
    unify_spelling(&mut clips, |clip| clip.take.as_mut());
    unify_spelling(&mut clips, |clip| clip.pair.as_mut());
    Ok(clips)
}

/// Gives each label one spelling: that of `none` or of a `known` action, if it is one of those.
pub fn spell_labels(clips: &mut [Clip], known: &[String]) {
    unify_spelling(clips, |clip| Some(&mut clip.label));
    for clip in clips.iter_mut().filter(|clip| !known.contains(&clip.label)) {
        let mut names = known.iter().map(String::as_str).chain([kinelet::NONE]);
        if let Some(name) = names.find(|name| name.to_lowercase() == clip.label.to_lowercase()) {
            clip.label = name.into();
        }
    }
}

/// Gives names that differ only in letter case or width, in how accents are stored or in a final
/// full stop their commonest spelling. The shorter wins a tie, then lower case.
fn unify_spelling(clips: &mut [Clip], field: impl Fn(&mut Clip) -> Option<&mut String>) {
    let key = |name: &str| {
        name.trim_end_matches('.')
            .nfkc()
            .collect::<String>()
            .to_lowercase()
    };
    let mut spellings: HashMap<String, BTreeMap<String, usize>> = HashMap::new();
    for name in clips.iter_mut().filter_map(&field) {
        *name = name.nfc().collect();
        *spellings
            .entry(key(name))
            .or_default()
            .entry(name.clone())
            .or_default() += 1;
    }
    for name in clips.iter_mut().filter_map(&field) {
        let counts = &spellings[&key(name)];
        if let Some((commonest, _)) = counts
            .iter()
            .max_by_key(|(name, count)| (**count, Reverse(name.len())))
        {
            name.clone_from(commonest);
        }
    }
}

/// Fails with the faults, if there are any, so that one run shows what there is to mend.
pub(crate) fn refuse_faults(faults: &[anyhow::Error]) -> Result<()> {
    const SHOWN: usize = 20;
    let mut lines: Vec<_> = faults
        .iter()
        .take(SHOWN)
        .map(|fault| format!("{fault:#}"))
        .collect();
    if faults.len() > SHOWN {
        lines.push(format!("and {} more", faults.len() - SHOWN));
    }
    ensure!(
        faults.len() < 2,
        "{} faults:\n  {}",
        faults.len(),
        lines.join("\n  ")
    );
    ensure!(faults.is_empty(), "{}", lines[0]);
    Ok(())
}
