//! A taught model as text for a URL: its own classifier, and the ids of what it was taught on.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use kinelet_format::{self as format, LINK, v2};

use crate::classifier::ClassifierWeights;
use crate::error::{Error, Result};
use crate::model::{ActionNotes, Model};
use crate::quantised::Quantised;
use crate::view::ViewWeights;

/// No browser keeps a longer address.
const MOST_CHARACTERS: usize = 2 << 20;

/// What was taught, without the *base* model that it was taught on, and without pictures.
///
/// It prints as text that is safe in a URL, and parses from that text or a whole address.
pub struct Link {
    codebook: u32,
    /// The base's view, if its actions were kept.
    view: Option<u32>,
    /// With two weights in each byte, if they fit.
    classifier: ClassifierWeights,
    notes: Vec<ActionNotes>,
}

impl Link {
    /// What stands between the page's address and the link's text.
    pub const FRAGMENT: &str = "#model=";

    /// The link of a model that was taught on `base`.
    pub fn new(model: &Model, base: &Model) -> Result<Self> {
        let refusal = || {
            let why = "only a model taught on the default one fits in a link; share its file";
            Error::Setting(why.into())
        };
        let mut link = Self::unpacked(model, base);
        let weights = &mut link.classifier.weights;
        weights.values = weights.to_nibbles().ok_or_else(refusal)?;
        let is_same = |opened: Model| {
            let (opened, own) = (opened.parts().views, model.parts().views);
            let contents = |view: ViewWeights| (view.transfer, view.classifiers);
            opened
                .into_iter()
                .map(contents)
                .eq(own.into_iter().map(contents))
        };
        (link.open(base).is_ok_and(is_same).then_some(link)).ok_or_else(refusal)
    }

    /// With a byte for each weight, which is too long for an address.
    pub(crate) fn unpacked(model: &Model, base: &Model) -> Self {
        let classifiers = &model.view(0).weights.classifiers;
        let mut notes = model.parts().notes;
        notes.retain(|notes| classifiers[0].labels.contains(&notes.label));
        Self {
            codebook: model.codebook().id(),
            view: (classifiers.len() > 1).then_some(base.view(0).weights.id),
            classifier: classifiers[0].clone(),
            notes,
        }
    }

    /// Whether this is the model that it was taught on, or stands in for that one.
    pub fn fits(&self, base: &Model) -> bool {
        self.codebook == base.codebook().id()
            && self.view.is_none_or(|id| id == base.view(0).weights.id)
    }

    /// The whole model, given a base that [fits](Self::fits).
    pub fn open(&self, base: &Model) -> Result<Model> {
        if !self.fits(base) {
            return Err(Error::Setting(
                "the link was made on another base model; ask for the .kinelet file".into(),
            ));
        }
        let (mut taught, width) = (self.classifier.clone(), base.codebook().width());
        let Quantised { steps, values } = &taught.weights;
        if values.len() < steps.len().saturating_mul(width) {
            taught.weights = Quantised::from_nibbles(steps, values, width);
        }
        base.with_taught(taught, self.notes.clone(), self.view.is_some())
    }
}

impl FromStr for Link {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = payload(text.as_bytes().trim_ascii_start());
        if text.len() > MOST_CHARACTERS {
            return Err(LINK
                .damaged("it is longer than 2 million characters")
                .into());
        }
        let bytes = URL_SAFE_NO_PAD.decode(text);
        let link = format::read_link(&bytes.or(Err(LINK.damaged("it is cut short or changed")))?)?;
        Ok(Self {
            codebook: link.codebook,
            view: link.view,
            classifier: link.classifier.into(),
            notes: link.actions.into_iter().map(Into::into).collect(),
        })
    }
}

/// The link's own text, without the address before it or what a message has put after it.
fn payload(text: &[u8]) -> &[u8] {
    let text = text.rsplit(|&byte| byte == b'#').next().unwrap_or(text);
    let marks = ["model=", "model%3D", "model%3d"];
    let text = (marks
        .iter()
        .find_map(|mark| text.strip_prefix(mark.as_bytes())))
    .unwrap_or(text);
    let is_base64 = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    &text[..text.iter().take_while(is_base64).count()]
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&URL_SAFE_NO_PAD.encode(format::write_link(&v2::Link {
            codebook: self.codebook,
            view: self.view,
            classifier: self.classifier.clone().into(),
            actions: self.notes.iter().cloned().map(Into::into).collect(),
        })))
    }
}
