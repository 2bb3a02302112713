//! A scorecard for the terminal.

use std::fmt::{Display, Formatter, Result};

use super::Scorecard;

impl Display for Scorecard {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "{}", self.method)?;
        for remark in self.remarks() {
            writeln!(f, "{remark}")?;
        }
        if let Some(all) = self.accuracy() {
            writeln!(
                f,
                "\nAccuracy {} ({} of {} clips)\n",
                all.percent(),
                all.right,
                all.clips
            )?;
            write_confusion(self, f)?;
        }
        if let Some(live) = &self.live {
            writeln!(f, "\nAs a live stream ({:.0} s of video)", live.seconds)?;
            for (name, figure) in self.live_figures() {
                writeln!(f, "  {name:<22} {figure}")?;
            }
        }
        Ok(())
    }
}

/// Columns go by number, since labels would make them too wide.
fn write_confusion(card: &Scorecard, f: &mut Formatter) -> Result {
    let (confusion, recall) = (card.confusion(), card.recall_by_class());
    let labels = &confusion.labels;
    let name = labels
        .iter()
        .map(|label| label.chars().count())
        .fold("action".len(), usize::max);
    let largest = confusion
        .counts
        .iter()
        .flatten()
        .copied()
        .fold(labels.len(), usize::max);
    let cell = largest.to_string().len() + 2;

    writeln!(f, "{:>width$}taken for", "", width = name + cell + 13)?;
    write!(f, "{:cell$} {:name$}  {:>7} ", "", "action", "recall")?;
    (1..=labels.len()).try_for_each(|number| write!(f, "{number:>cell$}"))?;
    writeln!(f)?;
    for (index, label) in labels.iter().enumerate() {
        write!(f, "{:>cell$} ", index + 1)?;
        let Some(counts) = confusion.counts.get(index) else {
            writeln!(f, "{label}")?;
            continue;
        };
        write!(f, "{label:name$}  {:>7} ", recall[label].percent())?;
        for &count in counts {
            write!(
                f,
                "{:>cell$}",
                if count == 0 {
                    ".".into()
                } else {
                    count.to_string()
                }
            )?;
        }
        writeln!(f)?;
    }
    Ok(())
}
