//! WebVTT: a cue for each segment, with the label as its text.

use quick_xml::escape::partial_escape;

use crate::{Segment, Table, milliseconds, printable};

pub fn write(table: &Table) -> String {
    let cues = table.segments.iter().map(cue);
    String::from_iter(["WEBVTT\n".to_owned()].into_iter().chain(cues))
}

fn cue(segment: &Segment) -> String {
    let start = milliseconds(segment.start);
    // A cue must end after it starts.
    let end = milliseconds(segment.end).max(start + 1);
    let voice = (segment.person).map_or(String::new(), |number| format!("<v person {number}>"));
    let label = partial_escape(printable(&segment.label));
    format!("\n{} --> {}\n{voice}{label}\n", clock(start), clock(end))
}

fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    format!(
        "{hours:02}:{minutes:02}:{:02}.{:03}",
        seconds % 60,
        milliseconds % 1000
    )
}
