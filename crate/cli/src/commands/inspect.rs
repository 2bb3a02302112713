use std::io::{self, Write};
use std::path::PathBuf;

use crate::model_file;
use anyhow::Result;
use clap::Args;
use serde_json::Value;

use super::write_json_line;

/// Show what a model holds: its actions, terms and settings
#[derive(Args)]
pub struct Inspect {
    /// A .kinelet file, a link from the page, or `default` for the embedded model
    #[arg(default_value = model_file::DEFAULT)]
    model: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let summary = model_file::load(&self.model)?.summary();
        if self.json {
            return write_json_line(out, &summary);
        }
        // By way of text, since `to_value` would widen 0.15 to 0.15000000596.
        let fields = serde_json::from_str(&serde_json::to_string(&summary)?)?;
        Ok(write_fields(out, &fields, "")?)
    }
}

fn write_fields(out: &mut impl Write, fields: &Value, indent: &str) -> io::Result<()> {
    for (name, value) in fields.as_object().into_iter().flatten() {
        // It may be a label.
        let name = plain(&name.as_str().into());
        if value.is_object() {
            writeln!(out, "{indent}{name}:")?;
            write_fields(out, value, &format!("{indent}  "))?;
        } else {
            writeln!(out, "{indent}{name}: {}", plain(value))?;
        }
    }
    Ok(())
}

fn plain(value: &Value) -> String {
    match value {
        // A stranger's model must not send escape sequences to the terminal.
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
