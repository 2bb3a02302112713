//! Quick parts of the protocols, so that a change which costs accuracy fails. Each floor is a
//! little under what the shipped model gets.

use std::path::PathBuf;
use std::sync::LazyLock;

use kinelet::learn::{self, Form, LiveScore, Pair};
use kinelet::{Model, NONE, Options, research};
use kinelet_puppet::ACTIONS;

use crate::conditions::Condition;
use crate::disturbances::{Disturbance, Props};
use crate::stranger::{self, Trial};
use crate::table::mean;
use crate::teach::Performance;
use crate::{crowd, drawn, events, footage, teach, teach_unfamiliar, timing};

fn data() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../../shared/data"]
        .iter()
        .collect()
}

fn model() -> Model {
    Model::from_bytes(include_bytes!("../../../models/default.kinelet")).unwrap()
}

#[test]
#[ignore = "needs ../shared/data"]
fn strangers_are_recognised_and_other_movement_is_not() {
    let (model, mut number) = (model(), 0);
    let mut tested = stranger::tested(&data(), &model).unwrap();
    // All the webcam footage, and every fifth clip of the rest.
    tested.retain(|(_, footage)| {
        number += 1;
        number % 5 == 0 || ["conversation", "everyday", "jester"].contains(&footage.set)
    });
    let trials = [Trial::Whole(Condition::AsFilmed), Trial::UpperBody];
    let tallies = stranger::stream_all(&model, &tested, &trials).unwrap();
    let (whole, upper) = (&tallies[0], &tallies[1]);
    let figures = [
        whole.share_right(),
        upper.share_right(),
        whole.unfamiliar_share(),
        whole.delay(),
    ];
    println!("{figures:?}, {}", whole.false_events());
    assert!(whole.share_right() >= 0.75 && upper.share_right() >= 0.73);
    assert!(whole.unfamiliar_share() <= 0.2 && whole.delay() < 1.2);
    assert!(whole.false_events() <= 1);
    for (source, score) in whole.sources(NONE) {
        let is_webcam = ["conversation", "everyday", "jester"].contains(&source);
        assert!(!is_webcam || score.false_events == 0, "{source}");
    }
    for tally in &tallies {
        assert_eq!(tally.opposite_swipes, 0);
        assert!(tally.recall("swipe-left") >= 0.85 && tally.recall("swipe-right") >= 0.85);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn two_takes_teach_an_action() {
    let figures = teach::measure(&data(), &model(), &["cam1"]).unwrap();
    println!("{figures:?}");
    let floors = [0.87, 0.74, 0.76, 0.79];
    assert!(
        figures
            .iter()
            .zip(floors)
            .all(|(&figure, floor)| figure >= floor)
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_fitness_model_knows_strangers() {
    let link: kinelet::Link = include_str!("../../../models/fitness.link")
        .parse()
        .unwrap();
    let fitness = link.open(&model()).unwrap();
    let mut tested = stranger::tested(&data(), &fitness).unwrap();
    tested.retain(|(label, _)| fitness.actions().iter().any(|action| action == label));
    let tested = Vec::from_iter(tested.into_iter().step_by(2));
    let trials = [Trial::Whole(Condition::AsFilmed)];
    let share = stranger::stream_all(&fitness, &tested, &trials).unwrap()[0].share_right();
    println!("fitness {share}");
    assert!(share >= 0.8);
}

#[test]
#[ignore = "needs ../shared/data"]
fn each_gesture_and_each_set_is_one_action() {
    let (data, model) = (data(), model());
    let outcomes = [
        events::swipes,
        events::waves,
        events::held_squats,
        events::taught,
    ]
    .map(|run| run(&data, &model));
    let shares = outcomes.map(|outcomes| mean(outcomes.unwrap().into_iter().flatten()));
    println!("events {shares:?}");
    assert!(shares[0] >= 0.9 && shares[1] >= 0.85 && shares[2] >= 0.7 && shares[3] >= 0.9);
}

#[test]
fn events_come_as_the_movement_ends() {
    for (action, limit) in [("swipe-left", 0.2), ("jumping-jack", 0.25)] {
        let lags = timing::drawn(&[model()], &[action], 20).unwrap();
        let share = mean(
            lags.iter()
                .map(|lag| lag.is_some_and(|lag| lag.abs() <= limit)),
        );
        println!("{action} in time {share}");
        assert!(share >= 0.6);
    }
}

/// For the teacher and for others, the shares of taught and of untaught clips that fire.
static TAUGHT_UNFAMILIAR: LazyLock<[[f64; 2]; 2]> = LazyLock::new(|| {
    let takes = teach_unfamiliar::record(&data(), &model()).unwrap();
    teach_unfamiliar::measure(&model(), &takes).unwrap()
});

#[test]
#[ignore = "needs ../shared/data"]
#[should_panic = "untaught"]
fn known_failure_untaught_movements_fire_too_often() {
    let [own, others] = *TAUGHT_UNFAMILIAR;
    assert!(own[1] <= 0.1 && others[1] <= 0.15, "untaught");
}

#[test]
#[ignore = "needs ../shared/data"]
fn unfamiliar_movements_can_be_taught() {
    let [own, others] = *TAUGHT_UNFAMILIAR;
    println!("unfamiliar {own:?} {others:?}");
    assert!(own[0] >= 0.92 && own[1] <= 0.2 && others[0] >= 0.4 && others[1] <= 0.17);
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_busy_room_costs_little() {
    let (model, props) = (model(), Props::read(&data()).unwrap());
    let mut tested = stranger::tested(&data(), &model).unwrap();
    tested.retain(|(label, _)| model.actions().iter().any(|action| action == label));
    let tested = Vec::from_iter(tested.into_iter().step_by(12));
    let trials = [Disturbance::Plant, Disturbance::Sway].map(|kind| Trial::Disturbed(&props, kind));
    let tallies = stranger::stream_all(&model, &tested, &trials).unwrap();
    let solos = crowd::solos(&data(), &model, 12).unwrap();
    let pairs = crowd::measure(&model, &solos, 2, 4).unwrap();
    let shares = [
        tallies[0].share_right(),
        tallies[1].share_right(),
        mean(pairs.iter().map(|outcome| outcome[0])),
    ];
    println!("room {shares:?}");
    assert!(shares[0] >= 0.7 && shares[1] >= 0.7 && shares[2] >= 0.8);
}

#[test]
#[ignore = "needs ../shared/data"]
fn adapting_helps_overhead_and_costs_no_action_without_pairs() {
    const PAIRED: [&str; 5] = ["check-watch", "sit-down", "wave", "kick", "walk"];
    let mut clips = footage::clips(&data(), "ixmas").unwrap();
    clips.retain(|clip| matches!(clip.view.as_deref(), Some("cam1" | "cam4")));
    let all = teach::record(&clips, &model()).unwrap();
    let at = |view| {
        all.iter()
            .filter(move |one| one.clip.view.as_deref() == Some(view))
    };
    let is_known = |one: &Performance| one.clip.subject.as_deref() < Some("d");
    let takes = at("cam1")
        .filter(|one| is_known(one))
        .map(|one| (one.clip.label.as_str(), &one.coded));
    let side = learn::teach(&model(), &Vec::from_iter(takes), false).unwrap();
    let pairs = at("cam1").zip(at("cam4"));
    let pairs = pairs.filter(|(one, _)| is_known(one) && PAIRED.contains(&one.clip.label.as_str()));
    let pairs = pairs.map(|(source, target)| Pair {
        label: Some(&source.clip.label),
        source: &source.codes,
        target: &target.codes,
        variations: &[],
    });
    let adapted = learn::adapt(
        &side,
        &Vec::from_iter(pairs),
        "side",
        "roof",
        Form::default(),
    );
    let models = [side.clone(), adapted.unwrap().model];
    let mut gain = 0;
    for action in side.actions() {
        let [before, after] = models.each_ref().map(|model| {
            let unseen = at("cam4").filter(|one| !is_known(one) && one.clip.label == *action);
            unseen
                .filter(|one| {
                    let events = learn::replay(model, &one.codes, &Options::default()).unwrap();
                    LiveScore::default().add(action, 0.0, &events)
                })
                .count() as i32
        });
        assert!(
            after >= before || PAIRED.contains(&action.as_str()),
            "{action}: {before} before, {after} after"
        );
        gain += after - before;
    }
    assert!(gain >= 10, "{gain}");
}

#[test]
fn training_gives_the_same_bytes_on_any_number_of_cores() {
    let start = model().codebook().clone();
    let clips = Vec::from_iter(drawn::clips(1).into_iter().step_by(7));
    let clips = drawn::for_training(&clips, &start).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            research::train(&start, ACTIONS, &clips, 2, |_| {})
                .unwrap()
                .to_bytes()
        })
    });
    assert!(one == three);
}
