//! The WebAssembly boundary for fusing cameras. It is a wasm of its own, so that a page with one
//! camera does not download it.

#![cfg(target_arch = "wasm32")]

use js_sys::Array;
use kinelet::{Fusion, Reading};
use kinelet_web_common::{MS_PER_SECOND, read_options, write_events};
use wasm_bindgen::prelude::*;

/// Several cameras that watch one scene.
#[wasm_bindgen]
pub struct Room(Fusion);

#[wasm_bindgen]
impl Room {
    #[wasm_bindgen(constructor)]
    pub fn new(actions: Vec<String>, options: &JsValue) -> Result<Room, JsError> {
        Ok(Self(Fusion::new(&actions, &read_options(options)?)?))
    }

    #[allow(
        clippy::too_many_arguments,
        reason = "an object would cost a lookup for each field"
    )]
    pub fn push(
        &mut self,
        camera: &str,
        ms: f64,
        scores: Vec<f32>,
        moving: bool,
        action: Option<usize>,
        count: u32,
        progress: f32,
        pause: Option<f32>,
        ignored: Vec<usize>,
        window: Option<f32>,
    ) -> Result<(), JsError> {
        let reading = Reading {
            at: ms / MS_PER_SECOND,
            scores,
            moving,
            action,
            count,
            progress,
            pause: pause.map(|ms| ms / MS_PER_SECOND as f32),
            ignored,
            window: window.map(|ms| ms / MS_PER_SECOND as f32),
            ..Reading::default()
        };
        Ok(self.0.push(camera, &reading)?)
    }

    pub fn leave(&mut self, camera: &str) {
        self.0.leave(camera);
    }

    pub fn scores(&self) -> Vec<f32> {
        self.0.scores().to_vec()
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Result<Option<Array>, JsError> {
        write_events(self.0.events().map(Into::into))
    }
}
