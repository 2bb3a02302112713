//! The command lines given to ffmpeg.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::Source;
use super::log::{self, Complaints};
use super::y4m::PIXEL_FORMATS;
use crate::data::Clip;
use crate::data::folder::{entries, has_extension};

/// A folder of numbered frames does not say how fast it plays.
pub const FOLDER_FPS: u32 = 25;
const PICTURES: [&str; 9] = [
    "png", "jpg", "jpeg", "bmp", "pgm", "ppm", "tif", "tiff", "webp",
];

/// A command line, and the files that must last as long as it runs.
pub struct Ffmpeg {
    pub command: Command,
    playlists: Vec<NamedTempFile>,
}

impl Default for Ffmpeg {
    fn default() -> Self {
        Self::new()
    }
}

impl Ffmpeg {
    pub fn new() -> Self {
        let mut command = Command::new("ffmpeg");
        command.args(["-nostdin", "-nostats", "-loglevel", "repeat+level+warning"]);
        command
            .args(["-filter_threads", "1"])
            .env("AV_LOG_FORCE_NOCOLOR", "1");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Self {
            command,
            playlists: Vec::new(),
        }
    }

    pub fn input(&mut self, clip: &Clip) -> Result<()> {
        ensure!(clip.path.exists(), "it does not exist. Check the path");
        let seek = seek(clip);
        if seek > 0.0 {
            self.command.args(["-ss", &format!("{seek:.6}")]);
        }
        if let Some(end) = clip.end {
            self.command
                .args(["-t", &format!("{:.6}", end - seek + 1.0)]);
        }
        let file = if clip.path.is_dir() {
            let playlist = playlist(&clip.path)?;
            let file = url(playlist.path());
            self.command.args(["-f", "concat", "-safe", "0"]);
            self.playlists.push(playlist);
            file
        } else {
            if fs::metadata(&clip.path)?.is_file() {
                let size = File::open(&clip.path)?.metadata()?.len();
                ensure!(size > 0, "the file is empty. Copy or record it again");
            }
            url(&path::absolute(&clip.path)?)
        };
        self.command.arg("-i").arg(file);
        Ok(())
    }

    pub fn source(&mut self, source: &Source) -> Result<()> {
        // Microseconds. We give up sooner; this ends an ffmpeg that has outlived us.
        const PATIENCE: &str = "20000000";
        match source {
            Source::File(path) => return self.input(&Clip::whole(path)),
            Source::StandardInput => {
                ensure!(
                    !io::stdin().is_terminal(),
                    "it is a terminal. Pipe video into it, or give a file"
                );
                // Most MP4 files can be read only by seeking.
                let is_file = fs::metadata("/dev/stdin").is_ok_and(|file| file.is_file());
                let input = if is_file { "file:/dev/stdin" } else { "pipe:0" };
                self.command.stdin(Stdio::inherit()).args(["-i", input]);
            }
            Source::Device(path) => _ = self.command.args(["-f", "v4l2", "-i"]).arg(path),
            Source::Address(address) => {
                if address.starts_with("rtsp") {
                    // Over UDP, lost packets smear the picture, which looks like movement.
                    self.command.args(["-rtsp_flags", "prefer_tcp"]);
                    self.command.args(["-timeout", PATIENCE]);
                } else {
                    self.command.args(["-rw_timeout", PATIENCE]);
                }
                // A playlist brings several seconds at a time.
                self.command
                    .args(address.contains(".m3u8").then_some("-re"));
                self.command.args(["-i", address]);
            }
        }
        Ok(())
    }

    /// Writes an input's frames as Y4M to `pictures`, and a line with the time of each to
    /// `times`. No format that is as simple to read carries both.
    pub fn output(&mut self, input: usize, clip: &Clip, pictures: &str, times: &str) {
        let start = clip.start.unwrap_or(0.0) - seek(clip);
        let end = clip
            .end
            .map(|end| format!(":end={:.6}", end - seek(clip)))
            .unwrap_or_default();
        let filters = [
            "settb=AVTB",
            &format!("trim=start={start:.6}{end}"),
            "scale=w='round(iw*sar)':h=ih",
            &format!("format={PIXEL_FORMATS}"),
            "yadif=deint=interlaced",
            // Microseconds again, after yadif has halved the unit.
            "settb=AVTB",
            &format!("setpts=PTS-{:.0}", start * 1e6),
            // Only frames that have metadata are printed.
            "metadata=mode=add:key=kinelet:value=1",
            &format!(
                "metadata=mode=print:key=kinelet:direct=1:file='{}'",
                times.replace(':', "\\:")
            ),
        ];
        // A capital V passes over cover art.
        self.command
            .args(["-map", &format!("{input}:V:0"), "-vf", &filters.join(",")]);
        self.command
            .args(["-fps_mode", "passthrough", "-threads", "1"]);
        // The times have been taken; repeated ones would upset the writer.
        self.command
            .args(["-bsf:v", "setts=ts=N", "-f", "yuv4mpegpipe", pictures]);
    }

    /// Reads an input to its end without decoding it.
    pub fn discard(&mut self, input: usize) {
        self.command.args([
            "-map",
            &format!("{input}:V:0"),
            "-c",
            "copy",
            "-f",
            "null",
            "-",
        ]);
    }

    /// Runs to the end, and tells whether ffmpeg succeeded.
    pub fn run(mut self) -> Result<(Complaints, bool)> {
        let output = self.spawn()?.wait_with_output()?;
        Ok((
            log::read(output.stderr.as_slice(), drop),
            output.status.success(),
        ))
    }

    pub fn spawn(&mut self) -> Result<Child> {
        self.command.spawn().context(
            "cannot start ffmpeg, which decodes video. Install version 5.1 or later and put it on PATH \
             (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg)",
        )
    }
}

/// Where reading begins. In a file with no index, such as MPEG-TS, a seek loses the frames up to
/// the next key frame, so it goes to well before the start.
fn seek(clip: &Clip) -> f64 {
    const KEY_FRAME_WITHIN_SECONDS: f64 = 10.0;
    (clip.start.unwrap_or(0.0) - KEY_FRAME_WITHIN_SECONDS).max(0.0)
}

/// Without the prefix, a colon in a name would choose a protocol.
pub fn url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

/// The pictures of a folder of numbered frames, in order.
pub fn pictures(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut pictures = entries(folder)?;
    pictures.retain(|path| has_extension(path, &PICTURES));
    ensure!(
        !pictures.is_empty(),
        "the folder holds no pictures. A clip is a video file or a folder of numbered frames"
    );
    Ok(pictures)
}

fn playlist(folder: &Path) -> Result<NamedTempFile> {
    let mut text = String::new();
    for picture in pictures(&path::absolute(folder)?)? {
        let quoted = url(&picture).to_string_lossy().replace('\'', r"'\''");
        text += &format!(
            "file '{quoted}'\nduration {}\n",
            1.0 / f64::from(FOLDER_FPS)
        );
    }
    let mut playlist = NamedTempFile::new()?;
    playlist.write_all(text.as_bytes())?;
    Ok(playlist)
}
