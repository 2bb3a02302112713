//! More than one person in the picture.

use kinelet::{Event, Options, PersonEvent, Recognizer};

use crate::clip::{Clip, MODEL, WAVE, only_action, outline, recognizer};

fn following(people: u32) -> Recognizer {
    let options = Options {
        people,
        ..Options::default()
    };
    Recognizer::new(&MODEL, &options).unwrap()
}

fn watch(recognizer: &mut Recognizer, clip: &Clip) -> Vec<PersonEvent> {
    for (frame, time) in clip.timed() {
        recognizer.push(&frame, time).unwrap();
    }
    recognizer.flush();
    recognizer.person_events().collect()
}

/// The events in one of `tiles` columns, which must all have one number.
#[track_caller]
fn in_tile(events: &[PersonEvent], tile: usize, tiles: usize) -> (u32, Vec<Event>) {
    let is_here = |event: &&PersonEvent| {
        let bounds = event.bounds.unwrap();
        ((bounds.x + bounds.width / 2.0) * tiles as f32) as usize == tile
    };
    let here = Vec::from_iter(events.iter().filter(is_here));
    assert!(
        !here.is_empty() && here.iter().all(|event| event.person == here[0].person),
        "{events:?}"
    );
    (
        here[0].person.unwrap(),
        here.iter().map(|each| each.event.clone()).collect(),
    )
}

#[test]
fn each_of_three_people_has_their_own_action_and_count() {
    let clips = ["wave", "jumping-jack", "squat"].map(|action| Clip::of(&[action]));
    let events = watch(
        &mut following(3),
        &clips[0].beside(&clips[1]).beside(&clips[2]),
    );
    let mut numbers = Vec::new();
    for (tile, clip) in clips.iter().enumerate() {
        let ((number, own), alone) = (in_tile(&events, tile, 3), clip.events());
        assert_eq!(outline(&own), outline(&alone));
        assert!(only_action(&own).2.abs_diff(only_action(&alone).2) <= 1);
        numbers.push(number);
    }
    numbers.sort_unstable();
    assert_eq!(numbers, [1, 2, 3]);
}

#[test]
fn people_keep_their_numbers_through_a_pause() {
    let jacks = Clip::of(&["jumping-jack"]);
    // After the pause, the other one begins first.
    let both = WAVE
        .then(20.0, &WAVE)
        .beside(&jacks.held().then(8.0, &jacks));
    let events = watch(&mut following(2), &both);
    assert_eq!(
        outline(&in_tile(&events, 0, 2).1),
        "+wave -wave +wave -wave"
    );
    assert_eq!(
        outline(&in_tile(&events, 1, 2).1)
            .matches("+jumping-jack")
            .count(),
        2
    );
}

#[test]
fn one_person_stays_one_when_several_are_expected() {
    for action in ["jumping-jack", "clap", "wave"] {
        let events = watch(&mut following(4), &Clip::of(&[action]));
        assert_eq!(
            outline(&in_tile(&events, 0, 1).1),
            format!("+{action} -{action}")
        );
    }
}

#[test]
fn by_default_the_main_person_alone_fires_and_has_no_number() {
    let events = watch(
        &mut recognizer(),
        &WAVE.beside(&Clip::of(&["jumping-jack"])),
    );
    assert!(
        events
            .iter()
            .all(|event| event.person.is_none() && event.bounds.is_none())
    );
    let events = Vec::from_iter(events.into_iter().map(|each| each.event));
    assert_eq!(outline(&events), "+jumping-jack -jumping-jack");
}

#[test]
fn ten_minutes_of_exercise_at_the_side_are_never_tuned_out() {
    let clip = Clip::of(&["jumping-jack"]).beside(&Clip::of(&["still"]));
    let busy = Vec::from_iter(clip.timed().skip(40).take(80).step_by(2));
    let mut recognizer = recognizer();
    let mut counts = Vec::new();
    for (index, (frame, _)) in busy.iter().cycle().enumerate().take(15 * 600) {
        recognizer.push(frame, index as f64 / 15.0).unwrap();
        if (index + 1) % (15 * 60) == 0 {
            counts.push(recognizer.count());
        }
    }
    assert!(
        counts[0] > 20 && counts[9].abs_diff(10 * counts[0]) <= 20,
        "{counts:?}"
    );
}

#[test]
fn a_take_shows_the_main_person_only() {
    let take = Clip::of(&["jumping-jack"]).beside(&WAVE).take().unwrap();
    let pictures = Vec::from_iter(take.pictures());
    let changes = |columns: std::ops::Range<usize>| {
        let places = (0..pictures[0].len()).filter(|at| columns.contains(&(at % take.width())));
        places
            .filter(|&at| {
                pictures
                    .iter()
                    .any(|picture| picture[at].abs_diff(pictures[0][at]) > 20)
            })
            .count()
    };
    assert!(changes(0..take.width() / 2) > 500);
    assert_eq!(changes(take.width() / 2..take.width()), 0);
}
