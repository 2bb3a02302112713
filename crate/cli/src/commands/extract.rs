use std::path::PathBuf;

use crate::data;
use crate::learning::{Corpus, Shard};
use anyhow::Result;
use clap::Args;

use super::arguments::Learning;

/// Fill the cache with the features that `train` would need, or with one shard of them
#[derive(Args)]
pub struct Extract {
    /// Folders of <label>/<clip>, or CSV lists with the columns path and label
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Do only the Kth of N shares, counted from 1
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    learning: Learning,
}

impl Extract {
    pub fn run(self) -> Result<()> {
        let clips = data::read(&self.data)?;
        let (recipe, _) = self.learning.recipe(&clips)?;
        Corpus::extract_shard(&clips, self.shard, &recipe, &self.learning.cache()?)
    }
}
