use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use crate::evaluation::ClipScores;
use crate::learning;
use crate::video::Video;
use anyhow::Result;
use clap::Args;
use kinelet::Model;
use serde::Serialize;

use super::arguments::{ModelChoice, ViewChoice};
use super::{for_each_video, write_json_line};

/// Name the action in each video, or none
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
        for_each_video(
            &self.videos,
            |video| score(&model, video),
            |clip, verdict| {
                if self.json {
                    let path = clip.path.to_string_lossy();
                    return write_json_line(out, &Line { path, verdict });
                }
                Ok(writeln!(
                    out,
                    "{}\t{:.2}\t{clip}",
                    verdict.label,
                    verdict.score(&verdict.label)
                )?)
            },
        )
    }
}

fn score(model: &Model, video: Video) -> Result<ClipScores> {
    let features = learning::features(video, &model.settings().features)?;
    Ok(ClipScores::fired(
        model,
        &model.codebook().encode(&features),
    )?)
}
