//! The topics, and what is sent on them. Times are Unix time on the sender's clock.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use kinelet::{Event, PersonEvent, Reading, Region};
use serde::{Deserialize, Serialize};

pub const STATUS: &str = "status";
pub const ACTION: &str = "action";
pub const REPETITION: &str = "repetition";
pub const ACTION_END: &str = "actionend";
pub const SCORES: &str = "scores";
/// A node's finished actions that the hub has not yet dealt with.
pub const UNCONFIRMED: &str = "unconfirmed";
/// The id of the last one that it has.
pub const CONFIRMED: &str = "confirmed";

pub const ONLINE: &str = "online";
pub const OFFLINE: &str = "offline";

/// The name of a room or a node, which is safe in a topic and in a file name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(String);

impl Name {
    /// The name under which a room's hub publishes.
    pub fn hub() -> Self {
        Self("hub".into())
    }
}

impl FromStr for Name {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        ensure!(
            (1..=64).contains(&text.len()) && text.chars().all(is_plain),
            "use 1 to 64 of a to z, digits, - and _"
        );
        // Topics tell letter case apart, and a room must not be split by it.
        Ok(Self(text.to_lowercase()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone)]
pub struct Place {
    pub room: Name,
    pub name: Name,
}

impl Place {
    pub fn topic(&self, leaf: &str) -> String {
        self.topic_of(&self.name, leaf)
    }

    /// A topic of another node in this room, or with `+` of all.
    pub fn topic_of(&self, node: impl fmt::Display, leaf: &str) -> String {
        format!("kinelet/{}/{node}/{leaf}", self.room)
    }

    pub fn id(&self) -> String {
        format!("kinelet.{}.{}", self.room, self.name)
    }
}

/// One tick of one of a node's cameras.
#[derive(Serialize, Deserialize)]
pub struct Scores {
    pub sent: f64,
    pub camera: u8,
    /// See [`actions_tag`].
    pub actions: u32,
    #[serde(flatten)]
    pub reading: Reading,
}

/// A hash of a model's list of actions, since scores go by place in it.
pub fn actions_tag(actions: &[String]) -> u32 {
    let hash = blake3::hash(actions.join("\n").as_bytes());
    u32::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

/// An `actionend` event. Ids rise, and are never used twice by one node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finished {
    pub id: u64,
    pub label: String,
    pub score: f32,
    pub start: f64,
    pub at: f64,
    pub end: f64,
    pub count: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<u32>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Region>,
}

impl Finished {
    /// With no id yet. Nothing for another event.
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Action { .. } | Event::Repetition { .. } => None,
            Event::ActionEnd {
                ref label,
                score,
                start,
                at,
                end,
                count,
            } => Some(Self {
                label: label.clone(),
                score,
                start,
                at,
                end,
                count,
                ..Self::default()
            }),
        }
    }

    /// Whether a node could have made it. Anyone who may publish can send one.
    pub fn is_sane(&self) -> bool {
        [self.start, self.at, self.end].into_iter().all(is_time)
            && self.start <= self.end
            && (0.0..=1.001).contains(&self.score)
            && self.count > 0
    }

    pub fn event(&self) -> Event {
        let Self {
            score,
            start,
            at,
            end,
            count,
            ..
        } = *self;
        let label = self.label.clone();
        Event::ActionEnd {
            label,
            score,
            start,
            at,
            end,
            count,
        }
    }

    pub fn person_event(&self) -> PersonEvent {
        PersonEvent {
            event: self.event(),
            person: self.person,
            bounds: self.bounds,
        }
    }

    /// On a clock that is `offset` seconds ahead.
    pub fn shifted(&self, offset: f64) -> Self {
        let [start, at, end] = [self.start, self.at, self.end].map(|time| shift(time, offset));
        Self {
            start,
            at,
            end,
            ..self.clone()
        }
    }
}

/// The event on a clock that is `offset` seconds ahead.
pub fn shifted(event: &Event, offset: f64) -> Event {
    event.clone().map_times(|time| shift(time, offset))
}

/// Whether a clock could show it, so that sums of such times keep their milliseconds.
pub fn is_time(seconds: f64) -> bool {
    seconds.abs() < 1e11
}

/// To the millisecond, which keeps messages short.
pub fn shift(time: f64, offset: f64) -> f64 {
    ((time + offset) * 1000.0).round() / 1000.0
}
