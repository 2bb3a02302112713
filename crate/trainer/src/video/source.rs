//! Whatever `watch` can be pointed at.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::data::folder::has_extension;
use crate::secrets;

/// An address that ends in one of these names a finished video, not a camera.
const VIDEO_FILES: [&str; 7] = ["mp4", "m4v", "mov", "mkv", "webm", "avi", "gif"];

/// Where video comes from. It displays without any password.
#[derive(Clone, PartialEq)]
pub enum Source {
    /// A video, or a folder of numbered frames.
    File(PathBuf),
    StandardInput,
    /// A V4L2 camera.
    Device(PathBuf),
    /// Anything that ffmpeg opens by URL.
    Address(String),
}

impl Source {
    /// Whether it goes at its own pace and never ends.
    pub fn is_camera(&self) -> bool {
        match self {
            Self::File(_) | Self::StandardInput => false,
            Self::Device(_) => true,
            Self::Address(address) => {
                let path = address.split(['?', '#']).next().unwrap_or_default();
                !(address.starts_with("http") && has_extension(Path::new(path), &VIDEO_FILES))
            }
        }
    }

    /// Whether its timestamps are sure to be true. Bare MJPEG and H.264 have only a guessed rate.
    pub fn keeps_time(&self) -> bool {
        matches!(self, Self::Address(address)
            if ["rtsp", "rtmp", "srt"].iter().any(|scheme| address.starts_with(scheme)))
    }
}

impl From<OsString> for Source {
    fn from(name: OsString) -> Self {
        let text = name.to_string_lossy();
        match text.split_once("://") {
            Some(("file", path)) => Self::File(path.into()),
            Some((scheme, rest)) if scheme.chars().all(|c| c.is_ascii_alphanumeric()) => {
                Self::Address(format!("{}://{rest}", scheme.to_lowercase()))
            }
            _ if text == "-" => Self::StandardInput,
            _ if text.starts_with("/dev/video") || text.starts_with("/dev/v4l/") => {
                Self::Device(name.into())
            }
            _ => Self::File(name.into()),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) | Self::Device(path) => path.display().fmt(f),
            Self::StandardInput => f.write_str("standard input"),
            Self::Address(address) => f.write_str(&secrets::origin(address)),
        }
    }
}
