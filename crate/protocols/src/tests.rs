//! Quick parts of the protocols, so that a change which costs accuracy fails. Each floor is a
//! little under what the shipped model gets.

use std::path::PathBuf;

use kinelet::{Model, NONE, research};
use kinelet_puppet::ACTIONS;

use crate::conditions::Condition;
use crate::stranger::{self, Trial};
use crate::{drawn, teach};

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
    assert!(whole.unfamiliar_share() <= 0.17 && whole.delay() < 1.2);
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
