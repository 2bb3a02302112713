use std::io::{BufWriter, Write};
use std::path::PathBuf;

use crate::data::Clip;
use crate::video::Video;
use crate::{learning, model_file};
use anyhow::Result;
use clap::Args;
use kinelet::learn::InterestPoint;

use super::arguments::Pipeline;
use super::write_json_line;

const HOG_VALUES: usize = 72;
const HOF_VALUES: usize = 90;

/// Print a video's interest points with their descriptors, as CSV
#[derive(Args)]
pub struct Points {
    video: PathBuf,
    /// Use this model's settings
    #[arg(short, long, conflicts_with_all = ["preset", "settings"])]
    model: Option<PathBuf>,
    #[command(flatten)]
    pipeline: Pipeline,
    /// Print one JSON object a point
    #[arg(long)]
    json: bool,
}

impl Points {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let settings = match &self.model {
            Some(name) => model_file::load(name)?.settings().clone(),
            None => self.pipeline.settings()?,
        };
        let features =
            learning::features(Video::open(&Clip::whole(self.video))?, &settings.features)?;
        let out = &mut BufWriter::new(out);
        if self.json {
            features
                .points()
                .try_for_each(|point| write_json_line(out, &point))?;
        } else {
            write!(out, "x,y,time,sigma2,tau2")?;
            (0..HOG_VALUES).try_for_each(|index| write!(out, ",hog{index}"))?;
            (0..HOF_VALUES).try_for_each(|index| write!(out, ",hof{index}"))?;
            writeln!(out)?;
            for InterestPoint {
                x,
                y,
                time,
                sigma2,
                tau2,
                descriptor,
            } in features.points()
            {
                write!(out, "{x:.5},{y:.5},{time:.3},{sigma2},{tau2}")?;
                descriptor
                    .iter()
                    .try_for_each(|value| write!(out, ",{value:.4}"))?;
                writeln!(out)?;
            }
        }
        Ok(out.flush()?)
    }
}
