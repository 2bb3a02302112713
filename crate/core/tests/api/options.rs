//! Sensitivity, the allow list and the region of interest.

use kinelet::{Event, Options, Recognizer, Region};

use crate::clip::{Clip, MODEL, WAVE, assert_refused, outline, play, recognizer};

const LEFT: Region = Region {
    width: 0.5,
    ..Region::WHOLE
};
const RIGHT: Region = Region { x: 0.5, ..LEFT };

fn sensitive(sensitivity: f32) -> Options {
    Options {
        sensitivity,
        ..Options::default()
    }
}

fn allowing(action: &str) -> Options {
    let allow = Some(vec![action.into()]);
    Options {
        allow,
        ..Options::default()
    }
}

fn looking_at(region: Region) -> Options {
    let region = Some(region);
    Options {
        region,
        ..Options::default()
    }
}

#[test]
fn higher_sensitivity_fires_sooner() {
    let [low, usual, high] = [0.0, 0.5, 1.0].map(|sensitivity| {
        match WAVE.events_of(&MODEL, &sensitive(sensitivity)).first() {
            Some(Event::Action { at, .. }) => *at,
            _ => f64::INFINITY,
        }
    });
    assert!(
        high <= usual && usual <= low && high < low,
        "{high}, {usual}, {low}"
    );
    let still = Clip::of(&["still"]);
    assert_eq!(still.events_of(&MODEL, &sensitive(1.0)), []);
}

#[test]
fn only_allowed_actions_fire() {
    let clip = Clip::of(&["wave", "jumping-jack"]);
    let heard = |action| outline(&clip.events_of(&MODEL, &allowing(action)));
    assert_eq!(heard("wave"), "+wave -wave");
    assert_eq!(heard("jumping-jack"), "+jumping-jack -jumping-jack");
    assert_eq!(heard("walk"), "");
}

#[test]
fn the_only_action_allowed_gets_the_benefit_of_the_doubt() {
    let score = |allow: &[&str]| {
        let allow = Some(Vec::from_iter(allow.iter().map(|&action| action.into())));
        let options = Options {
            allow,
            ..Options::default()
        };
        let mut recognizer = Recognizer::new(&MODEL, &options).unwrap();
        let scores = WAVE.timed().map(|(frame, time)| {
            recognizer.push(&frame, time).unwrap();
            assert!((recognizer.scores().iter().sum::<f32>() - 1.0).abs() < 1e-4);
            recognizer.scores()[MODEL.actions().len() - 1]
        });
        scores.sum::<f32>()
    };
    assert!(score(&["wave"]) > score(&["wave", "walk"]) + 0.5);
}

#[test]
fn a_region_sees_what_is_in_it_and_places_its_points_in_the_frame() {
    let (left, right) = (WAVE.held(), Clip::of(&["jumping-jack"]));
    let both = left.beside(&right);
    assert_eq!(both.events_of(&MODEL, &looking_at(LEFT)), left.events());

    let mut recognizer = Recognizer::new(&MODEL, &looking_at(RIGHT)).unwrap();
    let mut points = Vec::new();
    for (frame, time) in both.timed() {
        recognizer.push(&frame, time).unwrap();
        points.extend_from_slice(recognizer.points());
    }
    let events = Vec::from_iter(recognizer.events());
    assert_eq!(outline(&events), "+jumping-jack -jumping-jack");
    assert!(!points.is_empty() && points.iter().all(|point| (0.5..=1.0).contains(&point.x)));
}

#[test]
fn a_new_region_closes_an_open_action() {
    let mut recognizer = recognizer();
    for (frame, time) in WAVE.timed().take(WAVE.frames.len() * 2 / 3) {
        recognizer.push(&frame, time).unwrap();
    }
    recognizer.set_options(&sensitive(0.6)).unwrap();
    assert_eq!(recognizer.current(), Some("wave"));
    recognizer.set_options(&looking_at(LEFT)).unwrap();
    assert_eq!(outline(&Vec::from_iter(recognizer.events())), "+wave -wave");
}

#[test]
fn bad_options_are_refused_and_change_nothing() {
    let view = Some("roof".into());
    let cases = [
        (sensitive(1.1), "sensitivity must be from 0 to 1"),
        (sensitive(f32::NAN), "sensitivity"),
        (
            Options {
                people: 0,
                ..Options::default()
            },
            "people must be from 1 to 8",
        ),
        (allowing("moonwalk"), "no action \"moonwalk\""),
        (looking_at(Region { x: 0.6, ..LEFT }), "inside the frame"),
        (looking_at(Region { width: 0.0, ..LEFT }), "region"),
        (
            looking_at(Region {
                y: f32::NAN,
                ..LEFT
            }),
            "region",
        ),
        (
            Options {
                view,
                ..allowing("walk")
            },
            "no view \"roof\"",
        ),
    ];
    let mut recognizer = recognizer();
    for (options, cause) in cases {
        assert_refused(Recognizer::new(&MODEL, &options), cause);
        assert_refused(recognizer.set_options(&options), cause);
    }
    assert_eq!(play(&mut recognizer, WAVE.timed()), WAVE.events());
}
