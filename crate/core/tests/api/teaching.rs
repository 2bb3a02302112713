//! A few takes teach an action, its direction included.

use kinelet::{Model, NONE, Options, Take};
use kinelet_puppet::Script;

use crate::film::{Film, MODEL, WAVE, assert_refused, outline, script};
use crate::footage;

pub fn teach(takes: &[(&str, &Film)], keep_actions: bool) -> Model {
    let lessons = Vec::from_iter(takes.iter().map(|(_, film)| film.lesson()));
    let labelled = takes.iter().map(|(label, _)| *label).zip(&lessons);
    MODEL
        .teach(&Vec::from_iter(labelled), keep_actions)
        .unwrap()
}

fn heard(model: &Model, film: &Film) -> String {
    outline(&film.held().events_of(model, &Options::default()))
}

/// Four takes, each in other clothes and at another pace.
fn takes(action: &str) -> [Film; 4] {
    [(0, 27.0), (1, 33.0), (2, 30.0), (3, 31.0)].map(|(seed, fps)| {
        let scene = Script {
            seed,
            ..script(&[action])
        }
        .scene()
        .unwrap();
        Film {
            fps,
            ..Film::shoot(&scene)
        }
    })
}

/// Teaches all but the last take of each kind, and streams the last.
fn heard_after_teaching(ones: &[Film], others: &[Film]) -> [String; 2] {
    let kinds = [("one", ones), ("other", others)];
    let taught = kinds
        .iter()
        .flat_map(|(label, films)| films[..films.len() - 1].iter().map(|film| (*label, film)));
    let model = teach(&Vec::from_iter(taught), false);
    kinds.map(|(_, films)| heard(&model, films.last().unwrap()))
}

const TOLD_APART: [&str; 2] = ["+one -one", "+other -other"];

#[test]
fn mirror_images_are_different_actions() {
    for action in ["wave", "kick"] {
        let films = takes(action);
        let mirrored = films.each_ref().map(Film::mirrored);
        assert_eq!(
            heard_after_teaching(&films, &mirrored),
            TOLD_APART,
            "{action}"
        );
    }
}

#[test]
fn time_reversals_are_never_confused_and_seldom_missed() {
    let heard = ["raise-hand", "bend"].map(|action| {
        // The first half goes one way only.
        let films = takes(action).map(|mut film| {
            film.frames.truncate(film.frames.len() / 2);
            film
        });
        heard_after_teaching(&films, &films.each_ref().map(Film::reversed))
    });
    let outcomes = heard.iter().flatten().zip(TOLD_APART.iter().cycle());
    let faults = Vec::from_iter(outcomes.filter(|(heard, right)| heard != right));
    assert!(
        faults.len() <= 1 && faults.iter().all(|(heard, _)| heard.is_empty()),
        "{heard:?}"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_real_person_sitting_down_is_told_from_getting_up() {
    let film = |action: &str, take: u8, camera: u8| {
        let (width, height) = (48, 64);
        let name = format!("ixmas/{action}/julien{take}_cam{camera}.mp4");
        let frames = footage::decode(&name, width, height);
        Film {
            width,
            height,
            fps: 25.0,
            frames,
        }
    };
    let heard = [0, 1, 2, 3].map(|camera| {
        let [down, up] =
            ["sit-down", "get-up"].map(|action| [1, 2, 3].map(|take| film(action, take, camera)));
        let reversed = down.each_ref().map(Film::reversed);
        [
            heard_after_teaching(&down, &up),
            heard_after_teaching(&down, &reversed),
        ]
    });
    assert_eq!(heard, [[TOLD_APART; 2]; 4]);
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
    let lesson = WAVE.lesson();
    assert_refused(MODEL.teach(&[], false), "no take of an action");
    assert_refused(
        MODEL.teach(&[(NONE, &lesson)], false),
        "no take of an action",
    );
    assert_refused(MODEL.teach(&[("a\nb", &lesson)], false), "one line");
    let many = vec![("wave", &lesson); Model::MAX_TAKES + 1];
    assert_refused(MODEL.teach(&many, false), "over 2,000 takes");
}
