//! Carrying the default model to a camera that hangs upside down, and what is refused.

use std::sync::LazyLock;

use kinelet::learn::{self, Codes, Form, Pair};
use kinelet::{Model, Options};
use kinelet_puppet::Script;

use crate::clip::{Clip, MODEL, WAVE, assert_refused, outline, script};

const ACTIONS: [&str; 3] = ["bend", "jumping-jack", "wave"];

fn clip(action: &str, seed: u64) -> Clip {
    Clip::shoot(
        &Script {
            seed,
            ..script(&[action])
        }
        .scene()
        .unwrap(),
    )
}

fn upside_down(clip: &Clip) -> Clip {
    clip.redrawn(|frame, x, y| clip.pixel(frame, clip.width - 1 - x, clip.height - 1 - y))
}

static SEEN: LazyLock<Vec<(&str, Codes, Codes)>> = LazyLock::new(|| {
    let events = (0..3).flat_map(|seed| ACTIONS.map(|action| (action, clip(action, seed))));
    (events.map(|(action, clip)| (action, clip.codes(), upside_down(&clip).codes()))).collect()
});

fn pairs() -> Vec<Pair<'static>> {
    let pairs = SEEN.iter().map(|(label, source, target)| Pair {
        label: Some(label),
        source,
        target,
        variations: &[],
    });
    pairs.collect()
}

#[test]
fn unlabelled_pairs_add_a_view_and_keep_the_old_one() {
    let unlabelled = pairs().into_iter().map(|pair| Pair {
        label: None,
        ..pair
    });
    let adapted = learn::adapt(
        &MODEL,
        &Vec::from_iter(unlabelled),
        "desk",
        "roof",
        Form::default(),
    )
    .unwrap();
    assert!(adapted.before < adapted.after && !adapted.fell_back);
    let model = Model::from_bytes(&adapted.model.to_bytes()).unwrap();
    assert!(model.views().eq(["roof", "desk"]));
    for action in ACTIONS {
        let events = upside_down(&clip(action, 9)).events_of(&model, &Options::default());
        assert_eq!(outline(&events), format!("+{action} -{action}"));
    }
    let view = Some("desk".into());
    assert_eq!(
        WAVE.events_of(
            &model,
            &Options {
                view,
                ..Options::default()
            }
        ),
        WAVE.events()
    );
    assert_refused(
        learn::adapt(&model, &pairs(), "door", "hall", Form::default()),
        "no view \"door\"; it has roof, desk",
    );
}

#[test]
fn what_cannot_be_adapted_is_refused_with_the_cause() {
    let adapt = |pairs: &[Pair], to| learn::adapt(&MODEL, pairs, "desk", to, Form::default());
    assert_refused(adapt(&[], "roof"), "too few pairs: 0");
    assert_refused(adapt(&pairs()[..3], "roof"), "too few pairs: 3");
    assert_refused(adapt(&pairs(), "desk"), "both views are called \"desk\"");
    assert_refused(adapt(&pairs(), ""), "a view's name");

    let blocked = WAVE.redrawn(|_, _, _| 9).codes();
    let unseen = pairs().into_iter().map(|pair| Pair {
        target: &blocked,
        ..pair
    });
    assert_refused(
        adapt(&Vec::from_iter(unseen), "roof"),
        "moves in both cameras",
    );
    let mut misnamed = pairs();
    misnamed[2].label = Some("moonwalk");
    assert_refused(adapt(&misnamed, "roof"), "labelled \"moonwalk\"");

    let paper = |lambda| Form::Paper {
        lambda,
        rho: 5.0,
        sources: &[],
    };
    assert_refused(
        learn::adapt(&MODEL, &pairs(), "desk", "roof", paper(f32::NAN)),
        "lambda",
    );
    assert_refused(
        learn::adapt(&MODEL, &pairs(), "desk", "roof", paper(0.4)),
        "cannot learn",
    );
}

#[test]
fn recordings_of_different_scenes_cannot_be_lined_up() {
    let [source, target] = [["wave", "bend", "squat"], ["talk", "kick", "stretch"]]
        .map(|actions| Clip::of(&actions).codes());
    assert_refused(
        learn::align(&MODEL, &source, &target, "desk"),
        "cannot be lined up",
    );
}

#[test]
fn an_action_without_pairs_still_fires() {
    let clips = Vec::from_iter((0..6).map(|seed| {
        (
            ACTIONS[seed % 2],
            clip(ACTIONS[seed % 2], seed as u64).codes(),
        )
    }));
    let pairs = clips.iter().map(|(label, codes)| Pair {
        label: Some(label),
        source: codes,
        target: codes,
        variations: &[],
    });
    let adapted = learn::adapt(
        &MODEL,
        &Vec::from_iter(pairs),
        "desk",
        "shelf",
        Form::default(),
    )
    .unwrap();
    let events = WAVE.events_of(&adapted.model, &Options::default());
    assert_eq!(crate::clip::outline(&events), "+wave -wave");
    let wave = |model: &Model| learn::predict(model, &WAVE.codes()).scores.pop().unwrap();
    assert!((wave(&adapted.model) - wave(&MODEL)).abs() < 0.01);
}
