use kinelet::PersonEvent;
use pyo3::prelude::*;

use crate::arguments::Rectangle;

/// An `action`, `repetition` or `actionend`. Times are seconds. What its type lacks is `None`.
#[pyclass(module = "kinelet", frozen, get_all, eq)]
#[derive(Default, PartialEq)]
pub struct Event {
    r#type: &'static str,
    label: String,
    at: f64,
    score: Option<f32>,
    start: Option<f64>,
    end: Option<f64>,
    count: Option<u32>,
    person: Option<u32>,
    r#box: Option<Rectangle>,
}

#[pymethods]
impl Event {
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let mut fields = Vec::new();
        for name in "type label at score start end count person box".split(' ') {
            let value = this.getattr(name)?;
            if !value.is_none() {
                fields.push(format!("{name}={}", value.repr()?));
            }
        }
        Ok(format!("Event({})", fields.join(", ")))
    }
}

impl From<PersonEvent> for Event {
    fn from(
        PersonEvent {
            event,
            person,
            bounds,
        }: PersonEvent,
    ) -> Self {
        let common = Self {
            label: event.label().into(),
            person,
            r#box: bounds.map(|bounds| (bounds.x, bounds.y, bounds.width, bounds.height)),
            ..Self::default()
        };
        match event {
            kinelet::Event::Action {
                score, start, at, ..
            } => Self {
                r#type: "action",
                at,
                score: Some(score),
                start: Some(start),
                ..common
            },
            kinelet::Event::Repetition { at, count, .. } => Self {
                r#type: "repetition",
                at,
                count: Some(count),
                ..common
            },
            kinelet::Event::ActionEnd {
                score,
                start,
                at,
                end,
                count,
                ..
            } => Self {
                r#type: "actionend",
                at,
                score: Some(score),
                start: Some(start),
                end: Some(end),
                count: Some(count),
                ..common
            },
        }
    }
}
