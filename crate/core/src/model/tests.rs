//! Files as a stranger might forge them, with a right checksum.

use kinelet_format::{Envelope, read_model, v2, write_model};

use super::*;
use crate::label::{MAX_ACTIONS, MAX_LABEL};

const FILE: &[u8] = include_bytes!("../../../../models/default.kinelet");

fn refusal(bytes: &[u8]) -> String {
    Model::from_bytes(bytes)
        .err()
        .expect("it is refused")
        .to_string()
}

#[track_caller]
fn assert_refused(cause: &str, change: impl FnOnce(&mut v2::Model)) {
    let mut contents = read_model(FILE).unwrap();
    change(&mut contents);
    let message = refusal(&write_model(&contents));
    assert!(message.contains(cause), "{message}");
}

fn first_view() -> v2::View {
    read_model(FILE).unwrap().views.remove(0)
}

fn classifier(contents: &mut v2::Model) -> &mut v2::Classifier {
    &mut contents.views[0].classifiers[0]
}

#[test]
fn a_file_is_written_as_it_was_read() {
    assert!(Model::from_bytes(FILE).unwrap().to_bytes() == FILE);
}

#[test]
fn damage_is_told_from_a_foreign_file_and_a_newer_one() {
    for length in [8, 11, 15, 16, FILE.len() / 2, FILE.len() - 1] {
        assert!(refusal(&FILE[..length]).contains("cut short"));
    }
    for at in [8, 12, FILE.len() / 2, FILE.len() - 1] {
        let mut bytes = FILE.to_vec();
        bytes[at] ^= 4;
        assert!(refusal(&bytes).contains("checksum"));
    }
    for foreign in ["", "<!doctype html>", "KINELETT"] {
        assert!(refusal(foreign.as_bytes()).contains("not a Kinelet model"));
    }
    let version = MODEL.version + 1;
    let newer = Envelope { version, ..MODEL }.seal(b"another layout");
    assert!(refusal(&newer).contains("update Kinelet"));
    assert_refused("update Kinelet", |model| {
        model.codebook.settings.revision = 999
    });
    assert_refused("update Kinelet", |model| {
        model.codebook.settings.detector = 3
    });
}

#[test]
fn weights_must_be_numbers() {
    const CAUSE: &str = "not numbers";
    for bad in [f32::NAN, f32::INFINITY, -3e38] {
        assert_refused(CAUSE, |model| classifier(model).biases[0] = bad);
        assert_refused(CAUSE, |model| classifier(model).slope = bad);
        assert_refused(CAUSE, |model| classifier(model).weights.steps[0] = bad);
        assert_refused(CAUSE, |model| model.codebook.channels[0].mean[0] = bad);
        assert_refused(CAUSE, |model| {
            model.codebook.channels[0].centroids.steps[0] = bad
        });
        assert_refused(CAUSE, |model| model.codebook.layers[1].steps[0] = bad);
        assert_refused(CAUSE, |model| classifier(model).phase_biases[0] = bad);
        assert_refused("a note", |model| model.actions[0].pause = bad);
        assert_refused("out of range", |model| model.codebook.settings.window = bad);
    }
}

#[test]
fn shapes_must_fit() {
    const CAUSE: &str = "wrong size";
    assert_refused(CAUSE, |model| _ = classifier(model).biases.pop());
    assert_refused(CAUSE, |model| classifier(model).labels.push("more".into()));
    assert_refused(CAUSE, |model| _ = model.codebook.channels.pop());
    assert_refused(CAUSE, |model| _ = model.codebook.dilations.pop());
    assert_refused(CAUSE, |model| model.codebook.dilations[0] = u32::MAX);
    assert_refused(CAUSE, |model| _ = model.codebook.layers[0].nibbles.pop());
    assert_refused(CAUSE, |model| _ = model.codebook.layers[2].steps.pop());
    assert_refused(CAUSE, |model| _ = classifier(model).phases.steps.pop());
    assert_refused(CAUSE, |model| model.codebook.settings.cuboid.atoms += 1);
    assert_refused(CAUSE, |model| {
        model.actions.clear();
        let classifier = classifier(model);
        classifier.labels = vec!["again".into(); 10];
        classifier.biases = vec![0.0; 10];
        (classifier.phases, classifier.phase_biases) = Default::default();
        let width = classifier.weights.values.len() / classifier.weights.steps.len();
        classifier.weights = Quantised::new(&Matrix::zeros(10, width), 7).into();
    });
}

#[test]
fn names_are_one_short_line() {
    for bad in ["", "a\nb", "\u{1b}[2J", &"x".repeat(MAX_LABEL + 1)] {
        assert_refused("bad label", |model| {
            classifier(model).labels[0] = bad.into()
        });
        assert_refused("bad name", |model| model.views[0].name = bad.into());
    }
    assert_refused("a note", |model| model.actions[0].label = "unknown".into());
    assert_refused("a note", |model| {
        model.actions[0].instructions = "a\nb".into()
    });
    assert_refused("that of another", |model| model.views.push(first_view()));
}

#[test]
fn counts_are_limited() {
    let labels = Vec::from_iter((0..=MAX_ACTIONS).map(|number| number.to_string()));
    assert_refused("too many actions", |model| {
        classifier(model).labels = labels
    });
    assert_refused("too many views", |model| {
        let views = &mut model.views;
        views.resize_with(Model::MAX_VIEWS + 1, first_view);
    });
    assert_refused("out of range", |model| {
        model.codebook.settings.cuboid.atoms = u32::MAX
    });
    assert!(refusal(&vec![0; Model::MAX_BYTES + 1]).contains("64 MiB"));
}
