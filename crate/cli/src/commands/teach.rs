use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kinelet::learn;
use kinelet_cli::progress::note;
use kinelet_cli::{data, model_file, teaching};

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
        for clip in clips.iter_mut().filter(|_| self.add) {
            let is_same = |action: &&String| action.to_lowercase() == clip.label.to_lowercase();
            if let Some(action) = base.actions().iter().find(is_same) {
                clip.label.clone_from(action);
            }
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
