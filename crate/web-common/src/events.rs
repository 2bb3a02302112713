//! The core's events as JavaScript objects.

use js_sys::Array;
use kinelet::Event;
use serde_wasm_bindgen::to_value;
use wasm_bindgen::prelude::*;

use crate::MS_PER_SECOND;

/// Most frames have no event, and then no array is made.
pub fn write_events(events: impl Iterator<Item = Event>) -> Result<Option<Array>, JsError> {
    let mut written = None;
    for event in events {
        written
            .get_or_insert_with(Array::new)
            .push(&to_value(&event.map_times(|time| time * MS_PER_SECOND))?);
    }
    Ok(written)
}
