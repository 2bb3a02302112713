use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use kinelet::{Event, Recognizer};
use kinelet_cli::data::Clip;
use kinelet_cli::video::Video;

use super::arguments::{Live, ModelChoice};
use super::write_json_line;

/// Print each action in a video as it starts and as it ends
#[derive(Args)]
pub struct Watch {
    /// A video file, which is read at full speed
    source: PathBuf,
    #[command(flatten)]
    model: ModelChoice,
    /// Print one JSON object an event
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    live: Live,
}

impl Watch {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let mut recognizer = Recognizer::new(&self.model.load()?, &self.live.options())?;
        let watched = Video::open(&Clip::whole(&self.source))?.for_each(|grey| {
            recognizer.push(&grey.frame()?, grey.seconds)?;
            recognizer
                .events()
                .try_for_each(|event| self.print(&event, out))
        });
        // An action that has started is ended even if the video breaks off.
        recognizer.flush();
        watched.and(
            recognizer
                .events()
                .try_for_each(|event| self.print(&event, out)),
        )
    }

    fn print(&self, event: &Event, out: &mut impl Write) -> Result<()> {
        match event {
            _ if self.json => write_json_line(out, event)?,
            Event::Action {
                label, score, at, ..
            } => writeln!(out, "{at:8.2} s  {label} (score {score:.2})")?,
            Event::ActionEnd {
                label,
                start,
                at,
                end,
                count,
                ..
            } => {
                writeln!(
                    out,
                    "{at:8.2} s  {label} ended: {start:.2} to {end:.2} s, count {count}"
                )?;
            }
        }
        Ok(())
    }
}
