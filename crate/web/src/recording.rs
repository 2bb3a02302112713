//! The last seconds of a video, from which takes are cut.

use kinelet::learn::Recorder;
use kinelet_web_common::{MS_PER_SECOND, read_options};
use wasm_bindgen::prelude::*;

use crate::Picture;

/// Apart from the `Pipeline`, so that it outlives a change of model.
#[wasm_bindgen]
pub struct Recording(Recorder);

#[wasm_bindgen]
impl Recording {
    /// Of the options, only the region counts.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Recording, JsError> {
        Ok(Self(Recorder::new(read_options(options)?.region)))
    }

    pub fn push(&mut self, picture: &Picture, ms: f64) -> Result<(), JsError> {
        Ok(self.0.push(&picture.raster.frame()?, ms / MS_PER_SECOND)?)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn take(&self, from_ms: f64, to_ms: f64) -> Result<Vec<u8>, JsError> {
        let take = self
            .0
            .take(from_ms / MS_PER_SECOND, to_ms / MS_PER_SECOND)?;
        Ok(take.to_bytes())
    }
}
