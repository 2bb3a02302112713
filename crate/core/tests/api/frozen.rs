//! Files of format version 1, with the results that they must keep giving.
//!
//! If `tests/version1` is missing, the test writes it and fails. Once the version is released, that
//! is never the remedy: a change that breaks these files needs a new version.

use std::fs;
use std::path::Path;

use kinelet::{
    Codebook, DescriptorSample, Example, Form, Lesson, Model, Options, Pair, Settings, Take,
};
use serde_json::{Value, json};

use crate::film::{Film, MODEL, outline};

/// A chequered square that swings sideways or up and down, in whole numbers so that it never changes.
fn swinging(is_upright: bool, period: usize) -> Film {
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
    Film {
        width,
        height,
        fps: 15.0,
        frames: frames.collect(),
    }
}

fn results(folder: &Path) -> Value {
    let text = |name| fs::read_to_string(folder.join(name)).unwrap();
    let model = Model::from_bytes(&fs::read(folder.join("model.kinelet")).unwrap()).unwrap();
    let models = [
        model.with_view("front").unwrap(),
        model.with_view("side").unwrap(),
        Model::from_link(&text("link-on-model.txt"), &model).unwrap(),
        // Links that people hold stand on the default model's dictionary.
        Model::from_link(&text("link-on-default.txt"), &MODEL).unwrap(),
    ];
    let results = models.iter().flat_map(|model| {
        [false, true].map(|is_upright| {
            let film = swinging(is_upright, 15);
            let prediction = model.predict(&film.codes_of(model.codebook()));
            let scores = prediction.scores.iter().map(|score| format!("{score:.2e}"));
            json!({
                "actions": model.actions(),
                "scores": Vec::from_iter(scores).join(" "),
                "events": outline(&film.events_of(model, &Options::default())),
            })
        })
    });
    results.collect()
}

#[test]
fn files_of_version_1_keep_their_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version1");
    if !folder.exists() {
        freeze(&folder);
        panic!("wrote {}; read and commit it", folder.display());
    }
    let expected: Value =
        serde_json::from_slice(&fs::read(folder.join("results.json")).unwrap()).unwrap();
    assert_eq!(results(&folder), expected);
}

fn freeze(folder: &Path) {
    const LABELS: [&str; 2] = ["sway", "bounce"];
    let mut settings = Settings::default();
    for coding in [
        &mut settings.cuboid,
        &mut settings.track,
        &mut settings.shape,
    ] {
        (coding.projection, coding.clusters, coding.atoms) = (8, 2, 8);
    }
    let films = Vec::from_iter((0..8).map(|clip| swinging(clip % 2 == 1, 12 + clip / 2 * 2)));
    let mut sample = DescriptorSample::new(&settings, 0);
    films
        .iter()
        .for_each(|film| sample.add(&film.features(&settings.features)));
    let codebook = Codebook::learn(&sample).unwrap();
    let codes = Vec::from_iter(films.iter().map(|film| film.codes_of(&codebook)));
    let examples = (0..8).map(|clip| Example {
        group: clip / 2,
        ..Example::new(LABELS[clip % 2], &codes[clip])
    });
    let examples = Vec::from_iter(examples);
    let model = Model::fit(&codebook, &examples, 0).unwrap();
    let model = model.with_memories(&examples[..2], 0).unwrap();
    // The second camera lies on its side.
    let pairs = (0..8).map(|clip| Pair {
        label: Some(LABELS[clip % 2]),
        source: &codes[clip],
        target: &codes[clip ^ 1],
        variations: &[],
    });
    let model = model
        .adapt_untested(&Vec::from_iter(pairs), "front", "side", Form::default())
        .unwrap();

    let takes: Vec<Take> = films.iter().map(|film| film.take().unwrap()).collect();
    let link = |base: &Model, labels: [&str; 2], keep_actions| {
        let lessons = Vec::from_iter(takes.iter().map(|take| Lesson::new(take, base)));
        let labelled = Vec::from_iter(labels.into_iter().cycle().zip(&lessons));
        base.teach(&labelled, keep_actions)
            .unwrap()
            .to_link(base)
            .unwrap()
    };
    fs::create_dir(folder).unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    write("model.kinelet", &model.to_bytes());
    write(
        "link-on-model.txt",
        link(&model, ["no", "yes"], true).as_bytes(),
    );
    write(
        "link-on-default.txt",
        link(&MODEL, LABELS, false).as_bytes(),
    );
    write(
        "results.json",
        format!("{:#}\n", results(folder)).as_bytes(),
    );
}
