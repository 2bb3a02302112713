//! Pixels on their way from JavaScript to the core.

use js_sys::Uint8Array;
use kinelet::{Frame, PixelFormat};
use wasm_bindgen::prelude::*;

/// How a picture's bytes are to be read.
#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub format: PixelFormat,
    pub quarter_turns: u8,
    pub mirrored: bool,
}

impl Layout {
    pub fn upright(width: usize, height: usize, format: PixelFormat) -> Self {
        Self {
            width,
            height,
            format,
            quarter_turns: 0,
            mirrored: false,
        }
    }

    pub fn byte_length(&self) -> usize {
        self.row_length() * self.height
    }

    fn row_length(&self) -> usize {
        self.format.bytes() * self.width
    }
}

/// The latest frame of a video, in a buffer that is reused for the next.
pub struct Raster {
    pub pixels: Vec<u8>,
    pub layout: Layout,
}

impl Default for Raster {
    fn default() -> Self {
        Self {
            pixels: Vec::new(),
            layout: Layout::upright(0, 0, PixelFormat::Grey),
        }
    }
}

impl Raster {
    /// Copies what a caller of `push` gave. With no format, the number of bytes tells it.
    pub fn set(
        &mut self,
        data: &Uint8Array,
        (width, height): (f64, f64),
        format: Option<&str>,
        stride: Option<f64>,
    ) -> Result<(), JsError> {
        let (width, height) = (checked_side(width)?, checked_side(height)?);
        let length = data.length() as usize;
        let format = match (format, stride) {
            (Some(name), _) => format_named(name)?,
            (None, None) => format_by_length(length, width, height)?,
            (None, Some(_)) => return Err(JsError::new("A frame with a stride needs a format.")),
        };
        let layout = Layout::upright(width, height, format);
        let row = layout.row_length();
        let step = stride.map_or(row, |stride| stride as usize);
        if step < row || stride.is_some_and(|stride| stride != step as f64) {
            let fault = format!("The stride must be a whole number of bytes, at least {row}.");
            return Err(JsError::new(&fault));
        }
        if length < step.saturating_mul(height - 1).saturating_add(row) {
            let fault = format!("{length} bytes are too few for {height} rows of {step} bytes.");
            return Err(JsError::new(&fault));
        }
        self.fill(data, layout, step);
        Ok(())
    }

    /// Copies rows that have no padding. Bytes after the last are left alone.
    pub fn fill_packed(&mut self, data: &Uint8Array, layout: Layout) {
        self.fill(data, layout, layout.row_length());
    }

    fn fill(&mut self, data: &Uint8Array, layout: Layout, stride: usize) {
        self.pixels.resize(layout.byte_length(), 0);
        self.layout = layout;
        let run = match layout.row_length() {
            row if row == stride => layout.byte_length(),
            row => row,
        };
        for (index, pixels) in self.pixels.chunks_exact_mut(run).enumerate() {
            let start = (index * stride) as u32;
            data.subarray(start, start + run as u32).copy_to(pixels);
        }
    }

    /// The picture as the core reads it.
    pub fn frame(&self) -> kinelet::Result<Frame<'_>> {
        let Layout {
            width,
            height,
            format,
            quarter_turns,
            mirrored,
        } = self.layout;
        let frame = Frame::new(&self.pixels, width, height, format)?.rotated(quarter_turns);
        Ok(if mirrored { frame.mirrored() } else { frame })
    }
}

fn format_named(name: &str) -> Result<PixelFormat, JsError> {
    match name {
        "RGBA" => Ok(PixelFormat::Rgba),
        "BGRA" => Ok(PixelFormat::Bgra),
        "GREY" => Ok(PixelFormat::Grey),
        "I420" | "NV12" => Ok(PixelFormat::VideoLuma),
        _ => Err(JsError::new(
            "A frame's format must be RGBA, BGRA, GREY, I420 or NV12.",
        )),
    }
}

fn format_by_length(length: usize, width: usize, height: usize) -> Result<PixelFormat, JsError> {
    match width * height {
        area if length == area => Ok(PixelFormat::Grey),
        area if length == 4 * area => Ok(PixelFormat::Rgba),
        area => Err(JsError::new(&format!(
            "A {width}×{height} frame has {} bytes as RGBA or {area} as grey, not {length}. \
             For other layouts, give its format.",
            4 * area
        ))),
    }
}

/// Checked before anything is copied, since wasm memory never shrinks.
pub fn checked_side(side: f64) -> Result<usize, JsError> {
    let whole = side as usize;
    if whole as f64 == side && (1..=Frame::MAX_SIDE).contains(&whole) {
        return Ok(whole);
    }
    Err(JsError::new(&format!(
        "A frame's width and height must be whole numbers from 1 to {}.",
        Frame::MAX_SIDE
    )))
}
