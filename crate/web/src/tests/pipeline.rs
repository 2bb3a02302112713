use js_sys::Reflect;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{message, object, video_frame, with_chroma};
use crate::{Picture, Pipeline};

const MODEL: &[u8] = include_bytes!("../../../../models/default.kinelet");
const WIDTH: usize = 160;
const HEIGHT: usize = 120;

/// A bright square that shakes from side to side in the top left quarter.
fn shaking_square(index: usize) -> Vec<u8> {
    let left = 20 + 3 * (index % 12).abs_diff(6);
    let lit =
        |at: usize| (left..left + 16).contains(&(at % WIDTH)) && (20..36).contains(&(at / WIDTH));
    (0..WIDTH * HEIGHT)
        .map(|at| if lit(at) { 220 } else { 90 })
        .collect()
}

#[wasm_bindgen_test]
async fn points_lie_where_the_movement_is_shown() {
    for (orientation, right, below) in [
        ("", false, false),
        (r#", "rotation": 90"#, true, false),
        (r#", "rotation": 180"#, true, true),
        (r#", "rotation": 270"#, false, true),
        (r#", "rotation": 270, "flip": true"#, true, true),
    ] {
        let mut pipeline = Pipeline::new(MODEL, None, &object("{}")).unwrap();
        let mut picture = Picture::new();
        let mut points = Vec::new();
        let mut turned = false;
        for index in 0..45 {
            let pixels = with_chroma(&shaking_square(index));
            let frame = video_frame("I420", (WIDTH, HEIGHT), &pixels, orientation);
            turned = Reflect::has(&frame, &"rotation".into()).unwrap();
            picture.capture_video_frame(&frame).await.unwrap();
            frame.close();
            pipeline
                .push(&picture, index as f64 * 1000.0 / 30.0)
                .unwrap();
            points.extend(pipeline.points());
        }
        // A browser that lacks rotation ignores the option, and shows the frame unturned.
        let expected = (turned && right, turned && below);
        assert!(!points.is_empty());
        for point in points.chunks(3) {
            assert_eq!((point[0] > 0.5, point[1] > 0.5), expected, "{orientation}");
        }
    }
}

#[wasm_bindgen_test]
fn labels_end_with_none() {
    let labels = Pipeline::new(MODEL, None, &object("{}")).unwrap().labels();
    assert!(labels.iter().any(|label| label == "wave"));
    assert_eq!(labels.last().unwrap(), "none");
}

#[wasm_bindgen_test]
fn an_option_of_the_wrong_type_is_refused() {
    let error = Pipeline::new(MODEL, None, &object(r#"{ "allow": "wave" }"#))
        .err()
        .unwrap();
    assert!(message(error).contains("allow as an array"));
}
