//! Models by name: a file, or the one embedded in the binary.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use kinelet::Model;

/// The name of the embedded model.
pub const DEFAULT: &str = "default";
// A link to models/, which `cargo package` follows.
const EMBEDDED: &[u8] = include_bytes!("../default.kinelet");

pub fn load(name: &Path) -> Result<Model> {
    if name.as_os_str() == DEFAULT {
        return Model::from_bytes(EMBEDDED).context("cannot load the embedded model");
    }
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the core to refuse the file.
    File::open(name)
        .and_then(|file| {
            file.take(Model::MAX_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        })
        .with_context(|| {
            format!(
                "cannot open the model {} (give a .kinelet file, or `{DEFAULT}`)",
                name.display()
            )
        })?;
    Model::from_bytes(&bytes).with_context(|| format!("cannot load the model {}", name.display()))
}
