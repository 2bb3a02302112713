//! One module a command: its arguments, and how its results are printed.

pub mod adapt;
mod arguments;
pub mod eval;
pub mod extract;
pub mod hub;
pub mod inspect;
mod mqtt;
pub mod points;
pub mod predict;
pub mod teach;
pub mod train;
pub mod watch;

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use kinelet::{Event, Model, PersonEvent};
use kinelet_cli::destination::Destination;
use kinelet_cli::progress::note;
use serde::Serialize;

use arguments::Printing;

pub fn report(error: &anyhow::Error) {
    note(format!("error: {error:#}"));
}

fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}

fn write_event(out: &mut impl Write, whole: &PersonEvent, printing: &Printing) -> Result<()> {
    let (at, news) = match whole.event {
        Event::Repetition { .. } if !printing.repetitions => return Ok(()),
        _ if printing.json => return write_json_line(out, whole),
        Event::Repetition { at, count, .. } => (at, format!(": repetition {count}")),
        Event::Action { score, at, .. } => (at, format!(" (score {score:.2})")),
        Event::ActionEnd {
            start,
            at,
            end,
            count,
            ..
        } => (
            at,
            format!(" ended: {start:.2} to {end:.2} s, count {count}"),
        ),
    };
    let person = whole
        .person
        .map_or(String::new(), |number| format!("person {number}: "));
    Ok(writeln!(
        out,
        "{at:8.2} s  {person}{}{news}",
        whole.event.label()
    )?)
}

fn save(model: &Model, destination: &Destination, name: &Path) -> Result<()> {
    let bytes = model.to_bytes();
    destination.write(&bytes)?;
    let (name, actions) = (name.display(), model.actions().join(", "));
    note(format!(
        "Wrote {name} ({} KB), which knows {actions}",
        bytes.len().div_ceil(1000)
    ));
    Ok(())
}
