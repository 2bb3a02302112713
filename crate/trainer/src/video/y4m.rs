//! The video that ffmpeg writes: a line that describes it, then a line and the planes of each frame.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, bail, ensure};
use kinelet::Frame;

use super::GreyFrame;

/// What ffmpeg may choose from. Cameras give one of these, which it then passes on untouched.
pub const PIXEL_FORMATS: &str = "gray|yuv420p|yuvj420p|yuv422p|yuvj422p";
const FRAME_LINE: &[u8] = b"FRAME\n";

#[derive(Clone, Copy)]
pub struct Layout {
    width: usize,
    height: usize,
    colour_bytes: usize,
    is_full_range: bool,
}

impl Layout {
    /// Reads the first line; nothing if there is none.
    pub fn read(video: &mut impl BufRead) -> Result<Option<Self>> {
        let mut line = String::new();
        if video.take(1024).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        let field = |name| (line.split_whitespace()).find_map(|word| word.strip_prefix(name));
        let side = |name| field(name)?.parse::<usize>().ok().filter(|&side| side > 0);
        let (width, height) = side("W")
            .zip(side("H"))
            .context("ffmpeg wrote no picture")?;
        ensure!(
            width.max(height) <= Frame::MAX_SIDE,
            "its picture is {width}×{height}, and a side may be {} pixels. Scale it down",
            Frame::MAX_SIDE
        );
        let colour_rows = match field("C") {
            Some("mono") => 0,
            Some("420jpeg" | "420mpeg2" | "420paldv") => height.div_ceil(2),
            Some("422") => height,
            _ => bail!("ffmpeg wrote a pixel format that was not asked for"),
        };
        Ok(Some(Self {
            width,
            height,
            colour_bytes: 2 * width.div_ceil(2) * colour_rows,
            is_full_range: field("XCOLORRANGE=").map_or(colour_rows == 0, |range| range == "FULL"),
        }))
    }

    pub fn frame_bytes(&self) -> usize {
        FRAME_LINE.len() + self.width * self.height + self.colour_bytes
    }

    /// Reads the next picture into `frame`; false at the end.
    pub fn read_frame(&self, video: &mut impl BufRead, frame: &mut GreyFrame) -> Result<bool> {
        const BROKE_OFF: &str = "ffmpeg stopped within a frame";
        if video.fill_buf()?.is_empty() {
            return Ok(false);
        }
        let mut line = [0; FRAME_LINE.len()];
        video.read_exact(&mut line).context(BROKE_OFF)?;
        ensure!(line == FRAME_LINE, "ffmpeg wrote no picture");
        (frame.width, frame.height) = (self.width, self.height);
        let area = self.width * self.height;
        frame.pixels.resize(area + self.colour_bytes, 0);
        video.read_exact(&mut frame.pixels).context(BROKE_OFF)?;
        frame.pixels.truncate(area);
        if !self.is_full_range {
            stretch(&mut frame.pixels);
        }
        Ok(true)
    }
}

/// From 16–235 to 0–255, rounding as ffmpeg does. ffmpeg 5.1 takes nearly as long over this as over
/// decoding.
fn stretch(pixels: &mut [u8]) {
    for pixel in pixels {
        *pixel = ((i32::from(*pixel) * 19_077 - 296_944) >> 14).clamp(0, 255) as u8;
    }
}
