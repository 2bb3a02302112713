//! Pixels on their way from JavaScript to the core.

use js_sys::Uint8Array;
use kinelet::{Frame, PixelFormat};
use wasm_bindgen::prelude::*;

use crate::capture::Scratch;

/// How a picture's bytes are to be read.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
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
        let bytes_per_pixel = match self.format {
            PixelFormat::Grey | PixelFormat::VideoLuma => 1,
            PixelFormat::Rgba | PixelFormat::Bgra => 4,
        };
        self.width * self.height * bytes_per_pixel
    }
}

/// The latest frame of a video, in a buffer that is reused for the next.
#[wasm_bindgen]
pub struct Picture {
    pub(crate) pixels: Vec<u8>,
    pub(crate) layout: Layout,
    pub(crate) scratch: Scratch,
}

impl Default for Picture {
    fn default() -> Self {
        Self::new()
    }
}

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let layout = Layout::upright(0, 0, PixelFormat::Grey);
        Self {
            pixels: Vec::new(),
            layout,
            scratch: Scratch::default(),
        }
    }

    /// Copies RGBA or grey pixels, told apart by their number.
    #[wasm_bindgen(js_name = setPixels)]
    pub fn set_pixels(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | Uint8ClampedArray")] data: &Uint8Array,
        width: f64,
        height: f64,
    ) -> Result<(), JsError> {
        let (width, height) = (checked_side(width)?, checked_side(height)?);
        let (length, area) = (data.length() as usize, width * height);
        let format = if length == area {
            PixelFormat::Grey
        } else if length == 4 * area {
            PixelFormat::Rgba
        } else {
            return Err(JsError::new(&format!(
                "A {width}×{height} frame has {} bytes as RGBA or {area} as grey, not {length}.",
                4 * area
            )));
        };
        self.fill(data, Layout::upright(width, height, format));
        Ok(())
    }
}

impl Picture {
    /// `data` must be exactly as long as the layout says.
    pub(crate) fn fill(&mut self, data: &Uint8Array, layout: Layout) {
        self.pixels.resize(layout.byte_length(), 0);
        data.copy_to(&mut self.pixels);
        self.layout = layout;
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

/// Checked before anything is copied, since wasm memory never shrinks.
pub(crate) fn checked_side(side: f64) -> Result<usize, JsError> {
    let whole = side as usize;
    if whole as f64 == side && (1..=Frame::MAX_SIDE).contains(&whole) {
        return Ok(whole);
    }
    Err(JsError::new(&format!(
        "A frame's width and height must be whole numbers from 1 to {}.",
        Frame::MAX_SIDE
    )))
}
