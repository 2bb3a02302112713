//! Models by name: a file, a link from the page, or one embedded in the binary.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use kinelet::{Link, Model};

/// The names of the embedded models.
pub const DEFAULT: &str = "default";
const FITNESS: &str = "fitness";

pub fn load(name: &Path) -> Result<Model> {
    if name.as_os_str() == DEFAULT {
        return Model::from_bytes(kinelet_models::DEFAULT)
            .context("cannot load the embedded model");
    }
    if name.as_os_str() == FITNESS {
        return open_link(kinelet_models::FITNESS).context("cannot load the embedded model");
    }
    if let Some(text) = link_text(name) {
        return open_link(text).context("cannot load the model in the link");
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
                "cannot open the model {} (give a .kinelet file, a whole link in quotes, `{DEFAULT}` or `{FITNESS}`)",
                name.display()
            )
        })?;
    Model::from_bytes(&bytes).with_context(|| format!("cannot load the model {}", name.display()))
}

/// On the first embedded base that it fits. Later ones are not parsed.
fn open_link(text: &str) -> kinelet::Result<Model> {
    let link: Link = text.parse()?;
    let mut bases = kinelet_models::BASES.iter();
    loop {
        let base = Model::from_bytes(bases.next().expect("the last is always tried"))?;
        if link.fits(&base) || bases.len() == 0 {
            return link.open(&base);
        }
    }
}

/// A link that opens a model taught on the embedded one in the page at `page`.
pub fn link(model: &Model, page: &str) -> Result<String> {
    let text = Link::new(model, &load(DEFAULT.as_ref())?)
        .context("cannot make a link; share the file instead")?;
    let page = page.split('#').next().unwrap_or_default();
    Ok(format!("{page}{}{text}", Link::FRAGMENT))
}

/// The name as it may be shown: a link would fill the screen.
pub fn title(name: &Path) -> String {
    link_text(name).map_or_else(|| name.display().to_string(), |_| "from a link".into())
}

fn link_text(name: &Path) -> Option<&str> {
    name.to_str()
        .filter(|text| text.contains(Link::FRAGMENT) && !name.exists())
}
