//! One action gives one `Action` and one `ActionEnd`, which say when and how often.

use kinelet::{Event, NONE, Options, learn};

use crate::clip::{Clip, MODEL, WAVE, only_action, outline, play, recognizer, script};

#[test]
fn each_action_begins_once_and_ends_once_by_itself() {
    let actions = MODEL.actions().iter();
    let heard = actions.clone().map(|action| {
        let mut recognizer = recognizer();
        for (frame, time) in Clip::of(&[action]).held().timed() {
            recognizer.push(&frame, time).unwrap();
        }
        outline(&Vec::from_iter(recognizer.events()))
    });
    let expected = actions.map(|action| format!("+{action} -{action}"));
    assert_eq!(Vec::from_iter(heard), Vec::from_iter(expected));
}

#[test]
fn the_end_gives_the_span() {
    for action in ["wave", "jumping-jack"] {
        let scene = script(&[action]).scene().unwrap();
        let (start, end, _) = only_action(&Clip::shoot(&scene).events());
        // The drawn span leaves out raising and lowering the arms.
        let (from, to) = scene.acts()[0].span;
        let (from, to) = (f64::from(from), f64::from(to));
        assert!(
            (start - from).abs() < 0.8,
            "{action}: from {start}, not {from}"
        );
        assert!((end - to).abs() < 1.0, "{action}: to {end}, not {to}");
    }
}

#[track_caller]
fn assert_counted(action: &str) {
    let scene = script(&[action]).scene().unwrap();
    let (done, count) = (
        scene.acts()[0].beats.len(),
        only_action(&Clip::shoot(&scene).events()).2,
    );
    assert!(
        done.abs_diff(count as usize) <= 1,
        "{action}: counted {count} of {done}"
    );
}

#[test]
fn the_end_gives_the_repetitions() {
    ["jumping-jack", "punch", "squat"]
        .into_iter()
        .for_each(assert_counted);
}

#[test]
fn a_few_small_waves_are_counted_beside_the_raised_arm() {
    assert_counted("wave");
}

#[test]
fn a_swipe_seen_in_a_mirror_is_its_opposite() {
    let clip = Clip::of(&["swipe-left"]).mirrored();
    assert_eq!(outline(&clip.events()), "+swipe-right -swipe-right");
}

#[test]
fn actions_in_turn_are_told_apart() {
    let events = Clip::of(&["wave", "wave", "jumping-jack"]).events();
    assert_eq!(
        outline(&events),
        "+wave -wave +wave -wave +jumping-jack -jumping-jack"
    );
}

#[test]
fn scores_sum_to_one_and_the_current_action_follows_the_events() {
    let (mut recognizer, mut open) = (recognizer(), None);
    for (frame, time) in WAVE.held().timed() {
        recognizer.push(&frame, time).unwrap();
        for event in recognizer.events() {
            open = (!matches!(event, Event::ActionEnd { .. })).then(|| event.label().to_owned());
        }
        assert_eq!(recognizer.current(), open.as_deref());
        assert_eq!(recognizer.scores().len(), MODEL.actions().len() + 1);
        assert!((recognizer.scores().iter().sum::<f32>() - 1.0).abs() < 1e-4);
    }
    assert_eq!(recognizer.scores().last(), Some(&1.0));
}

#[test]
fn flush_ends_an_open_action_and_leaves_nothing_behind() {
    let mut recognizer = recognizer();
    let cut = play(
        &mut recognizer,
        WAVE.timed().take(WAVE.frames.len() * 2 / 3),
    );
    assert_eq!(outline(&cut), "+wave -wave");
    assert_eq!(play(&mut recognizer, std::iter::empty()), []);
    assert_eq!(play(&mut recognizer, WAVE.timed()), WAVE.events());
}

#[test]
fn a_clip_gives_what_its_stream_gives() {
    let clip = WAVE.held();
    let replayed = learn::replay(&MODEL, &clip.codes(), &Options::default()).unwrap();
    assert_eq!(replayed, clip.events());
    assert_eq!(learn::predict(&MODEL, &clip.codes()).label, "wave");
    let still = WAVE.redrawn(|_, x, y| WAVE.pixel(0, x, y));
    assert_eq!(learn::predict(&MODEL, &still.codes()).label, NONE);
}
