//! What ffmpeg says: the time of each frame, and its complaints.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail};

/// How the readers of MP4, Matroska, AVI and MPEG-TS report data that stops early.
const CUT_SHORT: [&str; 5] = [
    "moov atom not found",
    "partial file",
    "ended prematurely",
    "Packet corrupt",
    "corrupt input packet",
];

#[derive(Default)]
pub struct Complaints {
    cut_short: bool,
    no_video: bool,
    too_old: bool,
    pub first_error: Option<String>,
}

/// Reads to the end, handing over each frame's time in seconds as it comes.
pub fn read(log: impl Read, mut on_time: impl FnMut(f64)) -> Complaints {
    let mut complaints = Complaints::default();
    for line in BufReader::new(log).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        match frame_time(&line) {
            Some(seconds) => on_time(seconds),
            None => complaints.add(&line),
        }
    }
    complaints
}

/// Reads `frame:1 pts:40000 pts_time:0.04`, which may follow half a message from another thread.
/// `pts_time` itself has only six digits.
fn frame_time(line: &str) -> Option<f64> {
    let (before, _) = line.rsplit_once(" pts_time:")?;
    let (_, microseconds) = before.rsplit_once(" pts:")?;
    Some(microseconds.trim().parse::<f64>().ok()? / 1e6)
}

impl Complaints {
    fn add(&mut self, line: &str) {
        self.cut_short |= CUT_SHORT.iter().any(|sign| line.contains(sign));
        self.no_video |= line.contains("matches no streams");
        self.too_old |= line.contains("Unrecognized option");
        let error = line.split_once("[error] ").or(line.split_once("[fatal] "));
        if let (None, Some((_, message))) = (&self.first_error, error) {
            // Some messages start with the file's name, which ours give already.
            let reason = message
                .strip_prefix("file:")
                .and_then(|rest| rest.rsplit(": ").next());
            self.first_error = Some(reason.unwrap_or(message).trim().into());
        }
    }

    /// Fails with the cause and the remedy, unless the whole video was read.
    pub fn verdict(&self, succeeded: bool) -> Result<()> {
        if self.cut_short {
            bail!(
                "the file is cut short or damaged. Copy it again, or save what still plays with \
                 `ffmpeg -i FILE mended.mp4`"
            );
        } else if succeeded {
            Ok(())
        } else if self.too_old {
            bail!("this ffmpeg is too old. Install version 5.1 or later");
        } else if self.no_video {
            bail!("the file has no video track. Give a video file");
        } else {
            let reason = self
                .first_error
                .as_deref()
                .unwrap_or("it stopped without a reason");
            bail!(
                "ffmpeg cannot decode it ({reason}). Check that it is a video that plays, or export it again as MP4"
            );
        }
    }
}
