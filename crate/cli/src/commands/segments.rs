use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use kinelet::{Options, Recognizer};
use kinelet_table::{Segment, Table};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::arguments::{Live, ModelChoice, ViewChoice};
use super::for_each_video;
use crate::evaluation::find_segments;

const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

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
    /// Follow up to this many people. Above 1, each row also has its person
    #[arg(long, value_name = "N", default_value_t = 1)]
    people: u32,
    #[arg(long, default_value = "csv", ignore_case = true)]
    format: Format,
    /// Write a file for each video into this folder, in place of printing. None is ever replaced
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    /// One object a line
    Json,
    /// WebVTT subtitles
    Vtt,
    /// ELAN annotations
    Eaf,
}

impl Segments {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let model = self.view.apply(self.model.load()?)?;
        let options = Options {
            people: self.people,
            ..self.options.options(&model)
        };
        // Bad options are refused before any video is read.
        Recognizer::new(&model, &options)?;
        let (format, extension, joins) = match self.format {
            Format::Csv => (kinelet_table::Format::Csv, "csv", true),
            Format::Json => (kinelet_table::Format::Json, "json", true),
            Format::Vtt => (kinelet_table::Format::Vtt, "vtt", false),
            Format::Eaf => (kinelet_table::Format::Eaf, "eaf", false),
        };
        let folder = (self.output.as_deref())
            .map(|path| Folder::new(path, &self.videos, extension))
            .transpose()?;
        if folder.is_none() {
            ensure!(
                joins || self.videos.len() == 1,
                "a .{extension} file describes one video. Add -o FOLDER to get a file for each"
            );
            write!(out, "{}", format.header(self.people > 1))?;
        }
        for_each_video(
            &self.videos,
            |video| find_segments(&model, &options, video),
            |clip, segments| {
                let table = self.table(&clip.path, segments)?;
                match &folder {
                    Some(folder) => folder.write(&clip.path, &format.file(table)),
                    None => Ok(write!(out, "{}", format.body(table))?),
                }
            },
        )
    }

    fn table(&self, video: &Path, segments: Vec<Segment>) -> Result<Table> {
        let whole = path::absolute(video)?
            .to_string_lossy()
            .replace(path::MAIN_SEPARATOR, "/");
        let escaped = percent_encode(whole.trim_start_matches('/').as_bytes(), ESCAPED_IN_URL);
        Ok(Table {
            path: video.to_string_lossy().into(),
            url: format!("file:///{escaped}"),
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            has_people: self.people > 1,
            segments,
        })
    }
}

/// Where the files go. They keep the videos' names, and the folders that tell the videos apart.
struct Folder<'a> {
    path: &'a Path,
    /// The folder that holds every video.
    common: PathBuf,
    extension: &'a str,
}

impl<'a> Folder<'a> {
    /// Refuses before the long work, since a file there may hold someone's own annotations.
    fn new(path: &'a Path, videos: &[PathBuf], extension: &'a str) -> Result<Self> {
        let mut common = place_of(&videos[0])?;
        for video in videos {
            let place = place_of(video)?;
            while (common == place || !place.starts_with(&common)) && common.pop() {}
        }
        let folder = Self {
            path,
            common,
            extension,
        };
        let mut files = HashSet::new();
        for video in videos {
            let file = folder.file_for(video)?;
            let name = file.display().to_string();
            ensure!(
                !file.exists(),
                "{name} exists, and will not be replaced. Choose another folder"
            );
            ensure!(
                files.insert(file),
                "two videos would both be written to {name}. Rename one"
            );
        }
        fs::create_dir_all(path)
            .with_context(|| format!("cannot make the folder {}", path.display()))?;
        Ok(folder)
    }

    fn file_for(&self, video: &Path) -> Result<PathBuf> {
        let place = place_of(video)?;
        let within = place
            .strip_prefix(&self.common)
            .context("give videos from one drive")?;
        Ok(self.path.join(within).with_extension(self.extension))
    }

    fn write(&self, video: &Path, text: &str) -> Result<()> {
        let file = self.file_for(video)?;
        fs::create_dir_all(file.parent().unwrap_or(self.path))
            .and_then(|()| File::create_new(&file)?.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

/// The video's own name in its folder's true path, so that `..` never leads out of the output.
fn place_of(video: &Path) -> Result<PathBuf> {
    let whole = path::absolute(video)?;
    let place = match (whole.parent(), whole.file_name()) {
        (Some(folder), Some(name)) => folder.canonicalize().map(|folder| folder.join(name)),
        _ => whole.canonicalize(),
    };
    place.with_context(|| format!("cannot find {}", video.display()))
}
