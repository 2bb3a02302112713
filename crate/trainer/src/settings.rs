//! A preset with single fields overridden.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kinelet::settings::Settings;
use serde_json::Value;

use crate::bounded;

const MAX_MEGABYTES: u64 = 1;

/// The preset, under the fields of a JSON file if there is one.
pub fn load(preset: &str, overrides: Option<&Path>) -> Result<Settings> {
    let preset = Settings::preset(preset)?;
    let Some(file) = overrides else {
        return Ok(preset);
    };
    let read = || {
        let bytes = bounded::read(file, MAX_MEGABYTES)?;
        let fields = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0);
        overridden(&preset, &fields.context("it is not valid JSON")?)
    };
    read().with_context(|| format!("cannot use the settings in {}", file.display()))
}

/// `base` with the fields that `overrides` names, at any depth, replaced.
pub fn overridden(base: &Settings, overrides: &Value) -> Result<Settings> {
    ensure!(
        overrides.is_object(),
        "expected a JSON object, shaped as `kinelet inspect --json` shows"
    );
    let mut merged = serde_json::to_value(base)?;
    merge(&mut merged, overrides);
    let settings: Settings = serde_path_to_error::deserialize(merged)?;
    refuse_unknown(overrides, &serde_json::to_value(&settings)?)?;
    settings.check()?;
    Ok(settings)
}

fn merge(base: &mut Value, overrides: &Value) {
    match (base, overrides) {
        // An object with one key is a choice between alternatives, which another key replaces.
        (Value::Object(base), Value::Object(overrides))
            if base.len() != 1 || overrides.keys().all(|key| base.contains_key(key)) =>
        {
            for (key, value) in overrides {
                merge(base.entry(key).or_insert(Value::Null), value);
            }
        }
        (base, _) => *base = overrides.clone(),
    }
}

fn refuse_unknown(given: &Value, understood: &Value) -> Result<()> {
    let (Value::Object(given), Value::Object(understood)) = (given, understood) else {
        return Ok(());
    };
    for (key, value) in given {
        let Some(counterpart) = understood.get(key) else {
            let known: Vec<_> = understood.keys().map(String::as_str).collect();
            bail!(
                "unknown field `{key}`, expected one of {}",
                known.join(", ")
            );
        };
        refuse_unknown(value, counterpart).with_context(|| key.clone())?;
    }
    Ok(())
}
