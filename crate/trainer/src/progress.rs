//! Progress and notes, on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// The text with its control characters spelt out, so that a name cannot command the terminal.
pub fn printable(text: &str) -> String {
    let spelt = |letter: char| match letter.is_control() {
        true => letter.escape_default().to_string(),
        false => letter.to_string(),
    };
    text.chars().map(spelt).collect()
}

/// Writes a line, above any bar that is showing. Addresses in it lose their passwords.
pub fn note(message: impl Display) {
    let message = crate::secrets::hide(&message.to_string());
    let message = Vec::from_iter(message.split('\n').map(printable)).join("\n");
    // Nobody listening is no reason to stop working.
    let _ = BARS.suspend(|| writeln!(std::io::stderr(), "{message}"));
}

/// Announces a stage of `steps` steps. On a terminal a bar follows it until dropped.
pub fn stage(title: impl Display, steps: usize) -> ProgressBar {
    note(title);
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(steps as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    BARS.add(bar)
}
