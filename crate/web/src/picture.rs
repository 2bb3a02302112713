//! The frame that the pipeline and the recording are to see next.

use js_sys::Uint8Array;
use kinelet_web_common::Raster;
use wasm_bindgen::prelude::*;

use crate::capture::Scratch;

/// The latest frame of a video, from raw pixels or one of the browser's own pictures.
#[wasm_bindgen]
#[derive(Default)]
pub struct Picture {
    pub(crate) raster: Raster,
    pub(crate) scratch: Scratch,
}

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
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
}
