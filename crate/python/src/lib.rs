//! The Python boundary. Its types are in `kinelet/_kinelet.pyi`.

mod arguments;
mod array;
mod event;
mod recognizer;
mod teaching;

#[pyo3::pymodule]
mod _kinelet {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        event::Event,
        recognizer::Recognizer,
        teaching::{Recorder, teach, to_link},
    };

    /// Runs the `kinelet` command, and gives its exit status.
    #[pyfunction]
    fn run(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| kinelet_cli::run(words))
    }
}
