use kinelet::{NONE, Options};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::arguments::{Rectangle, Times, model_of, raise, region_of};
use crate::array::with_frame;
use crate::event::Event;

/// Follows one video. `model` is a file's path or bytes, a link from the page, or "fitness".
#[pyclass(module = "kinelet")]
pub struct Recognizer {
    core: kinelet::Recognizer,
    times: Times,
    /// The model's actions, without "none".
    #[pyo3(get)]
    actions: Vec<String>,
}

#[pymethods]
impl Recognizer {
    #[new]
    #[pyo3(signature = (model=None, *, sensitivity=0.5, allow=None, region=None, view=None, people=1))]
    fn new(
        model: Option<&Bound<PyAny>>,
        sensitivity: f32,
        allow: Option<Vec<String>>,
        region: Option<Rectangle>,
        view: Option<String>,
        people: u32,
    ) -> PyResult<Self> {
        let (model, region) = (model_of(model)?, region.map(region_of));
        let options = Options {
            sensitivity,
            allow,
            region,
            view,
            people,
        };
        Ok(Self {
            core: kinelet::Recognizer::new(&model, &options).map_err(raise)?,
            times: Times::default(),
            actions: model.actions().to_vec(),
        })
    }

    /// Takes a frame of H×W grey or H×W×3 RGB bytes and its time, and gives the events that it causes.
    fn push(&mut self, array: &Bound<PyAny>, seconds: f64) -> PyResult<Vec<Event>> {
        self.times.check(seconds)?;
        with_frame(array, |frame| self.core.push(frame, seconds))?;
        Ok(self.events())
    }

    /// Ends the video, and gives the events that close an open action.
    fn flush(&mut self) -> Vec<Event> {
        self.core.flush();
        self.events()
    }

    /// The latest score of each action and of "none". They sum to 1.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let labels = self.actions.iter().map(String::as_str).chain([NONE]);
        labels.zip(self.core.scores()).into_py_dict(py)
    }
}

impl Recognizer {
    fn events(&mut self) -> Vec<Event> {
        self.core.person_events().map(Event::from).collect()
    }
}
