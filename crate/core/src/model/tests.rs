//! Files and links as a stranger might forge them, with a right checksum.

use super::*;
use crate::classifier::StoredClassifier;
use crate::coding::Quantised;
use crate::matrix::Matrix;

type Contents = (StoredCodebook, Parts);

const FILE: &[u8] = include_bytes!("../../../../models/default.kinelet");

fn refusal(bytes: &[u8]) -> String {
    Model::from_bytes(bytes)
        .err()
        .expect("it is refused")
        .to_string()
}

#[track_caller]
fn assert_refused(cause: &str, change: impl FnOnce(&mut Contents)) {
    let mut contents = ENVELOPE.open(FILE).unwrap();
    change(&mut contents);
    let message = refusal(&ENVELOPE.seal(&contents));
    assert!(message.contains(cause), "{message}");
}

fn classifier(contents: &mut Contents) -> &mut StoredClassifier {
    &mut contents.1.views[0].classifiers[0]
}

/// The same matrix with another step for its first row, which follows a count of under 128.
fn with_step(matrix: &Quantised, step: f32) -> Quantised {
    let mut bytes = postcard::to_extend(matrix, Vec::new()).unwrap();
    bytes[1..5].copy_from_slice(&step.to_le_bytes());
    postcard::from_bytes(&bytes).unwrap()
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
    let version = ENVELOPE.version + 1;
    let newer = Envelope {
        version,
        ..ENVELOPE
    }
    .seal(&"another layout");
    assert!(refusal(&newer).contains("update Kinelet"));
}

#[test]
fn weights_must_be_numbers() {
    const CAUSE: &str = "not numbers";
    for bad in [f32::NAN, f32::INFINITY, -3e38] {
        assert_refused(CAUSE, |model| classifier(model).biases[0] = bad);
        assert_refused(CAUSE, |model| classifier(model).calibration.slope = bad);
        assert_refused(CAUSE, |model| {
            let weights = &mut classifier(model).weights;
            *weights = with_step(weights, bad);
        });
        assert_refused(CAUSE, |model| model.0.channels[0].mean[0] = bad);
        assert_refused(CAUSE, |model| {
            let centroids = &mut model.0.channels[0].centroids;
            *centroids = with_step(centroids, bad);
        });
        assert_refused("out of range", |model| model.0.settings.window = bad);
    }
}

#[test]
fn shapes_must_fit() {
    const CAUSE: &str = "wrong size";
    assert_refused(CAUSE, |model| _ = classifier(model).biases.pop());
    assert_refused(CAUSE, |model| _ = classifier(model).labels.pop());
    assert_refused(CAUSE, |model| _ = model.0.channels.pop());
    assert_refused(CAUSE, |model| model.0.settings.cuboid.atoms += 1);
    assert_refused(CAUSE, |model| {
        let width = model.0.settings.atoms();
        let classifier = classifier(model);
        classifier.labels = vec!["again".into(); 3];
        classifier.biases = vec![0.0; 3];
        classifier.weights = Quantised::new(&Matrix::zeros(3, width), 7);
    });
}

#[test]
fn names_are_one_short_line() {
    for bad in ["", "a\nb", "\u{1b}[2J", &"x".repeat(Model::MAX_LABEL + 1)] {
        assert_refused("bad label", |model| {
            classifier(model).labels[0] = bad.into()
        });
        assert_refused("bad name", |model| model.1.views[0].name = bad.into());
    }
    assert_refused("that of another", |model| {
        model.1.views.extend_from_within(..1)
    });
}

#[test]
fn counts_are_limited() {
    let labels = Vec::from_iter((0..=Model::MAX_ACTIONS).map(|number| number.to_string()));
    assert_refused("too many actions", |model| {
        classifier(model).labels = labels
    });
    assert_refused("too many views", |model| {
        let views = &mut model.1.views;
        views.resize(Model::MAX_VIEWS + 1, views[0].clone());
    });
    assert_refused("out of range", |model| {
        model.0.settings.cuboid.atoms = u16::MAX
    });
    assert!(refusal(&vec![0; Model::MAX_BYTES + 1]).contains("64 MiB"));
}

#[test]
fn millions_of_empty_parts_are_refused_in_little_memory() {
    let (codebook, _): Contents = ENVELOPE.open(FILE).unwrap();
    // No terms, one view with no transfer, one classifier, and its empty labels.
    let parts = ("", 1_u8, "view", None::<()>, 1_u8, vec![0_u8; 8 << 20]);
    let file = ENVELOPE.seal(&(codebook, parts));
    let used = allocation_counter::measure(|| assert!(refusal(&file).contains("too many parts")));
    assert!(used.bytes_max < 16 << 20, "{used:?}");
}
