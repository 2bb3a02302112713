//! Python's values as the core's, and the core's errors as Python's.

use std::io;

use kinelet::{Frame, Model, Region};
use kinelet_cli::model_file;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Left, top, width and height.
pub type Rectangle = (f32, f32, f32, f32);

pub fn region_of((x, y, width, height): Rectangle) -> Region {
    Region {
        x,
        y,
        width,
        height,
    }
}

/// An `OSError` if a file could not be read, and otherwise a `ValueError`.
pub fn raise(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = format!("{error:#}");
    match error.downcast_ref::<io::Error>() {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => PyValueError::new_err(message),
    }
}

/// From a file's bytes, or from anything that the command's `-m` takes.
pub fn model_of(source: Option<&Bound<PyAny>>) -> PyResult<Model> {
    let Some(source) = source else {
        return model_file::load(model_file::DEFAULT.as_ref()).map_err(raise);
    };
    match source.cast::<PyBytes>() {
        Ok(bytes) => Model::from_bytes(bytes.as_bytes()).map_err(raise),
        Err(_) => model_file::load(&source.extract::<std::path::PathBuf>()?).map_err(raise),
    }
}

/// Checks the frames' times, which in another unit would give no event and no word.
#[derive(Default)]
pub struct Times {
    last: Option<f64>,
    /// Steps that were too long, until one is not.
    long_steps: u32,
    is_sound: bool,
}

impl Times {
    const PATIENCE: u32 = 10;

    pub fn check(&mut self, seconds: f64) -> PyResult<()> {
        let step = seconds - self.last.replace(seconds).unwrap_or(seconds);
        self.is_sound |= step > 0.0 && step < Frame::LONGEST_GAP;
        if self.is_sound || step < Frame::LONGEST_GAP {
            return Ok(());
        }
        self.long_steps += 1;
        match self.long_steps < Self::PATIENCE {
            true => Ok(()),
            false => Err(PyValueError::new_err(format!(
                "the frames' times are {step:.0} apart; give seconds, not milliseconds or frame numbers"
            ))),
        }
    }
}
