//! Several cameras give one account, though some are late, gone or wrong.

use std::sync::LazyLock;

use kinelet::{Event, Fusion, Options, Reading, Recognizer};
use kinelet_puppet::Script;

use crate::clip::{Clip, MODEL, WAVE, assert_refused, only_action, outline, recognizer, script};

/// One wave, as three cameras see it.
static CAMERAS: LazyLock<[Vec<Reading>; 3]> = LazyLock::new(|| {
    let wide = Script {
        width: 214,
        fps: 25,
        ..script(&["wave"])
    }
    .scene()
    .unwrap();
    [WAVE.clone(), WAVE.mirrored(), Clip::shoot(&wide)].map(|clip| readings(&clip))
});

fn readings(clip: &Clip) -> Vec<Reading> {
    readings_of(recognizer(), clip)
}

fn readings_of(mut recognizer: Recognizer, clip: &Clip) -> Vec<Reading> {
    let mut readings = Vec::new();
    for (frame, time) in clip.held().timed() {
        recognizer.push(&frame, time).unwrap();
        readings.extend(recognizer.reading());
    }
    readings.dedup();
    readings
}

fn fusion() -> Fusion {
    Fusion::new(MODEL.actions(), &Options::default()).unwrap()
}

/// `arrival` gives the time at which a camera's reading arrives, if it does. Nothing is flushed.
fn fuse(cameras: &[Vec<Reading>], arrival: impl Fn(usize, f64) -> Option<f64>) -> Vec<Event> {
    let mut arrivals = Vec::new();
    for (camera, readings) in cameras.iter().enumerate() {
        let arrives = |reading: &Reading| arrival(camera, reading.at);
        arrivals.extend(
            readings
                .iter()
                .filter_map(|one| Some((arrives(one)?, camera, one))),
        );
    }
    arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut fusion = fusion();
    for (_, camera, reading) in arrivals {
        fusion.push(&camera.to_string(), reading).unwrap();
    }
    fusion.events().collect()
}

#[track_caller]
fn assert_one_wave(events: &[Event]) {
    assert_eq!(outline(events), "+wave -wave");
    let (found, alone) = (only_action(events), only_action(&WAVE.held().events()));
    assert!((found.0 - alone.0).abs() < 0.4, "{found:?} for {alone:?}");
}

#[test]
fn cameras_that_agree_give_one_action() {
    let events = fuse(&*CAMERAS, |_, at| Some(at));
    assert_one_wave(&events);
    assert_eq!(Some(only_action(&events).2), counts()[0]);
}

fn counts() -> [Option<u32>; 3] {
    CAMERAS
        .each_ref()
        .map(|readings| readings.iter().map(|one| one.count).max())
}

#[test]
#[should_panic = "left: [Some(3), Some(4), Some(3)]"]
fn known_failure_a_mirrored_wave_is_counted_once_more() {
    assert_eq!(counts(), [Some(3); 3]);
}

#[test]
fn cameras_that_see_the_same_give_its_events() {
    let clip = Clip::of(&["jumping-jack", "squat", "swipe-left", "swipe-left"]);
    let summary = |events: Vec<Event>| {
        let in_ticks = |event: Event| event.map_times(|time| (time * 15.0).round());
        let events = events.into_iter().map(in_ticks).map(|event| {
            let mut fields = serde_json::to_value(event).unwrap();
            fields["score"].take();
            fields
        });
        Vec::from_iter(events)
    };
    let fused = fuse(&[readings(&clip), readings(&clip)], |_, at| Some(at));
    assert_eq!(summary(fused), summary(clip.held().events()));
}

#[test]
fn repetitions_are_not_counted_again_if_the_fused_action_breaks_and_a_camera_goes_on() {
    let mut fusion = fusion();
    for tick in 0..90 {
        let mut scores = vec![0.0; MODEL.actions().len() + 1];
        scores[if (30..60).contains(&tick) {
            MODEL.actions().len()
        } else {
            0
        }] = 1.0;
        let reading = Reading {
            at: f64::from(tick) / 15.0,
            scores,
            moving: true,
            action: Some(0),
            count: tick / 10,
            pause: Some(0.5),
            ..Reading::default()
        };
        fusion.push("a", &reading).unwrap();
    }
    fusion.flush();
    let counts = fusion.events().filter_map(|event| match event {
        Event::ActionEnd { count, .. } => Some(count),
        _ => None,
    });
    assert_eq!(Vec::from_iter(counts), [3, 5]);
}

#[test]
fn a_camera_may_be_late() {
    let late = |delay: f64| {
        fuse(&*CAMERAS, |camera, at| {
            Some(at + delay * f64::from(camera == 2))
        })
    };
    for delay in [0.2, 0.5, 1.2, 3.0] {
        assert_one_wave(&late(delay));
    }
}

#[test]
fn cameras_may_go_or_come_at_any_time() {
    for moment in (0..16).map(|step| f64::from(step) / 2.0) {
        assert_one_wave(&fuse(&*CAMERAS, |camera, at| {
            (camera == 0 || at < moment).then_some(at)
        }));
        assert_one_wave(&fuse(&*CAMERAS, |camera, at| {
            (camera == 0 || at > moment).then_some(at)
        }));
    }
}

#[test]
fn a_blocked_camera_or_a_wrong_clock_does_no_harm() {
    let blocked = readings(&WAVE.redrawn(|_, _, _| 9));
    assert_one_wave(&fuse(
        &[CAMERAS[0].clone(), blocked.clone(), blocked],
        |_, at| Some(at),
    ));

    let mut cameras = CAMERAS.clone();
    cameras[2]
        .iter_mut()
        .for_each(|reading| reading.at += 3600.0);
    assert_one_wave(&fuse(&cameras, |_, at| Some(at % 3600.0 + at * 1e-6)));
}

#[test]
fn any_gap_between_two_clocks_gives_one_action() {
    for gap in [-60.0, -1.6, 0.9, 1.4, 1.6, 3.0, 3600.0] {
        let mut fusion = fusion();
        for reading in &CAMERAS[0] {
            let at = reading.at + gap;
            fusion.push("a", reading).unwrap();
            fusion
                .push(
                    "b",
                    &Reading {
                        at,
                        ..reading.clone()
                    },
                )
                .unwrap();
        }
        fusion.flush();
        assert_eq!(
            outline(&Vec::from_iter(fusion.events())),
            "+wave -wave",
            "{gap}"
        );
    }
}

#[test]
fn one_cameras_allow_vetoes_no_other() {
    let allow = Some(vec!["squat".into(), "bend".into()]);
    let narrow = Recognizer::new(
        &MODEL,
        &Options {
            allow,
            ..Options::default()
        },
    )
    .unwrap();
    let cameras = [CAMERAS[0].clone(), readings_of(narrow, &WAVE)];
    assert_one_wave(&fuse(&cameras, |_, at| Some(at)));
}

#[test]
fn fusion_takes_its_window_from_the_readings() {
    let start_with = |window| {
        let mut fusion = fusion();
        for tick in 0..200 {
            let mut scores = vec![0.0; MODEL.actions().len() + 1];
            scores[if tick < 150 { MODEL.actions().len() } else { 0 }] = 1.0;
            let at = f64::from(tick) / 15.0;
            let reading = Reading {
                at,
                scores,
                moving: true,
                window,
                ..Reading::default()
            };
            fusion.push("a", &reading).unwrap();
        }
        fusion.flush();
        only_action(&Vec::from_iter(fusion.events())).0
    };
    assert!(start_with(Some(6.0)) < start_with(None) - 1.0);
}

#[test]
fn the_last_camera_to_leave_ends_the_action() {
    let mut fusion = fusion();
    for reading in &CAMERAS[0][..CAMERAS[0].len() * 3 / 5] {
        fusion.push("a", reading).unwrap();
        fusion.push("b", reading).unwrap();
    }
    fusion.leave("a");
    assert_eq!(fusion.current(), Some("wave"));
    fusion.leave("b");
    assert_one_wave(&Vec::from_iter(fusion.events()));
}

#[test]
fn scores_are_joined_by_their_geometric_mean() {
    let joined = Fusion::combine(&[&[0.9, 0.1], &[0.5, 0.5]]);
    assert!((joined[0] - 0.75).abs() < 1e-5 && (joined[1] - 0.25).abs() < 1e-5);
}

#[test]
fn a_bad_reading_is_refused_with_its_camera() {
    let refused = |cause: &str, change: fn(&mut Reading)| {
        let mut reading = CAMERAS[0][0].clone();
        change(&mut reading);
        assert_refused(
            fusion().push("door", &reading),
            &format!("\"door\" has {cause}"),
        );
    };
    refused("another number of scores", |reading| {
        reading.scores.push(0.0)
    });
    refused("a score", |reading| reading.scores[0] = f32::NAN);
    refused("a pause", |reading| reading.pause = Some(f32::NAN));
    refused("a count", |reading| reading.count = u32::MAX);
    refused("a count", |reading| reading.progress = f32::NAN);
    refused("a time", |reading| reading.at = f64::INFINITY);
}

#[test]
fn a_camera_that_falls_a_little_behind_is_waited_for() {
    let behind = |camera, at: f64| Some(at + 0.2 * f64::from(camera == 2 && at > 1.0));
    assert_eq!(fuse(&*CAMERAS, behind), fuse(&*CAMERAS, |_, at| Some(at)));
}
