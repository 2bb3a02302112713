//! The actions in a video as a file, for the command line and the page alike.

#![warn(missing_docs)]

mod elan;
mod rows;
mod webvtt;

use serde::Deserialize;

/// One action, from its start to its end in seconds.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Segment {
    /// Which action.
    pub label: String,
    /// When its movement began.
    pub start: f64,
    /// When its movement ended.
    pub end: f64,
    /// Its repetitions.
    pub count: u32,
    /// The highest score that it reached.
    pub score: f32,
    /// Whose it is, if several people are followed.
    pub person: Option<u32>,
}

/// A video and its segments.
#[derive(Deserialize)]
pub struct Table {
    /// The video's path, as its user gave it.
    pub path: String,
    /// The video's address, by which ELAN finds it.
    pub url: String,
    /// Now, in RFC 3339. ELAN requires it.
    pub date: String,
    /// Whether several people are followed.
    pub has_people: bool,
    /// In any order.
    pub segments: Vec<Segment>,
}

/// A kind of file. Its name in lower case is the file's extension.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// A row for each segment.
    Csv,
    /// An object a line.
    Json,
    /// WebVTT, which players show as subtitles.
    Vtt,
    /// ELAN's annotation format.
    Eaf,
}

impl Format {
    /// The text that comes once, before the bodies of one or more videos.
    pub fn header(self, has_people: bool) -> String {
        match self {
            Self::Csv => rows::csv_header(has_people),
            _ => String::new(),
        }
    }

    /// One video's part. A WebVTT or ELAN file has room for only one.
    pub fn body(self, mut table: Table) -> String {
        for segment in &mut table.segments {
            segment.start = segment.start.max(0.0);
            segment.end = segment.end.max(segment.start);
        }
        (table.segments).sort_by(|one, other| one.start.total_cmp(&other.start));
        match self {
            Self::Csv => rows::csv(&table),
            Self::Json => rows::json(&table),
            Self::Vtt => webvtt::write(&table),
            Self::Eaf => elan::write(&table),
        }
    }

    /// A whole file for one video.
    pub fn file(self, table: Table) -> String {
        self.header(table.has_people) + &self.body(table)
    }
}

fn milliseconds(seconds: f64) -> u64 {
    (seconds * 1000.0).round() as u64
}

/// Spells out control characters, which a terminal obeys and XML forbids.
fn printable(text: &str) -> String {
    let spelt =
        |letter: char| match letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') {
            true => letter.escape_default().to_string(),
            false => letter.to_string(),
        };
    text.chars().map(spelt).collect()
}

#[cfg(test)]
mod tests;
