//! The core's events as JavaScript objects.

use js_sys::{Array, Reflect};
use kinelet::PersonEvent;
use serde_wasm_bindgen::to_value;
use wasm_bindgen::prelude::*;

use crate::MS_PER_SECOND;

/// Most frames have no event, and then no array is made.
pub fn write_events(events: impl Iterator<Item = PersonEvent>) -> Result<Option<Array>, JsError> {
    let mut written = None;
    for PersonEvent {
        event,
        person,
        bounds,
    } in events
    {
        // Serde would flatten the whole into a Map.
        let object = to_value(&event.map_times(|time| time * MS_PER_SECOND))?;
        if let Some(person) = person {
            for (name, value) in [("person", person.into()), ("box", to_value(&bounds)?)] {
                Reflect::set(&object, &name.into(), &value).unwrap_throw();
            }
        }
        written.get_or_insert_with(Array::new).push(&object);
    }
    Ok(written)
}
