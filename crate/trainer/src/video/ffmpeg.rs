//! The command lines given to ffmpeg.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read, Write};
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::log::{self, Complaints};
use super::y4m::PIXEL_FORMATS;
use super::{Address, Source, Trust, pictures};
use crate::data::Clip;

/// A folder of numbered frames does not say how fast it plays.
pub const FOLDER_FPS: u32 = 25;
/// Microseconds. We give up on a camera sooner; this ends an ffmpeg that has outlived us.
const PATIENCE: &str = "20000000";

/// A command line, and the files that must last as long as it runs.
pub struct Ffmpeg {
    pub command: Command,
    playlists: Vec<NamedTempFile>,
    /// What it is to be given on standard input.
    pub(super) piped: Option<Box<dyn Read + Send>>,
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
            piped: None,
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
            Source::Device(path) => {
                // Left at a large size, a webcam's raw format has only 5 to 10 frames a second.
                self.command
                    .args(["-f", "v4l2", "-video_size", "640x480", "-framerate", "30"]);
                self.command.arg("-i").arg(path);
            }
            Source::Address(address) => self.address(address),
        }
        Ok(())
    }

    fn address(
        &mut self,
        Address {
            url,
            is_secret,
            trust,
        }: &Address,
    ) {
        let scheme = url.split(':').next().unwrap_or_default();
        let mut options = match scheme.starts_with("rtsp") {
            // Over UDP, lost packets smear the picture, which looks like movement.
            true => vec![
                ("rtsp_flags", "prefer_tcp".into()),
                ("timeout", PATIENCE.into()),
            ],
            false => vec![("rw_timeout", PATIENCE.into())],
        };
        match trust {
            _ if !["rtsps", "rtmps", "https", "tls"].contains(&scheme) => {}
            Trust::System => {}
            Trust::Authority(file) => options.extend([
                ("tls_verify", "1".into()),
                ("ca_file", file.to_string_lossy()),
            ]),
            Trust::Anyone => options.push(("tls_verify", "0".into())),
        }
        // A playlist brings several seconds at a time.
        self.command.args(url.contains(".m3u8").then_some("-re"));
        // Only a script keeps an address out of the arguments. It also lets an ffmpeg that never
        // checks an RTSP camera's certificate pass over the options for that.
        if *is_secret || *trust != Trust::System {
            let mut script = format!("file {}\n", quoted(url));
            for (name, value) in options {
                script += &format!("option {name} {}\n", quoted(&value));
            }
            let protocols =
                format!("{scheme},pipe,http,https,httpproxy,tcp,tls,udp,rtp,srtp,crypto,data");
            self.command.args([
                "-f",
                "concat",
                "-safe",
                "0",
                "-protocol_whitelist",
                &protocols,
            ]);
            return self.pipe(Cursor::new(script));
        }
        for (name, value) in options {
            self.command.args([&format!("-{name}"), &*value]);
        }
        self.command.args(["-i", url]);
    }

    /// JPEG pictures with anything between them, each of which is timed as it arrives.
    pub fn pipe_jpegs(&mut self, bytes: impl Read + Send + 'static) {
        self.command
            .args(["-f", "mjpeg", "-use_wallclock_as_timestamps", "1"]);
        self.command
            .args(["-analyzeduration", "1", "-fpsprobesize", "0"]);
        self.pipe(bytes);
    }

    pub fn pipe(&mut self, bytes: impl Read + Send + 'static) {
        self.command.stdin(Stdio::piped()).args(["-i", "pipe:0"]);
        self.piped = Some(Box::new(bytes));
    }

    /// Writes the frames as Y4M to `pictures`, and a line with the time of each to `times`. No
    /// format that is as simple to read carries both. Without `-map`, they are the default stream's.
    pub fn output(&mut self, clip: &Clip, pictures: &str, times: &str) {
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
        self.command.args(["-vf", &filters.join(",")]);
        self.command
            .args(["-fps_mode", "passthrough", "-threads", "1"]);
        // The times have been taken; repeated ones would upset the writer.
        self.command
            .args(["-bsf:v", "setts=ts=N", "-f", "yuv4mpegpipe", pictures]);
    }

    /// Reads an input to its end without decoding it.
    pub fn discard(&mut self, input: usize) {
        // A capital V passes over cover art.
        self.command.args([
            "-map",
            &format!("{input}:V"),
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

/// For a script of the concat format.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn playlist(folder: &Path) -> Result<NamedTempFile> {
    let mut text = String::new();
    for picture in pictures(&path::absolute(folder)?)? {
        let file = quoted(&url(&picture).to_string_lossy());
        text += &format!("file {file}\nduration {}\n", 1.0 / f64::from(FOLDER_FPS));
    }
    let mut playlist = NamedTempFile::new()?;
    playlist.write_all(text.as_bytes())?;
    Ok(playlist)
}

#[test]
fn a_webcam_is_asked_for_a_small_picture() {
    let mut ffmpeg = Ffmpeg::new();
    ffmpeg
        .source(&Source::Device("/dev/video0".into()))
        .unwrap();
    let arguments = Vec::from_iter(ffmpeg.command.get_args()).join(" ".as_ref());
    assert!(
        arguments
            .to_string_lossy()
            .ends_with("-video_size 640x480 -framerate 30 -i /dev/video0")
    );
}
