//! Features on disk, one file each, named by a hash of all that they depend on.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use blake3::Hash;
use kinelet::learn::Features;

use crate::atomic::{self, DRAFT_PREFIX, Readers};

const SUFFIX: &str = ".features";
const MAX_BYTES: u64 = 5 << 30;
/// Anything used more lately may belong to a run in progress.
const MIN_IDLE: Duration = Duration::from_secs(24 * 60 * 60);

/// A folder that any number of runs may share, and that may be deleted at any time.
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// Opens `folder`, or else `kinelet/features` in the user's cache folder.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let is_ours = folder.is_none();
        let folder = folder
            .map(Into::into)
            .or_else(|| Some(dirs::cache_dir()?.join("kinelet").join("features")));
        let cache = Self {
            folder: folder.context("this user has no cache folder. Name one with --cache")?,
        };
        atomic::private_folder(&cache.folder, is_ours).with_context(|| cache.failure())?;
        Ok(cache)
    }

    /// Whether the entry can be read; if so it now counts as lately used.
    pub(super) fn claim(&self, key: &Hash) -> bool {
        let entry = File::open(self.path(key));
        // An entry that cannot be touched serves all the same.
        entry
            .map(|entry| entry.set_modified(SystemTime::now()))
            .is_ok()
    }

    /// Nothing if the entry is missing or damaged.
    pub(super) fn get(&self, key: &Hash) -> Option<Features> {
        Features::from_bytes(&fs::read(self.path(key)).ok()?).ok()
    }

    pub(super) fn put(&self, key: &Hash, features: &Features) -> Result<()> {
        let path = self.path(key);
        let written = atomic::private_folder(&self.folder, false).and_then(|()| {
            atomic::draft(&path, &features.to_bytes(), Readers::Owner)?.persist(&path)?;
            Ok(())
        });
        written.with_context(|| self.failure())
    }

    /// Brings the folder down towards its limit, least lately used first.
    pub(super) fn trim(&self) {
        // A cache that cannot be trimmed still works.
        let _ = trim(&self.folder, MAX_BYTES);
    }

    fn path(&self, key: &Hash) -> PathBuf {
        self.folder.join(format!("{key}{SUFFIX}"))
    }

    fn failure(&self) -> String {
        let folder = self.folder.display();
        format!(
            "cannot write to the cache {folder} (make room there, or name another with --cache)"
        )
    }
}

fn trim(folder: &Path, max_bytes: u64) -> io::Result<()> {
    let (mut idle, mut bytes) = (Vec::new(), 0);
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let Ok(file) = entry.metadata() else { continue };
        let name = entry.file_name().to_string_lossy().into_owned();
        let used = file.modified()?;
        let is_idle = used.elapsed().is_ok_and(|time| time > MIN_IDLE);
        if name
            .strip_suffix(SUFFIX)
            .is_some_and(|key| Hash::from_hex(key).is_ok())
        {
            bytes += file.len();
            idle.extend(is_idle.then(|| (used, file.len(), entry.path())));
        } else if is_idle && name.starts_with(DRAFT_PREFIX) {
            fs::remove_file(entry.path())?;
        }
    }
    idle.sort();
    for (_, size, path) in idle {
        if bytes > max_bytes {
            fs::remove_file(path)?;
            bytes -= size;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_takes_the_oldest_and_spares_the_fresh_and_the_foreign() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let entry = |name: &str| format!("{}{SUFFIX}", blake3::hash(name.as_bytes()));
        let files = [
            (entry("a"), 9),
            (entry("b"), 5),
            (entry("c"), 0),
            ("mine.features".into(), 9),
            (format!("{DRAFT_PREFIX}x"), 2),
        ];
        for (name, days) in &files {
            let file = File::create(folder.path().join(name))?;
            file.set_len(10)?;
            file.set_modified(SystemTime::now() - MIN_IDLE * *days)?;
        }
        let left = || {
            files
                .each_ref()
                .map(|(name, _)| folder.path().join(name).exists())
        };
        trim(folder.path(), 20)?;
        assert_eq!(left(), [false, true, true, true, false]);
        trim(folder.path(), 0)?;
        assert_eq!(left(), [false, false, true, true, false]);
        Ok(())
    }
}
