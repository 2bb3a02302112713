//! One module a command: its arguments, and how its results are printed.

mod arguments;
pub mod eval;
pub mod inspect;
pub mod points;
pub mod predict;
pub mod train;
pub mod watch;

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

pub fn report(error: &anyhow::Error) {
    kinelet_cli::progress::note(format!("error: {error:#}"));
}

fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}
