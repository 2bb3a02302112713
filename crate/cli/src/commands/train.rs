use std::path::PathBuf;

use crate::destination::Destination;
use crate::{data, learning};
use anyhow::Result;
use clap::Args;

use super::arguments::Learning;
use super::save;

/// Learn a dictionary and a classifier from labelled clips
#[derive(Args)]
pub struct Train {
    /// Folders of <label>/<clip>, or CSV lists with the columns path and label
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL.kinelet")]
    output: PathBuf,
    /// Terms of use to keep in the model
    #[arg(long, value_name = "TEXT")]
    terms: Option<String>,
    #[command(flatten)]
    learning: Learning,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let destination = Destination::new(&self.output, &["kinelet"])?;
        let clips = data::read(&self.data)?;
        let (recipe, donor) = self.learning.recipe(&clips)?;
        // A dictionary brings the terms of the footage that it was learnt from.
        let inherited = donor.map(|model| model.terms().to_owned());
        let terms = self.terms.or(inherited).unwrap_or_default();
        let model = learning::train(&clips, &recipe, &self.learning.cache()?)?.with_terms(terms);
        save(&model, &destination, &self.output)
    }
}
