use std::io::Write;
use std::path::PathBuf;

use crate::adapting::{Adapted, Adapter};
use crate::data;
use crate::progress::note;
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use kinelet::learn::Adaptation;
use serde::Serialize;

use super::arguments::{Extraction, ModelChoice, Output};
use super::{save, write_json_line};

const PAPER_LAMBDA: f32 = 0.4;
const PAPER_RHO: f32 = 5.0;

/// Carry a model to another camera, from the same events as both cameras saw them
#[derive(Args)]
pub struct Adapt {
    /// CSV lists of pairs, with a column view. Or two long recordings: the old camera's, then the new one's
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelChoice,
    /// The view that the model knows
    #[arg(long, value_name = "VIEW")]
    from: String,
    /// The new camera's view, which becomes the default
    #[arg(long, value_name = "VIEW")]
    to: String,
    #[command(flatten)]
    output: Output,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[arg(long, default_value = "corrected")]
    form: Form,
    /// The paper's weight on the code's L1 norm [default: 0.4]
    #[arg(long, value_parser = parse_weight)]
    lambda: Option<f32>,
    /// The paper's weight on the other classes' dictionaries [default: 5]
    #[arg(long, value_parser = parse_weight)]
    rho: Option<f32>,
    #[command(flatten)]
    extraction: Extraction,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    /// DTSC corrects what the model's own classifier sees. Needs only the pairs
    Corrected,
    /// As published: a new classifier, learnt from all the labelled clips of --from
    Paper,
}

#[derive(Serialize)]
struct Outcome {
    pairs: usize,
    before: f32,
    after: f32,
    fell_back: bool,
    unpaired: Vec<String>,
    offset: Option<f32>,
}

impl Adapt {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let paper = (self.form == Form::Paper).then(|| {
            (
                self.lambda.unwrap_or(PAPER_LAMBDA),
                self.rho.unwrap_or(PAPER_RHO),
            )
        });
        ensure!(
            paper.is_some() || self.lambda.or(self.rho).is_none(),
            "--lambda and --rho belong to the paper's form. Add --form paper"
        );
        let base = self.model.load()?;
        let actions = Vec::from_iter(base.actions().iter().map(String::as_str));
        let views = Vec::from_iter(base.views().chain([self.from.as_str(), &self.to]));
        let destination = self.output.destination(&actions, &views)?;
        let adapter = Adapter {
            model: &base,
            from: &self.from,
            to: &self.to,
            cache: &self.extraction.cache()?,
        };
        let Adapted {
            adaptation,
            pairs,
            offset,
        } = match self.data.as_slice() {
            [source, target] if data::is_video(source) && data::is_video(target) => {
                ensure!(
                    paper.is_none(),
                    "the paper's form needs labelled clips. Give a list, or drop --form"
                );
                adapter.on_recordings(source, target)?
            }
            lists => {
                adapter.on_pairs(&data::read_paired(lists)?, self.extraction.augment, paper)?
            }
        };
        let Adaptation {
            model,
            before,
            after,
            fell_back,
            unpaired,
        } = adaptation;
        if !unpaired.is_empty() {
            note(format!(
                "No pair shows {}. These stay as they were, and the figures leave them out",
                unpaired.join(", ")
            ));
        }
        if fell_back {
            note(format!(
                "warning: adapting did worse, so the view {} is a copy of {}. Add pairs, or check that they match",
                self.to, self.from
            ));
        }
        save(&model, &destination, &self.output.output)?;
        if self.json {
            return write_json_line(
                out,
                &Outcome {
                    pairs,
                    before,
                    after,
                    fell_back,
                    unpaired,
                    offset,
                },
            );
        }
        let [before, after] = [before, after].map(|share| 100.0 * share);
        Ok(writeln!(
            out,
            "Accuracy at {} on held-out pairs: {before:.1}% before, {after:.1}% after",
            self.to
        )?)
    }
}

fn parse_weight(text: &str) -> Result<f32> {
    let weight = text
        .parse()
        .ok()
        .filter(|weight| (0.0..=100.0).contains(weight));
    weight.context("give a number from 0 to 100")
}
