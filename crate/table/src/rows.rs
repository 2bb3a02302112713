//! CSV and JSON, which have the same columns.

use csv::{QuoteStyle, WriterBuilder};
use serde::Serialize;

use crate::{Table, milliseconds, printable};

/// Text that begins with one of these is a formula to some spreadsheet.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Serialize)]
struct Row {
    path: String,
    label: String,
    start: f64,
    end: f64,
    count: u32,
    score: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    person: Option<u32>,
}

fn rows(table: &Table, spell: fn(&str) -> String) -> impl Iterator<Item = Row> {
    let rounded = |seconds| milliseconds(seconds) as f64 / 1000.0;
    table.segments.iter().map(move |segment| Row {
        path: spell(&table.path),
        label: spell(&segment.label),
        start: rounded(segment.start),
        end: rounded(segment.end),
        count: segment.count,
        score: segment.score,
        person: segment.person,
    })
}

pub fn json(table: &Table) -> String {
    let line = |row| serde_json::to_string(&row).expect("a row is plain data") + "\n";
    rows(table, str::to_owned).map(line).collect()
}

pub fn csv_header(has_people: bool) -> String {
    let person = if has_people { ",person" } else { "" };
    format!("path,label,start,end,count,score{person}\n")
}

pub fn csv(table: &Table) -> String {
    let mut bytes = Vec::new();
    for row in rows(table, cell) {
        // Where the comma is the decimal sign, spreadsheets begin a new cell at a semicolon.
        let has_semicolon = row.path.contains(';') || row.label.contains(';');
        let mut writer = WriterBuilder::new()
            .has_headers(false)
            .quote_style(match has_semicolon {
                true => QuoteStyle::NonNumeric,
                false => QuoteStyle::Necessary,
            })
            .buffer_capacity(256)
            .from_writer(&mut bytes);
        writer.serialize(row).expect("a row is plain data");
    }
    String::from_utf8(bytes).expect("it was written from text")
}

/// Puts an apostrophe before anything that could become a formula, here or after a semicolon.
fn cell(text: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(FORMULA_STARTS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    Vec::from_iter(printable(text).split(';').map(guarded)).join(";")
}
