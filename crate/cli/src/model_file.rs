//! Models by name: a file, a link from the page, or the one embedded in the binary.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use kinelet::Model;

/// The name of the embedded model.
pub const DEFAULT: &str = "default";
// A link to models/, which `cargo package` follows.
const EMBEDDED: &[u8] = include_bytes!("../default.kinelet");
/// What stands between the page's address and the model in a link.
const FRAGMENT: &str = "#model=";

pub fn load(name: &Path) -> Result<Model> {
    if name.as_os_str() == DEFAULT {
        return Model::from_bytes(EMBEDDED).context("cannot load the embedded model");
    }
    if let Some(text) = link_text(name) {
        return Model::from_link(text, &load(DEFAULT.as_ref())?)
            .context("cannot load the model in the link");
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
                "cannot open the model {} (give a .kinelet file, a whole link in quotes, or `{DEFAULT}`)",
                name.display()
            )
        })?;
    Model::from_bytes(&bytes).with_context(|| format!("cannot load the model {}", name.display()))
}

/// A link that opens a model taught on the embedded one in the page at `page`.
pub fn link(model: &Model, page: &str) -> Result<String> {
    let text = (model.to_link(&load(DEFAULT.as_ref())?))
        .context("cannot make a link; share the file instead")?;
    let page = page.split('#').next().unwrap_or_default();
    Ok(format!("{page}{FRAGMENT}{text}"))
}

/// The name as it may be shown: a link would fill the screen.
pub fn title(name: &Path) -> String {
    link_text(name).map_or_else(|| name.display().to_string(), |_| "from a link".into())
}

fn link_text(name: &Path) -> Option<&str> {
    let (_, text) = name.to_str()?.split_once(FRAGMENT)?;
    (!name.exists()).then_some(text.trim())
}
