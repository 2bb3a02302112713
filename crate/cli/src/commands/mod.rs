//! One module a command: its arguments, and how its results are printed.

pub mod adapt;
mod arguments;
pub mod eval;
pub mod extract;
pub mod forget;
pub mod hub;
pub mod inspect;
mod mqtt;
pub mod points;
pub mod predict;
pub mod segments;
pub mod teach;
pub mod train;
pub mod watch;

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::data::Clip;
use crate::destination::Destination;
use crate::progress::note;
use crate::video::{self, Video};
use anyhow::{Result, ensure};
use kinelet::{Event, Model, PersonEvent};
use serde::Serialize;

use arguments::Printing;

/// Videos worked on by each core before their results are printed.
const VIDEOS_AT_ONCE: usize = 16;

/// Works on every core, and prints in order. A bad video does not cost the others their results.
fn for_each_video<T: Send>(
    paths: &[PathBuf],
    work: impl Fn(Video) -> Result<T> + Sync,
    mut print: impl FnMut(&Clip, T) -> Result<()>,
) -> Result<()> {
    video::require_ffmpeg()?;
    let (clips, mut failures) = (Vec::from_iter(paths.iter().map(Clip::whole)), 0);
    for clips in clips.chunks(VIDEOS_AT_ONCE * rayon::current_num_threads()) {
        let results = video::try_map(clips, |_, video| Ok(video.and_then(&work)))?;
        for (clip, result) in clips.iter().zip(results) {
            match result {
                Ok(result) => print(clip, result)?,
                Err(error) if paths.len() == 1 => return Err(error),
                Err(error) => {
                    report(&error);
                    failures += 1;
                }
            }
        }
    }
    ensure!(
        failures == 0,
        "{failures} of {} videos could not be read",
        paths.len()
    );
    Ok(())
}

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
