use kinelet::learn::{self, CodedTake, Take};
use kinelet_cli::data::{self, Clip};
use kinelet_cli::model_file;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arguments::{Rectangle, Times, model_of, raise, region_of};
use crate::array::with_frame;

/// Keeps the last ten seconds of a video, small and grey, and cuts takes from them.
#[pyclass(module = "kinelet")]
pub struct Recorder {
    core: learn::Recorder,
    times: Times,
}

#[pymethods]
impl Recorder {
    #[new]
    #[pyo3(signature = (*, region=None))]
    fn new(region: Option<Rectangle>) -> Self {
        Self {
            core: learn::Recorder::new(region.map(region_of)),
            times: Times::default(),
        }
    }

    /// Takes a frame, as `Recognizer.push` does.
    fn push(&mut self, array: &Bound<PyAny>, seconds: f64) -> PyResult<()> {
        self.times.check(seconds)?;
        with_frame(array, |frame| self.core.push(frame, seconds))
    }

    /// The movement between these times, or all of it, as bytes to store or to teach with.
    #[pyo3(signature = (start=None, end=None))]
    fn take(&self, start: Option<f64>, end: Option<f64>) -> PyResult<Vec<u8>> {
        let take = (self.core).take(
            start.unwrap_or(f64::NEG_INFINITY),
            end.unwrap_or(f64::INFINITY),
        );
        Ok(take.map_err(raise)?.to_bytes())
    }
}

/// Learns from pairs of a label and a take, and gives the bytes of a .kinelet file.
#[pyfunction]
#[pyo3(signature = (examples, model=None, *, keep_actions=false))]
pub fn teach(
    py: Python,
    examples: Vec<(String, PyBackedBytes)>,
    model: Option<&Bound<PyAny>>,
    keep_actions: bool,
) -> PyResult<Vec<u8>> {
    let base = model_of(model)?;
    let mut clips = Vec::from_iter(examples.iter().map(|(label, _)| Clip {
        label: label.trim().into(),
        ..Clip::default()
    }));
    data::spell_labels(&mut clips, if keep_actions { base.actions() } else { &[] });
    let taught = py.detach(|| {
        let code =
            |(_, take): &(_, PyBackedBytes)| Ok(CodedTake::new(&Take::from_bytes(take)?, &base));
        let coded = examples
            .iter()
            .map(code)
            .collect::<kinelet::Result<Vec<_>>>()?;
        let takes = Vec::from_iter(clips.iter().map(|clip| clip.label.as_str()).zip(&coded));
        learn::teach(&base, &takes, keep_actions)
    });
    Ok(taught.map_err(raise)?.to_bytes())
}

/// A link that opens a taught model in the Kinelet page at that address.
#[pyfunction]
pub fn to_link(model: &Bound<PyAny>, page: &str) -> PyResult<String> {
    model_file::link(&model_of(Some(model))?, page).map_err(raise)
}
