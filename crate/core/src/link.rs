//! A taught model as text for a URL: its own classifier, and the fingerprint of what it stands on.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use crate::classifier::{Calibration, StoredClassifier};
use crate::coding::Nibbles;
use crate::format::{Envelope, fingerprint};
use crate::{Error, Model, Result};

const ENVELOPE: Envelope = Envelope {
    kind: "link",
    magic: *b"KINELETL",
    version: 1,
};
/// No browser keeps a longer address.
const MOST_CHARACTERS: usize = 2 << 20;
/// Two bytes for the length of each label, and a few for the rest.
const RATION: usize = 2 * Model::MAX_ACTIONS + 64;

#[derive(Serialize, Deserialize)]
struct Link {
    /// Of the base's codebook.
    codebook: u32,
    /// Of the base's view, if its actions were kept.
    view: Option<u32>,
    labels: Vec<String>,
    weights: Nibbles,
    biases: Vec<f32>,
    calibration: Calibration,
}

impl Model {
    /// This model, which was taught on `base`, as text that is safe in a URL. It holds no pictures.
    pub fn to_link(&self, base: &Model) -> Result<String> {
        let classifiers = &self.view(0).stored.classifiers;
        let taught = &classifiers[0];
        let link = Link {
            codebook: fingerprint(base.codebook().stored()),
            view: (classifiers.len() > 1).then(|| fingerprint(&base.view(0).stored)),
            labels: taught.labels.clone(),
            weights: taught.weights.to_nibbles(),
            biases: taught.biases.clone(),
            calibration: taught.calibration,
        };
        let text = URL_SAFE_NO_PAD.encode(ENVELOPE.seal(&link));
        let content =
            |model: &Model| fingerprint(&(model.codebook().stored(), model.parts().views));
        match Self::from_link(&text, base) {
            Ok(opened) if content(&opened) == content(self) => Ok(text),
            _ => Err(Error::Setting(
                "only a model taught on the default one fits in a link; share its file".into(),
            )),
        }
    }

    /// Opens what [`Self::to_link`] wrote, on the same base.
    pub fn from_link(text: &str, base: &Model) -> Result<Self> {
        if text.len() > MOST_CHARACTERS {
            return Err(ENVELOPE.damaged("it is longer than 2 million characters"));
        }
        let bytes = URL_SAFE_NO_PAD.decode(text.trim());
        let bytes = bytes.map_err(|_| ENVELOPE.damaged("it is cut short or changed"))?;
        let link: Link = ENVELOPE.open_within(&bytes, RATION)?;
        let same_view = |view| view == fingerprint(&base.view(0).stored);
        if link.codebook != fingerprint(base.codebook().stored())
            || !link.view.is_none_or(same_view)
        {
            return Err(Error::Setting(
                "the link was made on another base model; ask for the .kinelet file".into(),
            ));
        }
        let taught = StoredClassifier {
            labels: link.labels,
            weights: link.weights.unpack(base.settings().atoms()),
            biases: link.biases,
            calibration: link.calibration,
        };
        base.with_taught(taught, link.view.is_some())
    }
}
