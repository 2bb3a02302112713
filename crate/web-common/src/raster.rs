//! Pixels on their way from JavaScript to the core.

use js_sys::Uint8Array;
use kinelet::{Frame, PixelFormat, RowSource};
use wasm_bindgen::prelude::*;

// One call copies many rows, since each call into JavaScript costs as much as copying a row.
#[wasm_bindgen(inline_js = "
export function copyRows(bytes, start, step, length, out) {
  for (let at = 0; at < out.length; at += length, start += step) out.set(bytes.subarray(start, start + length), at);
}")]
extern "C" {
    #[wasm_bindgen(js_name = copyRows)]
    fn copy_rows(bytes: &Uint8Array, start: usize, step: usize, length: usize, out: &mut [u8]);
}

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

    fn row_length(&self) -> usize {
        self.format.bytes() * self.width
    }
}

/// The latest frame of a video. Its bytes stay in JavaScript, so that no frame makes the wasm's memory grow.
pub struct Raster {
    bytes: Uint8Array,
    stride: usize,
    pub layout: Layout,
}

impl Default for Raster {
    fn default() -> Self {
        Self {
            bytes: Uint8Array::default(),
            stride: 0,
            layout: Layout::upright(0, 0, PixelFormat::Grey),
        }
    }
}

impl Raster {
    /// Takes what a caller of `push` gave. With no format, the number of bytes tells it.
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
        (self.bytes, self.stride, self.layout) = (data.clone(), step, layout);
        Ok(())
    }

    /// Takes rows that have no padding. Bytes after the last are left alone.
    pub fn set_packed(&mut self, data: &Uint8Array, layout: Layout) {
        (self.bytes, self.stride, self.layout) = (data.clone(), layout.row_length(), layout);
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
        let frame = Frame::from_rows(self, width, height, format)?.rotated(quarter_turns);
        Ok(if mirrored { frame.mirrored() } else { frame })
    }
}

impl RowSource for Raster {
    fn copy_rows(&self, first: usize, step: usize, out: &mut [u8]) {
        let (step, row) = (step.saturating_mul(self.stride), self.layout.row_length());
        let run = if step == row { out.len() } else { row };
        copy_rows(&self.bytes, first * self.stride, step, run, out);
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

/// Checked before a canvas of that size is made.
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
