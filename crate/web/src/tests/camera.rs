use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::{HtmlVideoElement, MediaStreamTrack, MediaStreamTrackState, VideoFrame};

use super::{message, object};
use crate::{Picture, close_camera, open_camera};

#[wasm_bindgen_test]
async fn the_camera_gives_pictures_both_ways_until_it_is_closed() {
    let stream = open_camera(object("{}")).await.unwrap();
    assert_eq!(stream.get_audio_tracks().length(), 0);
    let window = web_sys::window().unwrap();
    let video = window.document().unwrap().create_element("video").unwrap();
    let video: HtmlVideoElement = video.unchecked_into();
    video.set_muted(true);
    video.set_src_object(Some(&stream));
    video.play().unwrap().await.unwrap();
    let assert_filled = |picture: &Picture| {
        let size = (
            picture.raster.layout.width as u32,
            picture.raster.layout.height as u32,
        );
        assert_eq!(size, (video.video_width(), video.video_height()));
        assert!(picture.raster.frame().is_ok());
        assert!(
            super::pixels_of(picture)
                .iter()
                .any(|byte| (32..224).contains(byte))
        );
    };

    let mut picture = Picture::new();
    let init = object(r#"{ "timestamp": 0 }"#);
    let frame =
        VideoFrame::new_with_html_video_element_and_video_frame_init(&video, &init).unwrap();
    picture.capture_video_frame(&frame).await.unwrap();
    frame.close();
    assert_filled(&picture);

    let mut picture = Picture::new();
    let bitmap = window
        .create_image_bitmap_with_html_video_element(&video)
        .unwrap()
        .await
        .unwrap();
    picture
        .draw(&bitmap, video.video_width(), video.video_height())
        .unwrap();
    assert_filled(&picture);

    let track: MediaStreamTrack = stream.get_video_tracks().get(0).unchecked_into();
    assert_eq!(track.ready_state(), MediaStreamTrackState::Live);
    close_camera(&stream);
    assert_eq!(track.ready_state(), MediaStreamTrackState::Ended);
}

#[wasm_bindgen_test]
async fn impossible_constraints_name_the_remedy() {
    let error = open_camera(object(r#"{ "width": { "min": 100000 } }"#))
        .await
        .unwrap_err();
    assert!(message(error).contains("Connect it or choose another"));
}
