//! How a pixel's bytes become its brightness.

use crate::frame::PixelFormat;

/// Of the first three bytes: BT.601 in 256ths, which add up exactly, so that a grey pixel keeps its value.
#[inline(always)]
pub fn weights(format: PixelFormat) -> [u16; 3] {
    match format {
        PixelFormat::Bgra | PixelFormat::Bgr => [29, 150, 77],
        _ => [77, 150, 29],
    }
}

/// The level of black, and the factor that then takes white to 255.
#[inline(always)]
pub fn levels(format: PixelFormat) -> (f32, f32) {
    match format {
        PixelFormat::Grey => (0.0, 1.0),
        PixelFormat::VideoLuma => (16.0, 255.0 / 219.0),
        _ => (0.0, 1.0 / 256.0),
    }
}
