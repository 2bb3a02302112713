//! Files that are whole or absent, whenever the program is killed or the disk fills.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

pub const DRAFT_PREFIX: &str = ".kinelet-draft-";

/// Who may read a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Owner,
    /// Those of the file that it replaces, or else the usual ones.
    AsBefore,
}

/// A file beside `path` that holds `bytes`. It vanishes unless persisted.
pub fn draft(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let before = fs::metadata(path)
        .ok()
        .filter(|_| readers == Readers::AsBefore);
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if readers == Readers::Owner || before.is_some() {
        options.mode(0o600);
    }
    let mut draft = Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| options.open(path))?;
    if let Some(before) = before {
        draft.as_file().set_permissions(before.permissions())?;
    }
    draft.write_all(bytes)?;
    Ok(draft)
}

/// Replaces the file in one step, and returns once its bytes are on disk.
pub fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let draft = draft(path, bytes, readers)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Makes a folder that only its owner can open. One that exists is left as it is, unless it `is_ours`.
pub fn private_folder(path: &Path, is_ours: bool) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)?;
    #[cfg(unix)]
    if is_ours {
        fs::set_permissions(path, fs::Permissions::from_mode(0o700))?;
    }
    Ok(())
}
