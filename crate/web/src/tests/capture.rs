use js_sys::Uint8Array;
use kinelet::PixelFormat;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::VideoFrame;

use super::pixels_of;
use super::{message, video_frame, with_chroma};
use crate::Picture;

const SIZE: (usize, usize) = (8, 4);

fn ramp(length: u8) -> Vec<u8> {
    (0..length).map(|index| 40 + index).collect()
}

async fn captured(frame: VideoFrame) -> Picture {
    let mut picture = Picture::new();
    picture.capture_video_frame(&frame).await.unwrap();
    frame.close();
    picture
}

#[wasm_bindgen_test]
async fn yuv_gives_its_luma_plane_and_its_range() {
    for format in ["I420", "NV12"] {
        for full in [false, true] {
            let colours = r#""matrix": "bt709", "primaries": "bt709", "transfer": "bt709""#;
            let range = format!(r#", "colorSpace": {{ {colours}, "fullRange": {full} }}"#);
            let picture =
                captured(video_frame(format, SIZE, &with_chroma(&ramp(32)), &range)).await;
            assert_eq!(pixels_of(&picture), ramp(32));
            let expected = if full {
                PixelFormat::Grey
            } else {
                PixelFormat::VideoLuma
            };
            assert_eq!(picture.raster.layout.format, expected);
        }
    }
}

#[wasm_bindgen_test]
async fn packed_colour_keeps_its_channel_order() {
    let pixels = [10, 100, 200, 255].repeat(32);
    for (name, format) in [("RGBA", PixelFormat::Rgba), ("BGRX", PixelFormat::Bgra)] {
        let picture = captured(video_frame(name, SIZE, &pixels, "")).await;
        assert_eq!(
            (picture.raster.layout.format, &pixels_of(&picture)),
            (format, &pixels)
        );
    }
}

#[wasm_bindgen_test]
async fn only_the_visible_rectangle_is_read() {
    let whole = video_frame("I420", SIZE, &with_chroma(&ramp(32)), "");
    let crop = super::object(r#"{ "visibleRect": { "x": 2, "y": 2, "width": 4, "height": 2 } }"#);
    let cropped = VideoFrame::new_with_video_frame_and_video_frame_init(&whole, &crop).unwrap();
    whole.close();
    let picture = captured(cropped).await;
    assert_eq!(
        (picture.raster.layout.width, picture.raster.layout.height),
        (4, 2)
    );
    assert_eq!(pixels_of(&picture), [58, 59, 60, 61, 66, 67, 68, 69]);
}

#[wasm_bindgen_test]
async fn wide_pixels_are_drawn_at_the_shape_they_are_shown() {
    let shown = r#", "displayWidth": 16, "displayHeight": 4"#;
    let picture = captured(video_frame(
        "RGBA",
        SIZE,
        &[90, 90, 90, 255].repeat(32),
        shown,
    ))
    .await;
    assert_eq!(
        (picture.raster.layout.width, picture.raster.layout.height),
        (16, 4)
    );
    assert_eq!(pixels_of(&picture), [90, 90, 90, 255].repeat(64));
}

#[wasm_bindgen_test]
async fn a_picture_follows_a_change_of_size() {
    let mut picture = Picture::new();
    for (size, area) in [((4, 2), 8), (SIZE, 32), ((4, 4), 16)] {
        let frame = video_frame("I420", size, &with_chroma(&ramp(area)), "");
        picture.capture_video_frame(&frame).await.unwrap();
        frame.close();
        assert_eq!(pixels_of(&picture), ramp(area));
    }
}

#[wasm_bindgen_test]
fn raw_pixels_are_grey_or_rgba_by_their_length() {
    let mut picture = Picture::new();
    let mut set = |length, width| {
        let result =
            picture.set_pixels(&Uint8Array::new_with_length(length), width, 4.0, None, None);
        result
            .map(|()| picture.raster.layout.format)
            .map_err(message)
    };
    assert_eq!(set(32, 8.0), Ok(PixelFormat::Grey));
    assert_eq!(set(128, 8.0), Ok(PixelFormat::Rgba));
    assert!(
        set(96, 8.0)
            .unwrap_err()
            .contains("128 bytes as RGBA or 32 as grey, not 96")
    );
    for width in [0.0, -8.0, 8.5, f64::NAN, 1e12] {
        assert!(
            set(32, width)
                .unwrap_err()
                .contains("whole numbers from 1 to")
        );
    }
}

#[wasm_bindgen_test]
fn a_named_format_may_have_padded_rows_and_further_planes() {
    let mut picture = Picture::new();
    let data = Uint8Array::from(&ramp(12)[..]);
    let mut set = |format: Option<&str>, stride| {
        let result = picture.set_pixels(&data, 3.0, 2.0, format.map(Into::into), stride);
        result.map(|()| pixels_of(&picture)).map_err(message)
    };
    assert_eq!(set(Some("I420"), None), Ok(ramp(6)));
    assert_eq!(
        set(Some("GREY"), Some(9.0)),
        Ok(vec![40, 41, 42, 49, 50, 51])
    );
    for (format, stride, cause) in [
        (Some("GREY"), Some(10.0), "too few"),
        (Some("BGRA"), None, "too few"),
        (Some("GREY"), Some(2.0), "at least 3"),
        (Some("GREY"), Some(3.5), "whole number"),
        (Some("GREY"), Some(f64::NAN), "whole number"),
        (Some("YUYV"), None, "I420 or NV12"),
        (None, Some(3.0), "needs a format"),
    ] {
        assert!(set(format, stride).unwrap_err().contains(cause), "{cause}");
    }
}
