//! Reads a file that may be the wrong one, such as a film, or may never end.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

pub fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), megabytes << 20);
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= most,
        "it is larger than the {megabytes} MiB that it may be. Check that it is the right file"
    );
    Ok(bytes)
}
