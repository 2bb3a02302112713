//! What is known of each of several people.

use serde::Serialize;

use super::Event;
use crate::frame::Region;

/// Someone who is being followed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Person<'a> {
    /// From 1 to [`crate::Options::people`]. It stays theirs through a pause.
    #[serde(rename = "person")]
    pub number: u32,
    /// Where they have lately moved.
    #[serde(rename = "box")]
    pub bounds: Region,
    /// As [`crate::Recognizer::scores`].
    pub scores: &'a [f32],
    /// As [`crate::Recognizer::current`].
    pub current: Option<&'a str>,
    /// As [`crate::Recognizer::count`].
    pub count: u32,
}

/// An event, and whose it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PersonEvent {
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// The person's number, if several are followed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<u32>,
    /// Where that person is.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Region>,
}

impl PersonEvent {
    /// The same event on another clock.
    #[must_use]
    pub fn map_times(self, change: impl Fn(f64) -> f64) -> Self {
        Self {
            event: self.event.map_times(change),
            ..self
        }
    }
}

impl From<Event> for PersonEvent {
    fn from(event: Event) -> Self {
        Self {
            event,
            person: None,
            bounds: None,
        }
    }
}
