//! CSV lists of clips, as spreadsheets save them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use unicode_normalization::UnicodeNormalization;

use super::{Clip, refuse_faults, seconds};
use crate::bounded;
use crate::progress::note;

const MAX_MEGABYTES: u64 = 32;
const MAX_ROWS: usize = 500_000;
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;
/// Past this many, the rest of a list is not read.
const MAX_FAULTS: usize = 1000;
const SEPARATORS: [u8; 4] = *b",;\t|";
const COLUMNS: [&str; 8] = [
    "path", "label", "subject", "view", "take", "pair", "start", "end",
];
/// Rows searched for the header, which may have a title above it.
const HEADER_WITHIN: usize = 100;
const NO_HEADER: &str = "no row names the columns path and label. \
    DATA is a folder of <label>/<clip>, or a list saved as CSV with the header path,label";

pub fn read(file: &Path, pairs_suffice: bool) -> Result<Vec<Clip>> {
    let bytes = bounded::read(file, MAX_MEGABYTES)?;
    let text = decode(&bytes)?;
    let is_narrow = |line: &str| {
        let separators = line.bytes().filter(|byte| SEPARATORS.contains(byte));
        separators.count() < MAX_COLUMNS
    };
    ensure!(
        text.lines().all(is_narrow),
        "a row has over {MAX_COLUMNS} columns. Save it as CSV, with one row for each clip"
    );
    let header = SEPARATORS
        .iter()
        .find_map(|&separator| Header::find(&text, separator, pairs_suffice));
    let header = header.context(NO_HEADER)?;
    header.check(file)?;

    let folder = file.parent().unwrap_or(Path::new(""));
    let (mut clips, mut faults) = (Vec::new(), Vec::new());
    for row in rows(&text, header.separator).skip(header.row + 1) {
        let row = row?;
        if row.iter().all(|cell| trim(cell).is_empty()) || names(&row) == header.names {
            continue;
        }
        match header.clip(&row, folder) {
            Ok(clip) => clips.push(clip),
            Err(fault) => faults.push(fault.context(format!("line {}", line(&text, &row)))),
        }
        ensure!(
            clips.len() <= MAX_ROWS,
            "a list may have at most {MAX_ROWS} rows. Split it"
        );
        if faults.len() == MAX_FAULTS {
            return refuse_faults(&faults)
                .context("stopped reading it")
                .map(|()| clips);
        }
    }
    refuse_faults(&faults)?;
    Ok(clips)
}

fn decode(bytes: &[u8]) -> Result<String> {
    // A byte-order mark overrules UTF-8.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(
        !is_malformed,
        "it is not UTF-8 text. In a spreadsheet, save it as \"CSV UTF-8\""
    );
    // The CSV reader counts lines by their line feeds.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    builder.from_reader(text.as_bytes()).into_records()
}

/// A row's position is that of the empty lines before it.
fn line(text: &str, row: &StringRecord) -> usize {
    row.position().map_or(0, |position| {
        let rest = &text.as_bytes()[position.byte() as usize..];
        position.line() as usize + rest.iter().take_while(|&&byte| byte == b'\n').count()
    })
}

fn names(row: &StringRecord) -> Vec<String> {
    row.iter().map(|cell| cell.trim().to_lowercase()).collect()
}

struct Header {
    separator: u8,
    row: usize,
    names: Vec<String>,
    /// Whether a pair may stand in for a label.
    pairs_suffice: bool,
}

impl Header {
    fn find(text: &str, separator: u8, pairs_suffice: bool) -> Option<Self> {
        let rows = rows(text, separator)
            .take(HEADER_WITHIN)
            .map_while(Result::ok);
        rows.enumerate()
            .map(|(row, cells)| Self {
                separator,
                row,
                names: names(&cells),
                pairs_suffice,
            })
            .find(|header| {
                let has = |name| header.column(name).is_some();
                has("path") && (has("label") || (pairs_suffice && has("pair")))
            })
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|found| found == name)
    }

    fn check(&self, file: &Path) -> Result<()> {
        for (index, name) in self
            .names
            .iter()
            .enumerate()
            .filter(|(_, name)| !name.is_empty())
        {
            if COLUMNS.contains(&name.as_str()) {
                ensure!(
                    self.column(name) == Some(index),
                    "two columns are named {name}. Remove one"
                );
            } else {
                // A misspelt `subject` or `start` would change the result without a sign.
                let (file, known) = (file.display(), COLUMNS.join(", "));
                note(format!(
                    "warning: {file}: ignoring the column \"{name}\". Those read are {known}"
                ));
            }
        }
        Ok(())
    }

    fn clip(&self, row: &StringRecord, folder: &Path) -> Result<Clip> {
        if let Some(extra) = row
            .iter()
            .skip(self.names.len())
            .find(|cell| !cell.trim().is_empty())
        {
            bail!(
                "\"{extra}\" is under no column. Put quotes around a cell that holds {:?}",
                self.separator as char
            );
        }
        let cell = |name| Some(trim(row.get(self.column(name)?)?)).filter(|text| !text.is_empty());
        let time = |name| {
            // R writes NA in an empty cell.
            let parsed = cell(name)
                .filter(|&text| text != "NA")
                .map(|text| seconds::parse(text, self.separator == b';'));
            parsed.transpose().context(name)
        };
        let clip = Clip {
            path: locate(
                folder,
                cell("path").context("the path is empty. Fill it in or remove the row")?,
            )?,
            label: cell("label")
                .or(cell("pair").filter(|_| self.pairs_suffice).map(|_| ""))
                .context("the label is empty. Name the action, or write none")?
                .into(),
            subject: cell("subject").map(identifier),
            view: cell("view").map(identifier),
            take: cell("take").map(identifier),
            pair: cell("pair").map(identifier),
            start: time("start")?,
            end: time("end")?,
        };
        ensure!(
            clip.end.is_none_or(|end| end > clip.start.unwrap_or(0.0)),
            "{clip} ends before it starts. Give start and end as seconds into the video"
        );
        Ok(clip)
    }
}

/// Some exports pad with NUL, or end with Ctrl-Z.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\x1a'))
}

/// A column of whole numbers with a gap is saved by pandas as 1.0, 2.0.
fn identifier(text: &str) -> String {
    text.strip_suffix(".0")
        .filter(|whole| whole.parse::<u64>().is_ok())
        .unwrap_or(text)
        .into()
}

fn locate(folder: &Path, written: &str) -> Result<PathBuf> {
    let from_windows = written.replace('\\', "/");
    // macOS may store an accent apart from its letter.
    let spellings = [
        written.into(),
        from_windows.nfc().collect::<String>(),
        from_windows.nfd().collect(),
    ];
    let found = spellings
        .map(|path| folder.join(path))
        .into_iter()
        .find(|path| path.exists());
    found.with_context(|| {
        format!(
            "{} does not exist. Paths are absolute or relative to the list",
            folder.join(written).display()
        )
    })
}
