use std::io::Write;
use std::path::PathBuf;

use crate::progress::note;
use crate::{data, model_file, teaching};
use anyhow::Result;
use clap::Args;
use kinelet::learn;

use super::arguments::{ModelChoice, Output};
use super::save;

/// Learn actions from a few clips each, on a finished model's dictionary
#[derive(Args)]
pub struct Teach {
    /// Folders of <label>/<clip>, or CSV lists with the columns path and label
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    base: ModelChoice,
    /// Keep the actions of -m beside the new ones
    #[arg(long)]
    add: bool,
    /// Also print a link that opens the model in the Kinelet page at this address
    #[arg(long, value_name = "PAGE")]
    link: Option<String>,
}

impl Teach {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let base = self.base.load()?;
        let mut clips = data::read(&self.data)?;
        if self.add {
            data::spell_labels(&mut clips, base.actions());
        }
        let mut actions = Vec::from_iter(clips.iter().map(|clip| clip.label.as_str()));
        actions.extend(
            base.actions()
                .iter()
                .filter(|_| self.add)
                .map(String::as_str),
        );
        let views = Vec::from_iter(base.views().filter(|_| self.add));
        let destination = self.output.destination(&actions, &views)?;
        let coded = teaching::coded_takes(&clips, &base)?;
        let takes: Vec<_> = (coded.iter())
            .map(|(clip, take)| (clip.label.as_str(), take))
            .collect();
        let model = learn::teach(&base, &takes, self.add)?;
        save(&model, &destination, &self.output.output)?;

        for ((clip, _), found) in coded.iter().zip(learn::review(&base, &takes, self.add)?) {
            if found != clip.label {
                note(format!("Odd take: {clip} is taken for {found}"));
            }
        }
        if let Some(page) = &self.link {
            writeln!(out, "{}", model_file::link(&model, page)?)?;
        }
        Ok(())
    }
}
