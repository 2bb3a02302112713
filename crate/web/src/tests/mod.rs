//! Run in Chromium and Firefox by `cargo xtask test wasm`.

mod camera;
mod capture;
mod pipeline;

use js_sys::{JSON, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::VideoFrame;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

fn object<T: JsCast>(json: &str) -> T {
    JSON::parse(json).unwrap().unchecked_into()
}

fn message(error: impl Into<JsValue>) -> String {
    error
        .into()
        .dyn_into::<js_sys::Error>()
        .unwrap()
        .message()
        .into()
}

/// `more` holds further members of the constructor's options, each after a comma.
fn video_frame(
    format: &str,
    (width, height): (usize, usize),
    data: &[u8],
    more: &str,
) -> VideoFrame {
    let size = format!(r#""codedWidth": {width}, "codedHeight": {height}"#);
    let init = object(&format!(
        r#"{{ "format": "{format}", {size}, "timestamp": 0 {more} }}"#
    ));
    VideoFrame::new_with_u8_array_and_video_frame_buffer_init(&Uint8Array::from(data), &init)
        .unwrap()
}

/// A luma plane followed by colourless 4:2:0 chroma.
fn with_chroma(luma: &[u8]) -> Vec<u8> {
    [luma, &vec![128; luma.len() / 2]].concat()
}

fn pixels_of(picture: &crate::Picture) -> Vec<u8> {
    let layout = picture.raster.layout;
    let mut pixels = vec![0; layout.width * layout.height * layout.format.bytes()];
    kinelet::RowSource::copy_rows(&picture.raster, 0, 1, &mut pixels);
    pixels
}
