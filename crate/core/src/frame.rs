//! A picture as the caller has it.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// How a frame's bytes are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat {
    /// One byte a pixel, 0 to 255: grey, or the Y plane of full-range YUV.
    Grey,
    /// One byte a pixel, 16 to 235: the Y plane of limited-range YUV.
    VideoLuma,
    /// Red, green, blue and a fourth byte that is ignored.
    Rgba,
    /// Blue, green, red and a fourth byte that is ignored.
    Bgra,
    /// Red, green and blue.
    Rgb,
    /// Blue, green and red, as OpenCV has them.
    Bgr,
}

impl PixelFormat {
    /// Of one pixel.
    pub fn bytes(self) -> usize {
        match self {
            Self::Grey | Self::VideoLuma => 1,
            Self::Rgb | Self::Bgr => 3,
            Self::Rgba | Self::Bgra => 4,
        }
    }
}

/// Everything about a frame but its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
    pub format: PixelFormat,
    pub quarter_turns: u8,
    pub mirrored: bool,
}

/// Pixels that lie outside this program's memory, such as JavaScript's.
pub trait RowSource: Sync {
    /// Fills `out` with whole rows, without padding: row `first`, and every `step`th after it.
    fn copy_rows(&self, first: usize, step: usize, out: &mut [u8]);
}

#[derive(Clone, Copy)]
pub(crate) enum Pixels<'a> {
    Borrowed(&'a [u8]),
    Fetched(&'a dyn RowSource),
}

/// A borrowed picture of any size.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub(crate) pixels: Pixels<'a>,
    pub(crate) layout: Layout,
}

impl<'a> Frame<'a> {
    /// The longest side accepted, in pixels.
    pub const MAX_SIDE: usize = 8192;
    /// A longer wait between two frames, in seconds, is a break in the video and not slow motion.
    pub const LONGEST_GAP: f64 = 1.0;

    /// A frame whose rows follow each other without padding. Bytes after the last row are ignored,
    /// so a whole I420 or NV12 buffer will do.
    pub fn new(data: &'a [u8], width: usize, height: usize, format: PixelFormat) -> Result<Self> {
        Self::with_stride(
            data,
            width,
            height,
            width.saturating_mul(format.bytes()),
            format,
        )
    }

    /// A frame whose rows start `stride` bytes apart.
    pub fn with_stride(
        data: &'a [u8],
        width: usize,
        height: usize,
        stride: usize,
        format: PixelFormat,
    ) -> Result<Self> {
        let frame = Self::of(Pixels::Borrowed(data), width, height, stride, format)?;
        let row = width * format.bytes();
        if stride < row {
            return Err(Error::Frame(format!(
                "the stride is {stride} bytes, but a row takes {row}"
            )));
        }
        let needed = stride.saturating_mul(height - 1).saturating_add(row);
        if data.len() < needed {
            return Err(Error::Frame(format!(
                "{width}×{height} pixels take {needed} bytes, but there are {}; check the size and the pixel format",
                data.len()
            )));
        }
        Ok(frame)
    }

    /// A frame of which only the rows that are read get copied, a few at a time.
    pub fn from_rows(
        rows: &'a dyn RowSource,
        width: usize,
        height: usize,
        format: PixelFormat,
    ) -> Result<Self> {
        let stride = width.saturating_mul(format.bytes());
        Self::of(Pixels::Fetched(rows), width, height, stride, format)
    }

    fn of(
        pixels: Pixels<'a>,
        width: usize,
        height: usize,
        stride: usize,
        format: PixelFormat,
    ) -> Result<Self> {
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE {
            return Err(Error::Frame(format!(
                "it is {width}×{height}, but each side must be 1 to {} pixels",
                Self::MAX_SIDE
            )));
        }
        let layout = Layout {
            width,
            height,
            stride,
            format,
            quarter_turns: 0,
            mirrored: false,
        };
        Ok(Self { pixels, layout })
    }

    /// The same frame, which is upright after this many clockwise quarter turns.
    #[must_use]
    pub fn rotated(mut self, quarter_turns: u8) -> Self {
        self.layout.quarter_turns = quarter_turns % 4;
        self
    }

    /// The same frame with left and right exchanged, after any rotation.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        self.layout.mirrored ^= true;
        self
    }
}

/// A rectangle, in fractions of the upright frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Region {
    /// The whole frame.
    pub const WHOLE: Self = Self {
        x: 0.0,
        y: 0.0,
        width: 1.0,
        height: 1.0,
    };

    /// A square of fractions about the frame's centre.
    pub(crate) fn centred(side: f32) -> Self {
        let corner = (1.0 - side) / 2.0;
        Self {
            x: corner,
            y: corner,
            width: side,
            height: side,
        }
    }

    /// Refuses a region of interest that leaves the frame or has next to no size.
    pub(crate) fn check(&self) -> Result<()> {
        let fits =
            |start: f32, length: f32| start >= 0.0 && length >= 0.02 && start + length <= 1.001;
        if fits(self.x, self.width) && fits(self.y, self.height) {
            return Ok(());
        }
        Err(Error::Setting(
            "the region must lie inside the frame and be at least 0.02 wide and high; give x, y, width and height as fractions from 0 to 1".into(),
        ))
    }

    /// A position given in fractions of this region, in fractions of the frame.
    pub(crate) fn locate(&self, x: f32, y: f32) -> (f32, f32) {
        (self.x + x * self.width, self.y + y * self.height)
    }

    /// A rectangle given in fractions of this region, in fractions of the frame.
    #[must_use]
    pub fn within(&self, inner: Region) -> Region {
        let (x, y) = self.locate(inner.x, inner.y);
        Region {
            x,
            y,
            width: inner.width * self.width,
            height: inner.height * self.height,
        }
    }
}
