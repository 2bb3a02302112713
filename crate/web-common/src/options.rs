//! Reading the recogniser's options from JavaScript. Deserialising them with serde would link
//! its error messages' float printing, a quarter of the wasm's bytes.

use js_sys::{Array, Reflect};
use kinelet::{Options, Region};
use wasm_bindgen::prelude::*;

/// Checks the types; the core checks the values. Null or undefined means the default.
pub fn read_options(object: &JsValue) -> Result<Options, JsError> {
    let sensitivity = optional(object, "sensitivity", "a number from 0 to 1", number)?;
    Ok(Options {
        sensitivity: sensitivity.unwrap_or(Options::default().sensitivity),
        allow: optional(object, "allow", "an array of labels", labels)?,
        region: optional(object, "region", "{ x, y, width, height }", region)?,
        view: optional(object, "view", "a view's name", |name| name.as_string())?,
        people: optional(object, "people", "a whole number", whole_number)?.unwrap_or(1),
    })
}

fn optional<T>(
    object: &JsValue,
    name: &str,
    expected: &str,
    read: fn(JsValue) -> Option<T>,
) -> Result<Option<T>, JsError> {
    let given = member(object, name).filter(|value| !value.is_null_or_undefined());
    let refusal = || JsError::new(&format!("Give {name} as {expected}."));
    given
        .map(|value| read(value).ok_or_else(refusal))
        .transpose()
}

fn member(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok()
}

fn number(value: JsValue) -> Option<f32> {
    Some(value.as_f64()? as f32)
}

fn whole_number(value: JsValue) -> Option<u32> {
    let number = value.as_f64()?;
    (number.fract() == 0.0).then_some(number as u32)
}

fn labels(value: JsValue) -> Option<Vec<String>> {
    value
        .dyn_ref::<Array>()?
        .iter()
        .map(|label| label.as_string())
        .collect()
}

fn region(value: JsValue) -> Option<Region> {
    let field = |name| number(member(&value, name)?);
    Some(Region {
        x: field("x")?,
        y: field("y")?,
        width: field("width")?,
        height: field("height")?,
    })
}
