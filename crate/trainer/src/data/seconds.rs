//! Times as they are typed in a spreadsheet.

use anyhow::{Context, Result, ensure};

/// Over thirty years.
const LATEST: f64 = 1e9;

/// Reads `83.5`, `83,5` or `1:23.5`. `comma_is_decimal` settles what `1,234` means.
pub fn parse(text: &str, comma_is_decimal: bool) -> Result<f64> {
    let may_be_thousands = text.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0')
    });
    ensure!(
        comma_is_decimal || !may_be_thousands,
        "the comma in \"{text}\" could mark thousands or decimals. Write {} or {}",
        text.replace(',', ""),
        text.replace(',', ".")
    );
    ensure!(
        text.split([':', ';']).count() < 4,
        "\"{text}\" is a timecode, whose last part depends on the frame rate. Write seconds, such as 83.5, or 1:23.5"
    );
    text.replace(',', ".")
        .split(':')
        .enumerate()
        .try_fold(0.0, |sum, (place, part)| {
            let value: f64 = part.parse().ok()?;
            let sum = sum * 60.0 + value;
            (value.is_sign_positive() && (place == 0 || value <= 60.0) && sum < LATEST)
                .then_some(sum)
        })
        .with_context(|| {
            format!("\"{text}\" is not a time. Write seconds, such as 83.5, or 1:23.5")
        })
}
