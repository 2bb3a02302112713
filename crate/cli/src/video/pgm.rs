//! The pictures that ffmpeg writes: `P5`, the size and `255` on a line each, then the pixels.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};
use kinelet::Frame;

use super::GreyFrame;

/// Reads the next picture into `frame`; false at the end.
pub fn read(pictures: &mut impl BufRead, frame: &mut GreyFrame) -> Result<bool> {
    let mut header = String::new();
    for _ in 0..3 {
        pictures.read_line(&mut header)?;
    }
    if header.is_empty() {
        return Ok(false);
    }
    let mut sides = header
        .split_whitespace()
        .skip(1)
        .map_while(|side| side.parse().ok());
    (frame.width, frame.height) = sides
        .next()
        .zip(sides.next())
        .context("ffmpeg wrote no picture")?;
    ensure!(
        frame.width.max(frame.height) <= Frame::MAX_SIDE,
        "its picture is {}×{}, and a side may be {} pixels. Scale it down",
        frame.width,
        frame.height,
        Frame::MAX_SIDE
    );
    frame.pixels.resize(frame.width * frame.height, 0);
    pictures
        .read_exact(&mut frame.pixels)
        .context("ffmpeg stopped within a frame")?;
    Ok(true)
}
