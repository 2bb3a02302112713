//! The WebAssembly boundary for saving a video's actions, which the page loads only for that.

#![cfg(target_arch = "wasm32")]

use kinelet_table::Format;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

/// The text of a file. `format` is its extension, and `table` has the fields of a `Table`.
#[wasm_bindgen(js_name = writeTable)]
pub fn write_table(format: JsValue, table: JsValue) -> Result<String, JsValue> {
    Ok(from_value::<Format>(format)?.file(from_value(table)?))
}
