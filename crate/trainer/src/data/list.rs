//! CSV lists of clips, as spreadsheets save them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use unicode_normalization::UnicodeNormalization;

use super::columns::{Column, Columns, Role};
use super::folder::{VIDEOS, has_extension};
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
/// What people give in place of a list saved as text.
const SPREADSHEETS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];
/// Rows searched for the header, which may have a title above it.
const HEADER_WITHIN: usize = 100;
const NO_HEADER: &str = "no row names the columns path and label. \
    DATA is a folder of <label>/<clip>, or a list saved as CSV with the header path,label";

pub fn read(file: &Path, pairs_suffice: bool) -> Result<Vec<Clip>> {
    ensure!(
        !has_extension(file, &SPREADSHEETS),
        "it is a spreadsheet. Save it as \"CSV UTF-8\", and give that file"
    );
    ensure!(
        !has_extension(file, &VIDEOS),
        "it is one video, with no label. Put it in a folder named for its action, and give the folder above that"
    );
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
    let layout = header.layout(file)?;

    let folder = file.parent().unwrap_or(Path::new(""));
    let (mut clips, mut faults) = (Vec::new(), Vec::new());
    for row in rows(&text, header.separator).skip(header.row + 1) {
        let row = row?;
        if row.iter().all(|cell| trim(cell).is_empty()) || names(&row) == header.columns.0 {
            continue;
        }
        match layout.clip(&row, folder) {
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
        !is_malformed || !bytes.contains(&0),
        "it is not a text file. DATA is a folder of <label>/<clip>, or a list saved as CSV"
    );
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
    columns: Columns,
    /// Whether a pair may stand in for a label.
    pairs_suffice: bool,
}

impl Header {
    fn find(text: &str, separator: u8, pairs_suffice: bool) -> Option<Self> {
        let rows = rows(text, separator)
            .take(HEADER_WITHIN)
            .map_while(Result::ok);
        let mut headers = rows.enumerate().map(|(row, cells)| Self {
            separator,
            row,
            columns: Columns(names(&cells)),
            pairs_suffice,
        });
        headers.find(|Self { columns, .. }| {
            columns.has(Role::Path)
                && (columns.has(Role::Label) || (pairs_suffice && columns.has(Role::Pair)))
        })
    }

    fn layout(&self, file: &Path) -> Result<Layout<'_>> {
        use Role::{Duration, End, Label, Pair, Start, Subject, Take, View};
        let mut roles = vec![Role::Path, Label, Subject, View, Take, Pair, Start];
        let has_duration =
            self.columns.has(Start) && !self.columns.has(End) && self.columns.has(Duration);
        roles.push(if has_duration { Duration } else { End });
        let mut columns = Vec::new();
        for role in roles {
            columns.extend(self.columns.find(role)?.map(|column| (role, column)));
        }
        for (role, Column { place, unit }) in &columns {
            let name = &self.columns.0[*place];
            // Its unit is then a guess.
            if matches!(role, Start | End | Duration)
                && !["start", "end", "duration"].contains(&&**name)
            {
                let unit = if *unit == 1.0 {
                    "seconds"
                } else {
                    "milliseconds"
                };
                note(format!(
                    "{}: reading the column \"{name}\" as {unit}",
                    file.display()
                ));
            }
        }
        for (place, name) in self.columns.0.iter().enumerate() {
            // A misspelt `subject` would change the result without a sign.
            if !name.is_empty() && columns.iter().all(|(_, column)| column.place != place) {
                note(format!(
                    "warning: {}: ignoring the column \"{name}\". Those read are path, label, subject, view, take, pair, start, end",
                    file.display()
                ));
            }
        }
        Ok(Layout {
            header: self,
            columns,
        })
    }
}

/// The columns that are read.
struct Layout<'a> {
    header: &'a Header,
    columns: Vec<(Role, Column)>,
}

impl Layout<'_> {
    fn column(&self, role: Role) -> Option<&Column> {
        Some(&self.columns.iter().find(|column| column.0 == role)?.1)
    }

    fn check_shape(&self, row: &StringRecord) -> Result<()> {
        let (separator, width) = (
            char::from(self.header.separator),
            self.header.columns.0.len(),
        );
        // A note may run over several lines, but those do not have the cells of a row.
        let needed = self
            .columns
            .iter()
            .filter(|column| matches!(column.0, Role::Path | Role::Label));
        let needed = needed.map(|column| column.1.place).max().unwrap_or(0);
        let is_row = |line: &str| {
            line.matches(separator).count() >= needed
                && line.split(separator).any(|cell| {
                    Path::new(trim(cell))
                        .extension()
                        .is_some_and(|end| !end.is_empty())
                        || cell.contains(['/', '\\'])
                })
        };
        for (place, cell) in row.iter().enumerate() {
            let (mut later, is_read) = (
                trim(cell).lines().skip(1),
                self.columns.iter().any(|column| column.1.place == place),
            );
            ensure!(
                !later.any(|line| is_read || is_row(line)),
                "a cell is not one line. If a quote is opened and not closed, it takes in the rows after it: close it, or remove it"
            );
        }
        if let Some(extra) = row.iter().skip(width).find(|cell| !cell.trim().is_empty()) {
            bail!(
                "\"{extra}\" is under no column. Put quotes around a cell that holds {separator:?}"
            );
        }
        Ok(())
    }

    fn clip(&self, row: &StringRecord, folder: &Path) -> Result<Clip> {
        self.check_shape(row)?;
        let cell =
            |role| Some(trim(row.get(self.column(role)?.place)?)).filter(|text| !text.is_empty());
        let time = |role| {
            // R writes NA in an empty cell.
            let (Some(text), Some(column)) =
                (cell(role).filter(|&text| text != "NA"), self.column(role))
            else {
                return anyhow::Ok(None);
            };
            let seconds = seconds::parse(text, self.header.separator == b';');
            Ok(Some(
                column.unit
                    * seconds.with_context(|| self.header.columns.0[column.place].clone())?,
            ))
        };
        let path = cell(Role::Path).context("the path is empty. Fill it in or remove the row")?;
        let (start, duration) = (time(Role::Start)?, time(Role::Duration)?);
        let clip = Clip {
            path: locate(folder, path)?,
            label: cell(Role::Label)
                .or(cell(Role::Pair)
                    .filter(|_| self.header.pairs_suffice)
                    .map(|_| ""))
                .context("the label is empty. Name the action, or write none")?
                .into(),
            subject: cell(Role::Subject).map(identifier),
            view: cell(Role::View).map(identifier),
            take: cell(Role::Take).map(identifier),
            pair: cell(Role::Pair).map(identifier),
            start,
            end: time(Role::End)?.or(duration.map(|duration| start.unwrap_or(0.0) + duration)),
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
