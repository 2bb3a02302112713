//! Carrying a model to another camera, from pairs of takes or from two long recordings.

use js_sys::Uint8Array;
use kinelet::learn::{self, Alignment, Codes, Extractor, Form, Pair, Take, Variation};
use kinelet::{Frame, Model};
use kinelet_web_common::{MS_PER_SECOND, Raster};
use wasm_bindgen::prelude::*;

use crate::Teacher;

/// Its descriptors are held in memory.
const LONGEST_RECORDING_MS: f64 = 600_000.0;

/// A long video from one camera, described as its frames come.
#[wasm_bindgen]
pub struct Recording {
    extractor: Extractor,
    raster: Raster,
    first_and_last_ms: Option<(f64, f64)>,
}

#[wasm_bindgen]
impl Recording {
    #[wasm_bindgen(constructor)]
    pub fn new(teacher: &Teacher) -> Result<Recording, JsError> {
        Ok(Self {
            extractor: Extractor::new(&teacher.base.settings().features, &Variation::default())?,
            raster: Raster::default(),
            first_and_last_ms: None,
        })
    }

    #[wasm_bindgen(js_name = setPixels)]
    pub fn set_pixels(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | Uint8ClampedArray")] data: &Uint8Array,
        width: f64,
        height: f64,
        format: Option<String>,
        stride: Option<f64>,
    ) -> Result<(), JsError> {
        self.raster
            .set(data, (width, height), format.as_deref(), stride)
    }

    pub fn push(&mut self, ms: f64) -> Result<(), JsError> {
        let (first, last) = self.first_and_last_ms.unwrap_or((ms, ms));
        // A break in one video would put the two out of step.
        if !(0.0..=Frame::LONGEST_GAP * MS_PER_SECOND).contains(&(ms - last)) {
            return Err(JsError::new(
                "A recording's frames must come in order, at most a second apart.",
            ));
        }
        if ms - first > LONGEST_RECORDING_MS {
            return Err(JsError::new("A recording lasts at most 10 minutes."));
        }
        self.extractor
            .push(&self.raster.frame()?, ms / MS_PER_SECOND)?;
        self.first_and_last_ms = Some((first, ms));
        Ok(())
    }
}

struct CodedPair {
    label: Option<String>,
    source: Codes,
    /// As filmed, then in its other variations.
    target: Vec<Codes>,
}

/// A model, the view that it knows and the one that it is to learn.
#[wasm_bindgen]
pub struct Adapter {
    model: Model,
    from: String,
    to: String,
    pairs: Vec<CodedPair>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Adapted {
    #[wasm_bindgen(readonly)]
    pub model: Vec<u8>,
    #[wasm_bindgen(readonly)]
    pub pairs: usize,
    #[wasm_bindgen(readonly)]
    pub before: f32,
    #[wasm_bindgen(readonly)]
    pub after: f32,
    #[wasm_bindgen(readonly, js_name = fellBack)]
    pub fell_back: bool,
    #[wasm_bindgen(readonly)]
    pub unpaired: Vec<String>,
    #[wasm_bindgen(readonly)]
    pub offset: Option<f64>,
}

#[wasm_bindgen]
impl Adapter {
    /// Without `from`, it starts from the model's default view.
    #[wasm_bindgen(constructor)]
    pub fn new(teacher: &Teacher, from: Option<String>, to: String) -> Self {
        let default_view = || teacher.base.views().take(1).collect();
        Self {
            model: teacher.base.clone(),
            from: from.unwrap_or_else(default_view),
            to,
            pairs: Vec::new(),
        }
    }

    #[wasm_bindgen(js_name = addPair)]
    pub fn add_pair(
        &mut self,
        label: Option<String>,
        source: &[u8],
        target: &[u8],
    ) -> Result<(), JsError> {
        let (source, target) = (Take::from_bytes(source)?, Take::from_bytes(target)?);
        let seed = self.pairs.len() as u64;
        let variations = Variation::for_training(Variation::DEFAULT_COUNT, false, seed);
        let encode = |take: &Take, seen: &Variation| take.encode(self.model.codebook(), seen);
        let varied = variations.iter().map(|varied| encode(&target, varied));
        self.pairs.push(CodedPair {
            label,
            source: encode(&source, &Variation::default())?,
            target: varied.collect::<Result<_, _>>()?,
        });
        Ok(())
    }

    #[wasm_bindgen(js_name = onPairs)]
    pub fn on_pairs(&self) -> Result<Adapted, JsError> {
        let pairs = self.pairs.iter().map(|pair| Pair {
            label: pair.label.as_deref(),
            source: &pair.source,
            target: &pair.target[0],
            variations: &pair.target[1..],
        });
        self.adapt(&pairs.collect::<Vec<_>>(), None)
    }

    #[wasm_bindgen(js_name = onRecordings)]
    pub fn on_recordings(&self, source: Recording, target: Recording) -> Result<Adapted, JsError> {
        let alignment = self.align(source, target)?;
        let offset = f64::from(alignment.offset) * MS_PER_SECOND;
        self.adapt(&alignment.pairs(), Some(offset))
    }

    /// How many milliseconds later a moment comes in the target.
    pub fn offset(&self, source: Recording, target: Recording) -> Result<f64, JsError> {
        Ok(f64::from(self.align(source, target)?.offset) * MS_PER_SECOND)
    }

    fn align(&self, source: Recording, target: Recording) -> kinelet::Result<Alignment> {
        let encode =
            |recording: Recording| self.model.codebook().encode(&recording.extractor.finish());
        learn::align(&self.model, &encode(source), &encode(target), &self.from)
    }

    fn adapt(&self, pairs: &[Pair], offset: Option<f64>) -> Result<Adapted, JsError> {
        let (from, to) = (&self.from, &self.to);
        let adaptation = learn::adapt(&self.model, pairs, from, to, Form::Corrected)?;
        Ok(Adapted {
            model: adaptation.model.to_bytes(),
            pairs: pairs.len(),
            before: adaptation.before,
            after: adaptation.after,
            fell_back: adaptation.fell_back,
            unpaired: adaptation.unpaired,
            offset,
        })
    }
}
