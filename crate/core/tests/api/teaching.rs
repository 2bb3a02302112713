//! A few takes teach an action, its direction included.

use kinelet::learn::{self, Take};
use kinelet::{Model, NONE, Options};
use kinelet_puppet::Script;

use crate::clip::{Clip, MODEL, WAVE, assert_refused, outline, script};
use crate::footage;

pub fn teach(takes: &[(&str, &Clip)], keep_actions: bool) -> Model {
    let coded = Vec::from_iter(takes.iter().map(|(_, clip)| clip.coded_take()));
    let labelled = takes.iter().map(|(label, _)| *label).zip(&coded);
    learn::teach(&MODEL, &Vec::from_iter(labelled), keep_actions).unwrap()
}

fn heard(model: &Model, clip: &Clip) -> String {
    outline(&clip.held().events_of(model, &Options::default()))
}

/// Four takes, each in other clothes and at another pace.
fn takes(action: &str) -> [Clip; 4] {
    [(0, 27.0), (1, 33.0), (2, 30.0), (3, 31.0)].map(|(seed, fps)| {
        let scene = Script {
            seed,
            ..script(&[action])
        }
        .scene()
        .unwrap();
        Clip {
            fps,
            ..Clip::shoot(&scene)
        }
    })
}

/// Teaches all but the last take of each kind, and streams the last.
fn heard_after_teaching(ones: &[Clip], others: &[Clip]) -> [String; 2] {
    let kinds = [("one", ones), ("other", others)];
    let taught = kinds
        .iter()
        .flat_map(|(label, clips)| clips[..clips.len() - 1].iter().map(|clip| (*label, clip)));
    let model = teach(&Vec::from_iter(taught), false);
    kinds.map(|(_, clips)| heard(&model, clips.last().unwrap()))
}

const TOLD_APART: [&str; 2] = ["+one -one", "+other -other"];

#[test]
fn mirror_images_are_different_actions() {
    for action in ["wave", "kick"] {
        let clips = takes(action);
        let mirrored = clips.each_ref().map(Clip::mirrored);
        assert_eq!(
            heard_after_teaching(&clips, &mirrored),
            TOLD_APART,
            "{action}"
        );
    }
}

fn heard_forwards_and_backwards(action: &str) -> [String; 2] {
    // The first half goes one way only.
    let clips = takes(action).map(|mut clip| {
        clip.frames.truncate(clip.frames.len() / 2);
        clip
    });
    heard_after_teaching(&clips, &clips.each_ref().map(Clip::reversed))
}

#[test]
fn time_reversals_are_different_actions() {
    assert_eq!(heard_forwards_and_backwards("raise-hand"), TOLD_APART);
}

#[test]
#[should_panic = r#"left: ["+one -one", ""]"#]
fn known_failure_half_a_bend_played_backwards_is_missed() {
    assert_eq!(heard_forwards_and_backwards("bend"), TOLD_APART);
}

/// Three takes of one person, from one of the side cameras.
fn real_takes(action: &str, camera: u8) -> [Clip; 3] {
    [1, 2, 3].map(|take| {
        let (width, height) = (48, 64);
        let name = format!("ixmas/{action}/julien{take}_cam{camera}.mp4");
        let frames = footage::decode(&name, width, height);
        Clip {
            width,
            height,
            fps: 25.0,
            frames,
        }
    })
}

fn heard_with_reversal(camera: u8) -> [String; 2] {
    let down = real_takes("sit-down", camera);
    heard_after_teaching(&down, &down.each_ref().map(Clip::reversed))
}

fn heard_with_getting_up(camera: u8) -> [String; 2] {
    let [down, up] = ["sit-down", "get-up"].map(|action| real_takes(action, camera));
    heard_after_teaching(&down, &up)
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_real_person_sitting_down_is_told_from_getting_up() {
    assert_eq!([0, 1, 3].map(heard_with_getting_up), [TOLD_APART; 3]);
    assert_eq!([0, 1, 2, 3].map(heard_with_reversal), [TOLD_APART; 4]);
}

#[test]
#[ignore = "needs ../shared/data"]
#[should_panic = "+one -one +other -other"]
fn known_failure_sitting_down_also_fires_getting_up_at_one_camera() {
    assert_eq!(heard_with_getting_up(2), TOLD_APART);
}

#[test]
fn one_take_is_enough_and_other_movement_fires_nothing() {
    let [first, .., last] = takes("kick");
    let model = teach(&[("kick", &first)], false);
    assert_eq!(heard(&model, &last), "+kick -kick");
    assert_eq!(heard(&model, &WAVE), "");
}

#[test]
fn new_actions_join_the_old_and_none_overrules_them() {
    let [first, .., last] = takes("kick");
    let model = teach(&[("kick", &first)], true);
    assert_eq!(heard(&model, &last), "+kick -kick");
    assert_eq!(heard(&model, &WAVE), "+wave -wave");
    assert_eq!(heard(&teach(&[(NONE, &WAVE)], true), &WAVE), "");
}

#[test]
fn a_take_is_trimmed_to_its_movement_and_can_be_stored() {
    let take = WAVE.held().take().unwrap();
    assert!((1.0..WAVE.seconds()).contains(&take.seconds().into()));
    let bytes = take.to_bytes();
    assert!(Take::from_bytes(&bytes).unwrap() == take);
    assert_refused(Take::from_bytes(&bytes[..bytes.len() - 1]), "cut short");
    assert_refused(Take::from_bytes(&MODEL.to_bytes()), "not a Kinelet take");
}

#[test]
fn what_teaches_nothing_is_refused_with_the_cause() {
    assert_refused(
        WAVE.redrawn(|_, x, y| WAVE.pixel(0, x, y)).take(),
        "nothing moves",
    );
    let coded_take = WAVE.coded_take();
    assert_refused(learn::teach(&MODEL, &[], false), "no take of an action");
    assert_refused(
        learn::teach(&MODEL, &[(NONE, &coded_take)], false),
        "no take of an action",
    );
    assert_refused(
        learn::teach(&MODEL, &[("a\nb", &coded_take)], false),
        "one line",
    );
    let many = vec![("wave", &coded_take); learn::MAX_TAKES + 1];
    assert_refused(learn::teach(&MODEL, &many, false), "over 2,000 takes");
}
