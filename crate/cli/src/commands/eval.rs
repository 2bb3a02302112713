use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use crate::destination::Destination;
use crate::evaluation::{Scorecard, cross_validate, score_model, score_segments};
use crate::progress::printable;
use crate::{data, model_file};
use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args};

use super::arguments::{Learning, Live, ViewChoice};
use super::write_json_line;

/// Score a model on labelled clips, or without -m cross-validate training on them
#[derive(Args)]
#[command(group(ArgGroup::new("streaming").multiple(true).args(["sensitivity", "allow", "region", "view"]).requires("model")))]
pub struct Eval {
    /// Folders of <label>/<clip>, or CSV lists with the columns path and label
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// A .kinelet file, a link from the page, or `default` for the embedded model
    #[arg(short, long, conflicts_with_all = ["preset", "settings", "dictionary", "augment", "mirror", "seed", "folds"])]
    model: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the results as one self-contained page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Find the actions in each whole video, and score them against the list's spans
    #[arg(
        long,
        requires = "model",
        conflicts_with = "report",
        help_heading = "With -m"
    )]
    segments: bool,
    #[command(flatten, next_help_heading = "With -m")]
    live: Live,
    #[command(flatten)]
    view: ViewChoice,
    #[command(flatten, next_help_heading = "Without -m")]
    learning: Learning,
    /// Deal the subjects or clips into this many folds, which is quicker than one for each
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..))]
    folds: Option<usize>,
}

impl Eval {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let report = self
            .report
            .as_deref()
            .map(|path| Destination::new(path, &["html", "htm"]))
            .transpose()?;
        let card = if let Some(name) = &self.model {
            let model = self.view.apply(model_file::load(name)?)?;
            let clips = data::read_for_testing(&self.data)?;
            let options = self.live.options(&model);
            if self.segments {
                let score = score_segments(&model, &clips, &options)?;
                return self.print(out, &score, score.to_json());
            }
            let mut card = score_model(&model, &clips, &options)?;
            card.method = format!("Model: {}.", model_file::title(name));
            card
        } else {
            let clips = data::read(&self.data)?;
            let (recipe, _) = self.learning.recipe(&clips)?;
            let result = cross_validate(&clips, &recipe, &self.learning.cache()?, self.folds)?;
            Scorecard::of_cross_validation(&clips, result)
        };
        // Neither a closed pipe nor a full disk may cost the other result.
        let saved = report.map_or(Ok(()), |report| report.write(card.to_html().as_bytes()));
        saved.and(self.print(out, &card, card.to_json()))
    }

    fn print(
        &self,
        out: &mut impl Write,
        text: &impl Display,
        json: serde_json::Value,
    ) -> Result<()> {
        if self.json {
            return write_json_line(out, &json);
        }
        (text.to_string().lines()).try_for_each(|line| Ok(writeln!(out, "{}", printable(line))?))
    }
}
