//! A short recording, in the form that projects store.

use kinelet_format as format;

use crate::coding::{Codebook, Codes};
use crate::error::Result;
use crate::features::{Extractor, Features, Subject, Variation};
use crate::frame::{Frame, PixelFormat};
use crate::settings::FeatureSettings;

const LONGEST_SIDE: u16 = 1024;
pub const MOST_PICTURES: usize = (Take::MAX_SECONDS * Take::RATE) as usize;

/// One performance of an action, as small grey pictures. It depends on no model, so it can be
/// taught again on a later dictionary.
#[derive(Clone, PartialEq)]
pub struct Take {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) pixels: Vec<u8>,
}

impl Take {
    /// Pictures a second.
    pub const RATE: f32 = 15.0;
    /// The longest take.
    pub const MAX_SECONDS: f32 = 10.0;

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Its length.
    pub fn seconds(&self) -> f32 {
        self.pictures().len() as f32 / Self::RATE
    }

    /// Each picture row by row, from black at 0 to white at 255.
    pub fn pictures(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.width() * self.height())
    }

    /// Checksummed bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::write_take((self.width, self.height, &self.pixels))
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (width, height, pixels) = format::read_take(bytes, |&(width, height, pixels)| {
            let area = usize::from(width) * usize::from(height);
            [width, height]
                .iter()
                .all(|side| (1..=LONGEST_SIDE).contains(side))
                && pixels.len().is_multiple_of(area)
                && (1..=MOST_PICTURES).contains(&(pixels.len() / area))
        })?;
        let pixels = pixels.into();
        Ok(Self {
            width,
            height,
            pixels,
        })
    }

    /// Its codes, as a camera would have given them.
    pub fn encode(&self, codebook: &Codebook, variation: &Variation) -> Result<Codes> {
        Ok(codebook.encode(&self.features(&codebook.settings().features, variation)?))
    }

    /// Its descriptors, as a camera would have given them.
    pub fn features(&self, settings: &FeatureSettings, variation: &Variation) -> Result<Features> {
        // The recorder has left only the main person moving.
        let mut extractor = Extractor::following(Subject::Everything, settings, variation)?;
        for (index, pixels) in self.pictures().enumerate() {
            let frame = Frame::new(pixels, self.width(), self.height(), PixelFormat::Grey)?;
            extractor.push(&frame, index as f64 / f64::from(Self::RATE))?;
        }
        Ok(extractor.finish())
    }
}
