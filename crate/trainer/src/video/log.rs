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

/// Why a camera or a stream gives no video. ffmpeg's own words are never passed on, since they may
/// hold any part of an address.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{advice}")]
pub struct StreamFault {
    signs: &'static [&'static str],
    advice: &'static str,
    /// Whether waiting is unlikely to help a source that has never worked.
    pub is_lasting: bool,
}

#[rustfmt::skip]
const STREAM_FAULTS: [StreamFault; 11] = {
    const fn fault(is_lasting: bool, signs: &'static [&'static str], advice: &'static str) -> StreamFault {
        StreamFault { signs, advice, is_lasting }
    }
    [
        fault(true, &["401 Unauthorized", "403 Forbidden"], "it refused the login. Check the user and password, and write @ / ? # in them as %40 %2F %3F %23"),
        fault(true, &["404 Not Found"], "it has nothing at that path. Check the address in the camera's manual"),
        fault(true, &["certificate", "Certificate"], "its certificate is not trusted. Give --camera-ca the PEM file of whoever signed it, or do without the check with --camera-insecure"),
        fault(true, &["Protocol not found", "Port missing"], "ffmpeg does not understand the address. Start it like rtsp://HOST:554"),
        fault(true, &["No such file", "No such device"], "there is no such device. Plug it in; `v4l2-ctl --list-devices` lists the cameras"),
        fault(true, &["Permission denied"], "permission is denied. For a device, add this user to the group video"),
        fault(true, &["does not contain any stream", "Not a video capture device"], "it has no video. Give another of the camera's streams or devices"),
        fault(false, &["resource busy"], "another program is using it. Close that program"),
        fault(false, &["Connection refused"], "it refused the connection. Check that it is on, and the port"),
        fault(false, &["Failed to resolve", "failed to lookup"], "its name is unknown. Check the host name"),
        fault(false, &["No route", "unreachable", "timed out"], "it cannot be reached. Check that it is on, and the network"),
    ]
};

impl StreamFault {
    /// From what ffmpeg, a server or the system has said.
    pub fn named_in(text: &str) -> Option<Self> {
        (STREAM_FAULTS.into_iter()).find(|fault| fault.signs.iter().any(|sign| text.contains(sign)))
    }
}

#[derive(Default)]
pub struct Complaints {
    stream_fault: Option<StreamFault>,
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
        self.no_video |=
            line.contains("matches no streams") || line.contains("does not contain any stream");
        self.too_old |= line.contains("Unrecognized option");
        self.stream_fault = self.stream_fault.or(StreamFault::named_in(line));
        let error = line.split_once("[error] ").or(line.split_once("[fatal] "));
        if let (None, Some((_, message))) = (&self.first_error, error) {
            // Some messages start with the file's name, which ours give already.
            let reason = message
                .strip_prefix("file:")
                .and_then(|rest| rest.rsplit(": ").next());
            self.first_error = Some(reason.unwrap_or(message).trim().into());
        }
    }

    /// Like [`Self::verdict`], for a device or an address.
    pub fn stream_verdict(&self, succeeded: bool) -> Result<()> {
        match self.stream_fault {
            _ if succeeded && !self.cut_short => Ok(()),
            _ if self.too_old => self.verdict(false),
            Some(fault) => Err(fault.into()),
            None => bail!("it broke off, or is not video. Check that ffplay shows it"),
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
