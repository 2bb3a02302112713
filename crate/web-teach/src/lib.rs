//! The WebAssembly boundary for teaching and adapting. It is a wasm of its own, so that
//! recognising downloads none of the learning code.

#![cfg(target_arch = "wasm32")]

mod adapting;

use std::rc::Rc;

use kinelet::{Model, Take};
use wasm_bindgen::prelude::*;

pub use adapting::{Adapted, Adapter, Reel};

/// A take as one model's dictionary codes it.
#[wasm_bindgen]
pub struct Lesson(Rc<kinelet::Lesson>);

/// A model to teach on, and the labelled lessons to teach it.
#[wasm_bindgen]
pub struct Course {
    base: Model,
    lessons: Vec<(String, Rc<kinelet::Lesson>)>,
}

#[wasm_bindgen]
impl Course {
    #[wasm_bindgen(constructor)]
    pub fn new(base: &[u8]) -> Result<Course, JsError> {
        Ok(Self {
            base: Model::from_bytes(base)?,
            lessons: Vec::new(),
        })
    }

    pub fn prepare(&self, take: &[u8]) -> Result<Lesson, JsError> {
        let lesson = kinelet::Lesson::new(&Take::from_bytes(take)?, &self.base);
        Ok(Lesson(Rc::new(lesson)))
    }

    pub fn clear(&mut self) {
        self.lessons.clear();
    }

    pub fn add(&mut self, label: String, lesson: &Lesson) {
        self.lessons.push((label, Rc::clone(&lesson.0)));
    }

    pub fn teach(&self, keep_actions: bool) -> Result<Vec<u8>, JsError> {
        Ok(self.base.teach(&self.labelled(), keep_actions)?.to_bytes())
    }

    pub fn review(&self, keep_actions: bool) -> Result<Vec<String>, JsError> {
        Ok(self.base.review(&self.labelled(), keep_actions)?)
    }

    #[wasm_bindgen(js_name = toLink)]
    pub fn to_link(&self, model: &[u8]) -> Result<String, JsError> {
        Ok(Model::from_bytes(model)?.to_link(&self.base)?)
    }

    #[wasm_bindgen(js_name = fromLink)]
    pub fn open_link(&self, link: &str) -> Result<Vec<u8>, JsError> {
        Ok(Model::from_link(link, &self.base)?.to_bytes())
    }

    fn labelled(&self) -> Vec<(&str, &kinelet::Lesson)> {
        let lessons = self.lessons.iter();
        lessons
            .map(|(label, lesson)| (label.as_str(), &**lesson))
            .collect()
    }
}

/// A take's pictures, to show.
#[wasm_bindgen]
pub struct Film(Take);

#[wasm_bindgen]
impl Film {
    #[wasm_bindgen(constructor)]
    pub fn new(take: &[u8]) -> Result<Film, JsError> {
        Ok(Self(Take::from_bytes(take)?))
    }

    pub fn width(&self) -> usize {
        self.0.width()
    }

    pub fn height(&self) -> usize {
        self.0.height()
    }

    pub fn rate(&self) -> f64 {
        Take::RATE.into()
    }

    /// Grey, one after another.
    pub fn pictures(&self) -> Vec<u8> {
        self.0.pictures().collect::<Vec<_>>().concat()
    }
}
