//! Files of format version 1, with the results that they must keep giving.
//!
//! They are never written again: a change that breaks them needs a new version or revision.

use std::fs;
use std::path::Path;

use kinelet::{Link, Model, Options, learn};
use serde_json::{Value, json};

use crate::clip::{Clip, outline};

/// A chequered square that swings sideways or up and down, in whole numbers so that it never changes.
fn swinging(is_upright: bool, period: usize) -> Clip {
    let (width, height) = (96, 72);
    let frames = (0..45).map(|frame| {
        let swing = (48 * (frame % period) / period).abs_diff(24);
        let (left, top) = if is_upright {
            (34, 10 + swing)
        } else {
            (22 + swing, 22)
        };
        let pixel = |at: usize| {
            let (x, y) = (
                (at % width).wrapping_sub(left),
                (at / width).wrapping_sub(top),
            );
            if x.max(y) < 28 {
                [130, 220][(x / 7 + y / 7) % 2]
            } else {
                60
            }
        };
        (0..width * height).map(pixel).collect()
    });
    Clip {
        width,
        height,
        fps: 15.0,
        frames: frames.collect(),
    }
}

fn results(folder: &Path) -> Value {
    let link = |name| {
        fs::read_to_string(folder.join(name))
            .unwrap()
            .parse::<Link>()
            .unwrap()
    };
    let base =
        Model::from_bytes(include_bytes!("../../../../models/bases/version-1.kinelet")).unwrap();
    let model = Model::from_bytes(&fs::read(folder.join("model.kinelet")).unwrap()).unwrap();
    let models = [
        model.with_view("front").unwrap(),
        model.with_view("side").unwrap(),
        link("link-on-model.txt").open(&model).unwrap(),
        link("link-on-default.txt").open(&base).unwrap(),
    ];
    let results = models.iter().flat_map(|model| {
        [false, true].map(|is_upright| {
            let clip = swinging(is_upright, 15);
            let prediction = learn::predict(model, &clip.codes_of(model.codebook()));
            let scores = prediction.scores.iter().map(|score| format!("{score:.2e}"));
            json!({
                "actions": model.actions(),
                "scores": Vec::from_iter(scores).join(" "),
                "events": outline(&clip.events_of(model, &Options::default())),
            })
        })
    });
    results.collect()
}

#[test]
fn files_of_version_1_keep_their_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version1");
    let expected: Value =
        serde_json::from_slice(&fs::read(folder.join("results.json")).unwrap()).unwrap();
    assert_eq!(results(&folder), expected);
}
