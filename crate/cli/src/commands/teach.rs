use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kinelet::learn;
use kinelet_cli::destination::Destination;
use kinelet_cli::progress::note;
use kinelet_cli::{data, model_file, teaching};

use super::arguments::ModelChoice;
use super::save;

/// Learn actions from a few clips each, on a finished model's dictionary
#[derive(Args)]
pub struct Teach {
    /// Folders of <label>/<clip>, or CSV lists with the columns path and label
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the model
    #[arg(short, long, value_name = "MODEL.kinelet")]
    output: PathBuf,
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
        let destination = Destination::new(&self.output, &["kinelet"])?;
        let mut clips = data::read(&self.data)?;
        for clip in clips.iter_mut().filter(|_| self.add) {
            let is_same = |action: &&String| action.to_lowercase() == clip.label.to_lowercase();
            if let Some(action) = base.actions().iter().find(is_same) {
                clip.label.clone_from(action);
            }
        }
        let coded = teaching::coded_takes(&clips, &base)?;
        let takes: Vec<_> = (coded.iter())
            .map(|(clip, take)| (clip.label.as_str(), take))
            .collect();
        let model = learn::teach(&base, &takes, self.add)?;
        save(&model, &destination, &self.output)?;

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
