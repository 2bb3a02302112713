//! The core's recogniser, with JavaScript's types and its milliseconds.

use js_sys::{Array, Float32Array};
use kinelet::{Link, Model, NONE, Recognizer};
use kinelet_web_common::{MS_PER_SECOND, read_options, write_events};
use serde_wasm_bindgen::to_value;
use wasm_bindgen::prelude::*;

use crate::Picture;

/// Whether the link was taught on this model.
#[wasm_bindgen(js_name = linkFits)]
pub fn link_fits(link: &str, model: &[u8]) -> Result<bool, JsError> {
    Ok(link.parse::<Link>()?.fits(&Model::from_bytes(model)?))
}

/// One model following one video.
#[wasm_bindgen]
pub struct Pipeline {
    model: Model,
    recognizer: Recognizer,
}

#[wasm_bindgen]
impl Pipeline {
    /// With a link, `model` is the one that the link was taught on.
    #[wasm_bindgen(constructor)]
    pub fn new(model: &[u8], link: Option<String>, options: &JsValue) -> Result<Pipeline, JsError> {
        let mut model = Model::from_bytes(model)?;
        if let Some(link) = link {
            model = link.parse::<Link>()?.open(&model)?;
        }
        let recognizer = Recognizer::new(&model, &read_options(options)?)?;
        Ok(Self { model, recognizer })
    }

    /// The model's actions, then `none`: the order of the scores.
    pub fn labels(&self) -> Vec<String> {
        [self.model.actions(), &[NONE.to_owned()]].concat()
    }

    /// One for each action. It may be empty.
    pub fn instructions(&self) -> Vec<String> {
        self.model.instructions().map(str::to_owned).collect()
    }

    /// The default one first.
    pub fn views(&self) -> Vec<String> {
        self.model.views().map(str::to_owned).collect()
    }

    pub fn terms(&self) -> String {
        self.model.terms().to_owned()
    }

    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(&mut self, options: &JsValue) -> Result<(), JsError> {
        Ok(self.recognizer.set_options(&read_options(options)?)?)
    }

    pub fn push(&mut self, picture: &Picture, ms: f64) -> Result<(), JsError> {
        Ok(self
            .recognizer
            .push(&picture.raster.frame()?, ms / MS_PER_SECOND)?)
    }

    pub fn flush(&mut self) {
        self.recognizer.flush();
    }

    /// The events since the last call.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Result<Option<Array>, JsError> {
        write_events(self.recognizer.person_events())
    }

    /// Fills an array that has one place for each label.
    #[wasm_bindgen(js_name = readScores)]
    pub fn read_scores(&self, scores: &Float32Array) {
        scores.copy_from(self.recognizer.scores());
    }

    /// The time of the tick that the scores belong to.
    #[wasm_bindgen(js_name = scoredAt)]
    pub fn scored_at(&self) -> Option<f64> {
        Some(self.recognizer.reading()?.at * MS_PER_SECOND)
    }

    pub fn moving(&self) -> bool {
        self.recognizer
            .reading()
            .is_some_and(|reading| reading.moving)
    }

    pub fn pause(&self) -> Option<f32> {
        Some(self.recognizer.reading()?.pause? * MS_PER_SECOND as f32)
    }

    /// The places of the actions that are not allowed.
    pub fn ignored(&self) -> Vec<usize> {
        (self.recognizer.reading()).map_or(Vec::new(), |reading| reading.ignored)
    }

    pub fn window(&self) -> f32 {
        self.model.settings().window * MS_PER_SECOND as f32
    }

    pub fn progress(&self) -> f32 {
        (self.recognizer.reading()).map_or(0.0, |reading| reading.progress)
    }

    pub fn current(&self) -> Option<String> {
        self.recognizer.current().map(str::to_owned)
    }

    pub fn count(&self) -> u32 {
        self.recognizer.count()
    }

    /// x, y and radius of each interest point in turn.
    pub fn points(&self) -> Vec<f32> {
        let points = self.recognizer.points().iter();
        points
            .flat_map(|point| [point.x, point.y, point.radius])
            .collect()
    }

    pub fn people(&self) -> Result<JsValue, JsError> {
        Ok(to_value(&Vec::from_iter(self.recognizer.people()))?)
    }

    pub fn focus(&self) -> Result<JsValue, JsError> {
        Ok(to_value(&self.recognizer.focus())?)
    }

    pub fn hint(&self) -> Result<JsValue, JsError> {
        Ok(to_value(&self.recognizer.hint())?)
    }
}
