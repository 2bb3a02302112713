//! Grey frames and their timestamps, decoded by the ffmpeg program.

mod batch;
mod ffmpeg;
mod log;
mod series;
#[cfg(unix)]
mod shared;
mod source;
mod stream;
mod y4m;

use anyhow::{Context, Result};
use kinelet::{Frame, PixelFormat};

use crate::data::Clip;
pub use batch::{check, map, require_ffmpeg, try_map};
pub use ffmpeg::{Ffmpeg, url};
pub use log::{StreamFault, read as read_log};
pub(crate) use series::is_picture;
pub use series::pictures;
pub use source::{Address, Source, Trust};
pub use stream::{Decoder, Video};

/// Raised whenever a file would decode to other frames, which outdates cached features.
pub const REVISION: u32 = 2;

/// An upright picture with square pixels, at the video's own size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GreyFrame {
    /// Row by row, from black at 0 to white at 255.
    pub pixels: Vec<u8>,
    pub width: usize,
    pub height: usize,
    /// From the start of the clip.
    pub seconds: f64,
}

impl GreyFrame {
    /// The picture as the core takes it.
    pub fn frame(&self) -> kinelet::Result<Frame<'_>> {
        Frame::new(&self.pixels, self.width, self.height, PixelFormat::Grey)
    }
}

/// Every frame of a short clip.
pub fn frames(clip: &Clip) -> Result<Vec<GreyFrame>> {
    Video::open(clip)?.collect()
}

fn naming<T>(clip: &Clip, result: Result<T>) -> Result<T> {
    result.with_context(|| format!("cannot read {clip}"))
}
