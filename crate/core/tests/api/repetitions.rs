//! One event for each gesture and for each repetition, which is never taken back.

use kinelet::{Event, Link, Model, Options, Recognizer};
use kinelet_puppet::{ACTIONS, Scene};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::clip::{Clip, MODEL, only_action, outline, play, script};
use crate::teaching::teach;

fn fitness() -> Model {
    let link: Link = kinelet_models::FITNESS.parse().unwrap();
    link.open(&MODEL).unwrap()
}

/// Without the rest before and after its action.
fn trimmed(action: &str) -> Clip {
    let scene = script(&[action]).scene().unwrap();
    let (mut clip, (from, to)) = (Clip::shoot(&scene), scene.acts()[0].extent);
    clip.frames.truncate((f64::from(to) * clip.fps) as usize);
    clip.frames.drain(..(f64::from(from) * clip.fps) as usize);
    clip
}

fn total(events: &[Event]) -> usize {
    let is_one = |event: &&Event| matches!(event, Event::Repetition { .. });
    events.iter().filter(is_one).count()
}

#[track_caller]
fn assert_fires_thrice(action: &str, gap: f64) {
    let model = match action {
        "kick" => teach(&[("kick", &Clip::of(&["kick"]))], false),
        _ => MODEL.clone(),
    };
    let clip = trimmed(action);
    let thrice = clip.then(gap, &clip).then(gap, &clip);
    let events = thrice.held().events_of(&model, &Options::default());
    let once = format!("+{action} -{action}");
    assert_eq!(outline(&events), [&once[..]; 3].join(" "), "{gap} s apart");
    assert_eq!(total(&events), 3);
}

#[test]
fn a_gesture_is_ready_again_at_once() {
    for gap in [0.0, 0.3, 1.0] {
        assert_fires_thrice("swipe-left", gap);
    }
}

#[test]
#[should_panic = r#"left: "+kick -kick""#]
fn known_failure_a_kick_taught_from_one_take_fires_once_for_three() {
    assert_fires_thrice("kick", 1.0);
}

#[test]
fn each_exercise_of_the_fitness_model_is_counted_exactly() {
    let fitness = fitness();
    assert_eq!(
        fitness.actions(),
        ["jumping-jack", "lunge", "push-up", "squat"]
    );
    assert!(fitness.terms().is_empty() && fitness.instructions().all(|line| !line.is_empty()));
    for action in fitness.actions() {
        let scene = script(&[action]).scene().unwrap();
        let events = Clip::shoot(&scene).events_of(&fitness, &Options::default());
        assert_eq!(events[0].label(), action);
        assert_eq!(
            only_action(&events).2 as usize,
            scene.acts()[0].beats.len(),
            "{action}"
        );
    }
}

#[test]
fn a_taught_action_is_counted() {
    for action in ["jumping-jack", "jump", "clap"] {
        let scene = script(&[action]).scene().unwrap();
        let clip = Clip::shoot(&scene);
        let events = clip.events_of(&teach(&[("mine", &clip)], false), &Options::default());
        let (done, count) = (scene.acts()[0].beats.len(), only_action(&events).2);
        assert!(
            done.abs_diff(count as usize) <= 1,
            "{action}: {count} of {done}"
        );
    }
}

#[test]
fn twenty_jumping_jacks_count_from_1_to_20() {
    let scene = script(&["jumping-jack"]).scene().unwrap();
    let (mut clip, beats) = (Clip::shoot(&scene), &scene.acts()[0].beats);
    let [from, to] = [1, 2].map(|beat| (f64::from(beats[beat]) * clip.fps) as usize);
    let more = clip.frames[from..to]
        .iter()
        .cycle()
        .take((20 - beats.len()) * (to - from));
    let more = Vec::from_iter(more.cloned());
    clip.frames.splice(from..from, more);
    assert_eq!(only_action(&clip.events()).2, 20);
}

#[test]
fn a_count_never_falls_and_hardly_depends_on_where_the_video_ends() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (models, mut counted) = ([MODEL.clone(), fitness()], 0);
    for (number, action) in ACTIONS.iter().cycle().take(36).enumerate() {
        let before = ACTIONS[random.random_range(0..ACTIONS.len())];
        let scene = Scene::random_after(before, action, u64::MAX - number as u64).unwrap();
        let (clip, model) = (Clip::shoot(&scene), &models[number / 12 % 2]);
        let mut recognizer = Recognizer::new(model, &Options::default()).unwrap();
        let mut announced = 0;
        for (frame, time) in clip.timed() {
            recognizer.push(&frame, time).unwrap();
            for event in recognizer.events() {
                announced = match event {
                    Event::Repetition { .. } => announced + 1,
                    _ => 0,
                };
            }
            assert_eq!(
                recognizer.count(),
                announced,
                "{before}, {action} at {time}"
            );
        }
        // `play` checks that the counts go 1, 2, 3 and agree with each end.
        let end = random.random_range(clip.frames.len() / 2..clip.frames.len());
        let [whole, cut] = [end, end - (0.15 * clip.fps) as usize].map(|end| {
            let mut recognizer = Recognizer::new(model, &Options::default()).unwrap();
            total(&play(&mut recognizer, clip.timed().take(end)))
        });
        assert!(
            whole.abs_diff(cut) <= 1,
            "{before}, {action}: {whole} and {cut}"
        );
        counted += whole;
    }
    assert!(counted > 36, "{counted}");
}
