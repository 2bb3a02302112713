//! Where a command's result is saved.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::data::folder::has_extension;
use kinelet_trainer::atomic::{self, Readers};

/// A path that was found writable before the long work began.
pub struct Destination(PathBuf);

impl Destination {
    /// Only a file with one of `extensions` is ever replaced, so that a slip cannot cost a video.
    pub fn new(path: &Path, extensions: &[&str]) -> Result<Self> {
        ensure!(
            !path.exists() || (path.is_file() && has_extension(path, extensions)),
            "{} exists and is not a .{} file, so it will not be replaced. Choose another name",
            path.display(),
            extensions[0]
        );
        // Writes through a link, not over it.
        let destination = Self(path.canonicalize().unwrap_or_else(|_| path.into()));
        atomic::draft(&destination.0, b"?", Readers::Owner)
            .with_context(|| destination.failure())?;
        Ok(destination)
    }

    /// Replaces the file in one step.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        atomic::replace(&self.0, bytes, Readers::AsBefore).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!(
            "cannot write {} (its folder must exist, be writable and have room)",
            self.0.display()
        )
    }
}
