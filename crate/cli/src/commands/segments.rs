use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use kinelet::{Event, Model, Options, Recognizer};
use kinelet_cli::progress::printable;
use kinelet_cli::video::Video;
use serde::Serialize;

use super::arguments::{Live, ModelChoice, ViewChoice};
use super::{for_each_video, write_json_line};

/// List the actions in each of any number of videos, one row for each
#[derive(Args)]
pub struct Segments {
    #[arg(required = true, value_name = "VIDEO")]
    videos: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    view: ViewChoice,
    #[command(flatten)]
    options: Live,
    #[arg(long, default_value = "csv", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    /// One object a line
    Json,
}

#[derive(Serialize)]
struct Row {
    path: String,
    label: String,
    start: f64,
    end: f64,
    count: u32,
    score: f32,
}

impl Segments {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let model = self.view.apply(self.model.load()?)?;
        let options = self.options.options(&model);
        // Bad options are refused before any video is read.
        Recognizer::new(&model, &options)?;
        if self.format == Format::Csv {
            writeln!(out, "path,label,start,end,count,score")?;
        }
        for_each_video(
            &self.videos,
            |video| events(&model, &options, video),
            |clip, events| {
                for event in events {
                    if let Event::ActionEnd {
                        label,
                        start,
                        end,
                        count,
                        score,
                        ..
                    } = event.map_times(|time| (time * 1000.0).round() / 1000.0)
                    {
                        let path = clip.path.to_string_lossy().into();
                        self.format.write(
                            out,
                            Row {
                                path,
                                label,
                                start,
                                end,
                                count,
                                score,
                            },
                        )?;
                    }
                }
                Ok(())
            },
        )
    }
}

impl Format {
    fn write(self, out: &mut impl Write, row: Row) -> Result<()> {
        if self == Self::Json {
            return write_json_line(out, &row);
        }
        // A spreadsheet would take these for the start of a formula.
        let text = |text: &str| {
            format!(
                "{}{}",
                if text.starts_with(['=', '+', '-', '@']) {
                    "'"
                } else {
                    ""
                },
                printable(text)
            )
        };
        let mut line = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(Vec::new());
        line.serialize(Row {
            path: text(&row.path),
            label: text(&row.label),
            ..row
        })?;
        Ok(out.write_all(&line.into_inner()?)?)
    }
}

fn events(model: &Model, options: &Options, video: Video) -> Result<Vec<Event>> {
    let mut recognizer = Recognizer::new(model, options)?;
    video.for_each(|grey| Ok(recognizer.push(&grey.frame()?, grey.seconds)?))?;
    recognizer.flush();
    Ok(recognizer.events().collect())
}
