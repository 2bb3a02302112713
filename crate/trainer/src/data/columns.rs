//! What the names in a list's header mean.

use anyhow::{Result, bail};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Path,
    Label,
    Subject,
    View,
    Take,
    Pair,
    Start,
    End,
    /// Stands in for the end.
    Duration,
}

/// Each role's own name, and then the words that people use for it.
const NAMES: [(Role, &[&str]); 9] = [
    (
        Role::Path,
        &["path", "file", "filename", "filepath", "video", "clip"],
    ),
    (
        Role::Label,
        &[
            "label", "class", "action", "activity", "gesture", "category", "exercise",
        ],
    ),
    (
        Role::Subject,
        &[
            "subject",
            "person",
            "participant",
            "actor",
            "performer",
            "signer",
        ],
    ),
    (Role::View, &["view", "camera"]),
    (Role::Take, &["take"]),
    (Role::Pair, &["pair"]),
    (
        Role::Start,
        &["start", "starttime", "begin", "onset", "from"],
    ),
    (Role::End, &["end", "endtime", "stop", "offset", "to"]),
    (Role::Duration, &["duration", "length"]),
];
/// Words that change nothing: beside any name, and beside that of a time.
const FILLERS: [&str; 3] = ["name", "video", "clip"];
const SECONDS: [&str; 15] = [
    "time",
    "timestamp",
    "t",
    "in",
    "at",
    "s",
    "sec",
    "secs",
    "second",
    "seconds",
    "hh",
    "mm",
    "ss",
    "action",
    "segment",
];
const MILLISECONDS: [&str; 4] = ["ms", "msec", "millis", "milliseconds"];

pub struct Column {
    pub place: usize,
    /// The seconds in one of its units, if it holds times.
    pub unit: f64,
}

pub struct Columns(pub Vec<String>);

impl Columns {
    pub fn has(&self, role: Role) -> bool {
        !self.candidates(role).is_empty()
    }

    /// The column of the role's own name, or else the only one that means it.
    pub fn find(&self, role: Role) -> Result<Option<Column>> {
        let (own, mut found) = (names(role)[0], self.candidates(role));
        if found.iter().any(|column| self.0[column.place] == own) {
            found.retain(|column| self.0[column.place] == own);
        }
        if let [one, other, ..] = &found[..] {
            let (one, other) = (&self.0[one.place], &self.0[other.place]);
            match one == other {
                true => bail!("two columns are named {one}. Remove one"),
                false => bail!(
                    "both \"{one}\" and \"{other}\" could be the {own}. Name the right one {own}"
                ),
            }
        }
        // To ignore it would be to use the whole video for the span.
        let is_span = |name: &&String| words(name).any(|word| names(role)[..4].contains(&word));
        if matches!(role, Role::Start | Role::End)
            && found.is_empty()
            && let Some(name) = self.0.iter().find(is_span)
        {
            bail!(
                "the column \"{name}\" seems to be the {own} of a span, but not in seconds. Give seconds, under the name {own}, or rename it"
            );
        }
        Ok(found.pop())
    }

    fn candidates(&self, role: Role) -> Vec<Column> {
        let column = |(place, name): (usize, &String)| {
            Some(Column {
                place,
                unit: unit(name, role)?,
            })
        };
        self.0.iter().enumerate().filter_map(column).collect()
    }
}

fn names(role: Role) -> &'static [&'static str] {
    NAMES
        .iter()
        .find(|names| names.0 == role)
        .map_or(&[], |names| names.1)
}

fn words(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// Nothing unless the name means this role.
fn unit(name: &str, role: Role) -> Option<f64> {
    let is_time = matches!(role, Role::Start | Role::End | Role::Duration);
    let fits = |word: &str| {
        names(role).contains(&word)
            || FILLERS.contains(&word)
            || (role == Role::Subject && word == "id")
            || (is_time && (SECONDS.contains(&word) || MILLISECONDS.contains(&word)))
    };
    let has = |any: &[&str]| words(name).any(|word| any.contains(&word));
    // In "ss.msec" they are the decimals.
    let unit = if has(&MILLISECONDS) && !has(&["ss"]) {
        0.001
    } else {
        1.0
    };
    (has(names(role)) && words(name).all(fits)).then_some(unit)
}
