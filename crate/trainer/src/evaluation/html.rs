//! A scorecard as one page that needs no other file. It holds names and figures, never pictures.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Html, html};

use super::Scorecard;
use super::scorecard::{Outcome, Tally};

const WORST_CLIPS: usize = 25;

impl Scorecard {
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Kinelet evaluation" }
                    style { (Html::from_already_escaped_const(include_str!("report.css"))) }
                }
                body { main {
                    h1 { "Kinelet evaluation" }
                    p { (self.method) }
                    @for remark in self.remarks() { p { (remark) } }
                    @if let Some(all) = self.accuracy() {
                        (figures(&[("accuracy", all.percent()), ("clips right", format!("{} of {}", all.right, all.clips))]))
                        (confusion(self))
                        div.columns {
                            (recall("Recall by class", &self.recall_by_class()))
                            (recall("Recall by person", &self.recall_by_subject()))
                        }
                        (worst_clips(self))
                    }
                    @if self.live.is_some() { (live(self)) }
                } }
            }
        };
        page.into_string()
    }
}

fn figures(figures: &[(&str, String)]) -> Html {
    html! { dl { @for (name, figure) in figures { div { dt { (name) } dd { (figure) } } } } }
}

fn confusion(card: &Scorecard) -> Html {
    let confusion = card.confusion();
    html! {
        h2 { "Confusion matrix" }
        p { "Each row is what the clips show; each column, what they were taken for." }
        div.scroll tabindex="0" { table.matrix {
            tr { td {} @for label in &confusion.labels { th scope="col" { span { (label) } } } }
            @for (truth, (label, counts)) in confusion.labels.iter().zip(&confusion.counts).enumerate() {
                @let clips: usize = counts.iter().sum();
                tr {
                    th scope="row" { (label) }
                    @for (predicted, &count) in counts.iter().enumerate() {
                        @if count == 0 { td {} } @else {
                            td class=(if predicted == truth { "right" } else { "wrong" })
                                style=(format!("--share:{:.2}", count as f64 / clips as f64)) { (count) }
                        }
                    }
                }
            }
        } }
    }
}

fn recall(title: &str, tallies: &BTreeMap<&str, Tally>) -> Html {
    let mut rows: Vec<_> = tallies.iter().collect();
    rows.sort_by(|a, b| a.1.share().total_cmp(&b.1.share()));
    html! { section {
        h2 { (title) }
        @if rows.is_empty() { p { "No clip names its subject. Add a subject column to the list." } }
        table.recall { @for (name, tally) in rows { tr {
            th scope="row" { (name) }
            td.bar { div style=(format!("width:{}", tally.percent())) {} }
            td { (tally.percent()) }
            td { (tally.right) " of " (tally.clips) }
        } } }
    } }
}

fn worst_clips(card: &Scorecard) -> Html {
    let shortfall = |Outcome { clip, verdict, .. }: &Outcome| {
        verdict.score(&verdict.label) - verdict.score(&clip.label)
    };
    let mut wrong: Vec<_> = card
        .actions()
        .filter(|outcome| !outcome.is_right())
        .collect();
    wrong.sort_by(|a, b| shortfall(b).total_cmp(&shortfall(a)));
    let scored = |outcome: &Outcome, label: &str| {
        html! {
            (label) " " small { (format!("{:.2}", outcome.verdict.score(label))) }
        }
    };
    html! {
        h2 { "Worst clips" }
        @if wrong.is_empty() { p { "Every clip was right." } } @else {
            p { "The surest mistakes first, with their scores. Check these clips' labels and spans." }
            (clip_table(&wrong, "Taken for", |outcome| [scored(outcome, &outcome.clip.label), scored(outcome, &outcome.verdict.label)]))
        }
    }
}

fn live(card: &Scorecard) -> Html {
    fn fired(outcome: &Outcome) -> &[String] {
        outcome
            .streamed
            .as_ref()
            .map_or(&[], |streamed| &streamed.fired)
    }
    let failed = |outcome: &&Outcome| {
        outcome
            .streamed
            .as_ref()
            .is_some_and(|streamed| !streamed.right)
    };
    let mut wrong: Vec<_> = card.outcomes.iter().filter(failed).collect();
    wrong.sort_by_key(|outcome| std::cmp::Reverse(fired(outcome).len()));
    html! {
        h2 { "As a live stream" }
        p { "Each clip is played with its first and last frames held for two seconds. A hit fires its own action and no other." }
        (figures(&card.live_figures()))
        @if !wrong.is_empty() {
            (clip_table(&wrong, "Fired", |outcome| [
                html! { (outcome.clip.label) },
                html! { @if fired(outcome).is_empty() { em { "nothing" } } (fired(outcome).join(", ")) },
            ]))
        }
    }
}

fn clip_table(
    outcomes: &[&Outcome],
    last_heading: &str,
    cells: impl Fn(&Outcome) -> [Html; 2],
) -> Html {
    html! {
        table.clips {
            tr { @for heading in ["Clip", "Person", "Shows", last_heading] { th scope="col" { (heading) } } }
            @for outcome in outcomes.iter().take(WORST_CLIPS) { tr {
                td { (outcome.clip) }
                td { (outcome.clip.subject.as_deref().unwrap_or("")) }
                @for cell in cells(outcome) { td { (cell) } }
            } }
        }
        @if outcomes.len() > WORST_CLIPS {
            p { "And " (outcomes.len() - WORST_CLIPS) " more, which " code { "--json" } " lists." }
        }
    }
}
