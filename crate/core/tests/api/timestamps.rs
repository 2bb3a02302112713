//! Timestamps that repeat, jitter, jump or run backwards.

use kinelet::{Event, Frame, PixelFormat};

use crate::clip::{WAVE, assert_refused, only_action, outline, play, recognizer};

fn retimed(stamp: impl Fn(usize, f64) -> f64) -> Vec<Event> {
    let frames = WAVE.timed().enumerate();
    let frames = frames.map(|(index, (frame, time))| (frame, stamp(index, time)));
    play(&mut recognizer(), frames)
}

#[test]
fn the_clock_may_begin_anywhere() {
    let (start, end, count) = only_action(&WAVE.events());
    for origin in [-500.0, 1.8e9] {
        let found = only_action(&retimed(|_, time| origin + time));
        assert!((found.0 - origin - start).abs() < 0.1 && (found.1 - origin - end).abs() < 0.1);
        assert_eq!(found.2, count);
    }
}

#[test]
fn a_repeated_time_is_skipped() {
    let black = vec![0; WAVE.width * WAVE.height];
    let black = Frame::new(&black, WAVE.width, WAVE.height, PixelFormat::Grey).unwrap();
    let frames = WAVE
        .timed()
        .flat_map(|(frame, time)| [(frame, time), (black, time)]);
    assert_eq!(play(&mut recognizer(), frames), WAVE.events());
    assert_eq!(retimed(|_, _| 7.0), []);
}

#[test]
fn jitter_coarse_clocks_and_dropped_frames_keep_the_action() {
    let jittered = retimed(|index, time| time + 0.005 * (index * index % 5) as f64);
    let coarse = retimed(|_, time| (time * 10.0).floor() / 10.0);
    let kept = WAVE.timed().filter(|(_, time)| time % 1.0 < 0.85);
    for events in [jittered, coarse, play(&mut recognizer(), kept)] {
        assert_eq!(outline(&events), "+wave -wave");
    }
}

#[test]
fn a_jump_either_way_ends_the_action_and_begins_a_new_video() {
    let cut = WAVE.frames.len() * 2 / 3;
    for jump in [0.0, -1e6, 3600.0, 1e9] {
        let again = WAVE.timed().map(|(frame, time)| (frame, time + jump));
        let events = play(&mut recognizer(), WAVE.timed().take(cut).chain(again));
        assert_eq!(outline(&events), "+wave -wave +wave -wave", "{jump}");
        let second = events
            .iter()
            .rposition(|event| matches!(event, Event::Action { .. }));
        let (first, second) = events.split_at(second.unwrap());
        assert!(only_action(first).1 <= cut as f64 / WAVE.fps);
        assert!((only_action(second).0 - jump - only_action(&WAVE.events()).0).abs() < 0.1);
    }
    assert_eq!(retimed(|_, time| -time), []);
}

#[test]
fn a_time_that_is_no_number_is_refused_and_changes_nothing() {
    let mut recognizer = recognizer();
    for (frame, time) in WAVE.timed() {
        for bad in [f64::NAN, f64::INFINITY, -1e300] {
            assert_refused(recognizer.push(&frame, bad), "timestamp");
        }
        recognizer.push(&frame, time).unwrap();
    }
    assert_eq!(play(&mut recognizer, std::iter::empty()), WAVE.events());
}
