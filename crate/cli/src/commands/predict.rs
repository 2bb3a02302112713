use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use kinelet::Model;
use kinelet_cli::data::Clip;
use kinelet_cli::evaluation::ClipScores;
use kinelet_cli::learning;
use kinelet_cli::video::{self, Video};
use serde::Serialize;

use super::arguments::{ModelChoice, ViewChoice};
use super::{report, write_json_line};

/// Videos worked on by each core before their results are printed.
const VIDEOS_AT_ONCE: usize = 16;

/// Name the action in each video
#[derive(Args)]
pub struct Predict {
    /// Videos that each show one action
    #[arg(required = true, value_name = "VIDEO")]
    videos: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    view: ViewChoice,
    /// Print one JSON object a video
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    path: Cow<'a, str>,
    #[serde(flatten)]
    verdict: ClipScores,
}

impl Predict {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let model = self.view.apply(self.model.load()?)?;
        video::require_ffmpeg()?;
        let clips: Vec<_> = self.videos.iter().map(Clip::whole).collect();
        let mut failures = 0;
        for clips in clips.chunks(VIDEOS_AT_ONCE * rayon::current_num_threads()) {
            // A bad video does not cost the others their results.
            let verdicts = video::try_map(clips, |_, video| {
                Ok(video.and_then(|video| score(&model, video)))
            })?;
            for (clip, verdict) in clips.iter().zip(verdicts) {
                match verdict {
                    Ok(verdict) if self.json => write_json_line(
                        out,
                        &Line {
                            path: clip.path.to_string_lossy(),
                            verdict,
                        },
                    )?,
                    Ok(verdict) => writeln!(
                        out,
                        "{}\t{:.2}\t{clip}",
                        verdict.label,
                        verdict.score(&verdict.label)
                    )?,
                    Err(error) if self.videos.len() == 1 => return Err(error),
                    Err(error) => {
                        report(&error);
                        failures += 1;
                    }
                }
            }
        }
        ensure!(
            failures == 0,
            "{failures} of {} videos could not be read",
            clips.len()
        );
        Ok(())
    }
}

fn score(model: &Model, video: Video) -> Result<ClipScores> {
    let features = learning::features(video, &model.settings().features)?;
    Ok(ClipScores::new(model, &model.codebook().encode(&features)))
}
