//! Markdown tables and the figures in them.

use std::fmt::Display;

pub fn header(cells: impl IntoIterator<Item = impl Display>) {
    println!();
    let columns = print(cells);
    println!("{}|", "|---".repeat(columns));
}

pub fn row(name: impl Display, cells: impl IntoIterator<Item = impl Display>) {
    print!("| {name} ");
    print(cells);
}

fn print(cells: impl IntoIterator<Item = impl Display>) -> usize {
    let cells: Vec<_> = cells.into_iter().map(|cell| cell.to_string()).collect();
    println!("| {} |", cells.join(" | "));
    cells.len()
}

pub fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

/// The mean of numbers, or the share of `true`.
pub fn mean(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    let add = |(sum, count): (f64, f64), value: f64| (sum + value, count + 1.0);
    let (sum, count) = values.into_iter().map(Into::into).fold((0.0, 0.0), add);
    sum / count
}
