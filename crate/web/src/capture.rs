//! Reading the browser's own pictures: a `VideoFrame`'s first plane as it is, anything else
//! through a canvas.

use js_sys::{Object, Reflect, Uint8Array};
use kinelet::PixelFormat;
use kinelet_web_common::{Layout, checked_side};
use wasm_bindgen::prelude::*;
use web_sys::{ImageData, OffscreenCanvas, VideoFrame};

use crate::Picture;

// What web-sys lacks, or gives in a form that costs a copy.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = VideoFrame)]
    type OrientedFrame;
    #[wasm_bindgen(method, getter = format)]
    fn format_name(this: &OrientedFrame) -> Option<String>;
    #[wasm_bindgen(method, getter = rotation)]
    fn degrees_clockwise(this: &OrientedFrame) -> Option<u16>;
    #[wasm_bindgen(method, getter = flip)]
    fn flipped(this: &OrientedFrame) -> Option<bool>;

    #[wasm_bindgen(extends = ImageData)]
    type CanvasPixels;
    #[wasm_bindgen(method, getter = data)]
    fn bytes(this: &CanvasPixels) -> Uint8Array;

    #[wasm_bindgen(extends = Context)]
    type Painter;
    #[wasm_bindgen(method, catch, js_name = drawImage)]
    fn paint(
        this: &Painter,
        image: &JsValue,
        x: u32,
        y: u32,
        w: u32,
        h: u32,
    ) -> Result<(), JsValue>;
}

type Context = web_sys::OffscreenCanvasRenderingContext2d;

/// What capture reuses from frame to frame.
#[derive(Default)]
pub(crate) struct Scratch {
    /// Outside wasm memory, which may move while the browser is still copying.
    planes: Option<Uint8Array>,
    context: Option<Context>,
}

#[wasm_bindgen]
impl Picture {
    /// Copies the visible part of a frame, and notes how it is turned.
    #[wasm_bindgen(js_name = captureVideoFrame)]
    pub async fn capture_video_frame(&mut self, frame: &VideoFrame) -> Result<(), JsValue> {
        let Some(layout) = plane_layout(frame.unchecked_ref())? else {
            return self.draw(frame, frame.display_width(), frame.display_height());
        };
        let size = frame.allocation_size()?;
        let reusable = self
            .scratch
            .planes
            .take()
            .filter(|planes| planes.length() >= size);
        let planes = reusable.unwrap_or_else(|| Uint8Array::new_with_length(size));
        // By default the visible rectangle is copied, its planes packed and the luma first.
        frame.copy_to_with_buffer_source(&planes).await?;
        self.raster.set_packed(&planes, layout);
        self.scratch.planes = Some(planes);
        Ok(())
    }

    /// Reads anything that a canvas can draw.
    pub fn draw(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "CanvasImageSource")] image: &JsValue,
        width: u32,
        height: u32,
    ) -> Result<(), JsValue> {
        let (across, down) = (f64::from(width), f64::from(height));
        let layout = Layout::upright(
            checked_side(across)?,
            checked_side(down)?,
            PixelFormat::Rgba,
        );
        let fits = |canvas: OffscreenCanvas| (canvas.width(), canvas.height()) == (width, height);
        let context = match self.scratch.context.take() {
            Some(context) if fits(context.canvas()) => context,
            _ => new_context(width, height)?,
        };
        context
            .unchecked_ref::<Painter>()
            .paint(image, 0, 0, width, height)?;
        let image = context.get_image_data(0.0, 0.0, across, down)?;
        self.raster
            .set_packed(&image.unchecked_ref::<CanvasPixels>().bytes(), layout);
        // Not kept after a failure: a picture from another origin leaves it unreadable for good.
        self.scratch.context = Some(context);
        Ok(())
    }
}

fn new_context(width: u32, height: u32) -> Result<Context, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"willReadFrequently".into(), &JsValue::TRUE)?;
    let canvas = OffscreenCanvas::new(width, height)?;
    let context = canvas.get_context_with_context_options("2d", &options)?;
    let context: Context = context.unwrap_throw().unchecked_into();
    // A transparent video must not show its earlier frames through.
    context.set_global_composite_operation("copy")?;
    Ok(context)
}

/// `None` for a frame that only the browser can convert: opaque, deeper than 8 bits, or with
/// pixels that are not square.
fn plane_layout(frame: &OrientedFrame) -> Result<Option<Layout>, JsError> {
    let format = match frame.format_name().as_deref() {
        Some("I420" | "I420A" | "I422" | "I422A" | "I444" | "I444A" | "NV12") => {
            match frame.color_space().full_range() {
                Some(true) => PixelFormat::Grey,
                _ => PixelFormat::VideoLuma,
            }
        }
        Some("RGBA" | "RGBX") => PixelFormat::Rgba,
        Some("BGRA" | "BGRX") => PixelFormat::Bgra,
        _ => return Ok(None),
    };
    let Some(visible) = frame.visible_rect() else {
        return Ok(None);
    };
    let (width, height) = (
        checked_side(visible.width())?,
        checked_side(visible.height())?,
    );
    let quarter_turns = (frame.degrees_clockwise().unwrap_or(0) / 90) as u8;
    let turned = if quarter_turns.is_multiple_of(2) {
        (width, height)
    } else {
        (height, width)
    };
    let square_pixels = turned.0 as u64 * u64::from(frame.display_height())
        == turned.1 as u64 * u64::from(frame.display_width());
    let mirrored = frame.flipped().unwrap_or(false);
    Ok(square_pixels.then_some(Layout {
        width,
        height,
        format,
        quarter_turns,
        mirrored,
    }))
}
