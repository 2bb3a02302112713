//! Files that are whole or absent, whenever the program is killed or the disk fills.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

pub const DRAFT_PREFIX: &str = ".kinelet-draft-";

/// A file beside `path` that holds `bytes`. It vanishes unless persisted.
pub fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // A plain temporary file could be read by its owner only.
    let mut draft = Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    Ok(draft)
}

/// Replaces the file in one step, and returns once its bytes are on disk.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft(path, bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
