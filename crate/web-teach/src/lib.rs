//! The WebAssembly boundary for teaching and adapting. It is a wasm of its own, so that
//! recognising downloads none of the learning code.

#![cfg(target_arch = "wasm32")]

mod adapting;

use std::rc::Rc;

use kinelet::learn::{self, Take};
use kinelet::{Link, Model};
use wasm_bindgen::prelude::*;

pub use adapting::{Adapted, Adapter, Recording};

/// A take as one model's dictionary codes it.
#[wasm_bindgen]
pub struct CodedTake(Rc<learn::CodedTake>);

/// A model to teach on, and the labelled takes to teach it.
#[wasm_bindgen]
pub struct Teacher {
    base: Model,
    takes: Vec<(String, Rc<learn::CodedTake>)>,
}

#[wasm_bindgen]
impl Teacher {
    /// With a link, `base` is the model that the link is opened on.
    #[wasm_bindgen(constructor)]
    pub fn new(base: &[u8], link: Option<String>) -> Result<Teacher, JsError> {
        let mut base = Model::from_bytes(base)?;
        if let Some(link) = link {
            base = link.parse::<Link>()?.open(&base)?;
        }
        Ok(Self {
            base,
            takes: Vec::new(),
        })
    }

    pub fn prepare(&self, take: &[u8]) -> Result<CodedTake, JsError> {
        let coded = learn::CodedTake::new(&Take::from_bytes(take)?, &self.base);
        Ok(CodedTake(Rc::new(coded)))
    }

    /// The base's.
    pub fn actions(&self) -> Vec<String> {
        self.base.actions().to_vec()
    }

    pub fn clear(&mut self) {
        self.takes.clear();
    }

    pub fn add(&mut self, label: String, coded: &CodedTake) {
        self.takes.push((label, Rc::clone(&coded.0)));
    }

    /// `lines` say how to do the actions of `labels`.
    pub fn teach(
        &self,
        keep_actions: bool,
        labels: Vec<String>,
        lines: Vec<String>,
    ) -> Result<Vec<u8>, JsError> {
        let model = learn::teach(&self.base, &self.labelled(), keep_actions)?;
        let lines = labels.iter().zip(&lines);
        let lines = lines.map(|(label, line)| (label.as_str(), line.as_str()));
        Ok(model.with_instructions(lines)?.to_bytes())
    }

    pub fn review(&self, keep_actions: bool) -> Result<Vec<String>, JsError> {
        Ok(learn::review(&self.base, &self.labelled(), keep_actions)?)
    }

    #[wasm_bindgen(js_name = toLink)]
    pub fn to_link(&self, model: &[u8]) -> Result<String, JsError> {
        Ok(Link::new(&Model::from_bytes(model)?, &self.base)?.to_string())
    }

    /// The model's file, unless the link does not fit `base`, or without that the teacher's own.
    #[wasm_bindgen(js_name = fromLink)]
    pub fn open_link(&self, link: &str, base: Option<Vec<u8>>) -> Result<Option<Vec<u8>>, JsError> {
        let link: Link = link.parse()?;
        let base = base.map_or(Ok(self.base.clone()), |bytes| Model::from_bytes(&bytes))?;
        Ok(link
            .fits(&base)
            .then(|| link.open(&base))
            .transpose()?
            .map(|model| model.to_bytes()))
    }

    fn labelled(&self) -> Vec<(&str, &learn::CodedTake)> {
        let takes = self.takes.iter();
        takes
            .map(|(label, coded)| (label.as_str(), &**coded))
            .collect()
    }
}

/// A take's pictures, to show.
#[wasm_bindgen]
pub struct TakePictures(Take);

#[wasm_bindgen]
impl TakePictures {
    #[wasm_bindgen(constructor)]
    pub fn new(take: &[u8]) -> Result<TakePictures, JsError> {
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
