//! Whatever `watch` can be pointed at.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, ensure};

use crate::data::folder::has_extension;
use crate::secrets;

/// An address that ends in one of these may name a finished video.
const VIDEO_FILES: [&str; 7] = ["mp4", "m4v", "mov", "mkv", "webm", "avi", "gif"];

/// Where video comes from. It displays without any password.
#[derive(Clone, PartialEq)]
pub enum Source {
    /// A video, or a folder of numbered frames.
    File(PathBuf),
    StandardInput,
    /// A V4L2 camera.
    Device(PathBuf),
    Address(Address),
}

/// Anything that is opened by URL.
#[derive(Clone, PartialEq)]
pub struct Address {
    pub url: String,
    /// Whether it must be kept out of the list of processes.
    pub is_secret: bool,
    pub trust: Trust,
}

/// Which TLS certificates a camera may show.
#[derive(Clone, Default, PartialEq)]
pub enum Trust {
    #[default]
    System,
    /// Those signed by one in this PEM file.
    Authority(PathBuf),
    Anyone,
}

impl Source {
    /// Reads what a user typed. `env:NAME` stands for the address in that environment variable.
    pub fn parse(typed: OsString, trust: &Trust) -> Result<Self> {
        let variable = typed.to_str().and_then(|text| text.strip_prefix("env:"));
        let mut source = Self::from(match variable {
            Some(name) => env::var_os(name)
                .with_context(|| format!("the environment variable {name} is not set"))?,
            None => typed.clone(),
        });
        match &mut source {
            Self::Address(address) => {
                (address.is_secret, address.trust) = (variable.is_some(), trust.clone())
            }
            // It is not repeated, since there is no telling which part is the password.
            Self::File(path) => ensure!(
                path.exists()
                    || !(variable.is_some() || path.to_string_lossy().contains(['@', '='])),
                "a source does not exist as a file, and is no address. Write a camera's like rtsp://USER:PASSWORD@HOST/PATH"
            ),
            _ => {}
        }
        Ok(source)
    }

    /// Whether its name shows that it goes at its own pace and never ends.
    pub fn is_camera(&self) -> bool {
        match self {
            Self::File(_) | Self::StandardInput => false,
            Self::Device(_) => true,
            Self::Address(Address { url, .. }) => {
                let path = url.split(['?', '#']).next().unwrap_or_default();
                !(url.starts_with("http") && has_extension(Path::new(path), &VIDEO_FILES))
            }
        }
    }

    /// Whether its timestamps are sure to be true. Bare H.264 has only a guessed rate.
    pub fn keeps_time(&self) -> bool {
        matches!(self, Self::Address(address)
            if ["rtsp", "rtmp", "srt"].iter().any(|scheme| address.url.starts_with(scheme)))
    }
}

impl From<OsString> for Source {
    fn from(name: OsString) -> Self {
        let text = name.to_string_lossy();
        match text.split_once("://") {
            Some(("file", path)) => Self::File(path.into()),
            Some((scheme, rest)) if scheme.chars().all(|c| c.is_ascii_alphanumeric()) => {
                Self::Address(Address {
                    url: format!("{}://{rest}", scheme.to_lowercase()),
                    is_secret: false,
                    trust: Trust::System,
                })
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
            Self::Address(address) => f.write_str(&secrets::origin(&address.url)),
        }
    }
}
