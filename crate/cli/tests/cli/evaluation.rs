//! `eval`.

use kinelet_cli::data;
use kinelet_cli::evaluation::cross_validate;
use kinelet_cli::learning::{Cache, Recipe};
use serde_json::json;

use crate::support::{Movement, QUICK, Scratch, film, refuse};

#[test]
fn cross_validation_leaves_out_each_subject_and_finds_a_wrong_label() {
    let scratch = Scratch::with_clips();
    // The same as a clip that is labelled right, so that it teaches the other folds nothing wrong.
    scratch.write("odd.y4m", film(&[Movement::Bounce], 0));
    scratch.write("still.y4m", film(&[Movement::Still], 5));
    scratch.write(
        "more.csv",
        "path,label,subject\nodd.y4m,sway,p0\nstill.y4m,none,p1",
    );
    let card = &scratch.json(&format!("eval clips.csv more.csv {QUICK}"))[0];
    assert!(
        card["method"]
            .as_str()
            .unwrap()
            .contains("one subject at a time (4 folds)")
    );
    assert_eq!(card["predictions"][8]["predicted"], "bounce");
    assert_eq!(
        card["confusion"],
        json!({"labels": ["bounce", "sway"], "counts": [[4, 0], [1, 4]]})
    );
    assert_eq!(
        (&card["accuracy"], &card["clips"]),
        (&json!(8.0 / 9.0), &json!(9))
    );
    assert_eq!(card["recall"], json!({"bounce": 1.0, "sway": 0.8}));
    assert_eq!(card["recall_by_subject"]["p0"], json!(2.0 / 3.0));
}

#[test]
fn without_subjects_each_clip_is_left_out() {
    let scratch = Scratch::with_clips();
    let text = scratch.run(&format!("eval clips {QUICK}"));
    assert!(
        text.contains("one clip at a time (8 folds)") && text.contains("100.0% (8 of 8 clips)"),
        "{text}"
    );
    assert!(
        scratch
            .run(&format!("eval clips {QUICK} --folds 2"))
            .contains("in 2 folds")
    );

    scratch.write(
        "alone.csv",
        "path,label,subject\nclips/sway/p0.y4m,sway,p0\nclips/bounce/p0.y4m,bounce,p0",
    );
    refuse(
        &mut scratch.kinelet("eval alone.csv"),
        &["all share a person", "remove the subject column"],
    );
}

/// If anything fitted saw the tested person, changing one of their clips would move the scores of
/// their other clip.
#[test]
fn nothing_fitted_sees_the_tested_person() {
    let scratch = Scratch::with_clips();
    let settings =
        kinelet_cli::settings::load("default", Some(&scratch.path("small.json"))).unwrap();
    let recipe = Recipe {
        augment: 1,
        ..Recipe::new(settings)
    };
    let cache = Cache::open(Some(&scratch.path("cache"))).unwrap();
    let clips = data::read(&[scratch.path("clips.csv")]).unwrap();
    let before = cross_validate(&clips, &recipe, &cache, None).unwrap();
    scratch.write("clips/sway/p0.y4m", film(&[Movement::Cross(1.0)], 9));
    let after = cross_validate(&clips, &recipe, &cache, None).unwrap();
    assert_eq!(before.folds, [0, 1, 2, 3, 0, 1, 2, 3]);
    assert_eq!(before.verdicts[0], after.verdicts[0]);
    assert_ne!(before.verdicts[1], after.verdicts[1]);
}

#[test]
fn a_model_is_scored_on_clips_and_as_a_live_stream() {
    let scratch = Scratch::with_model();
    scratch.write("new/kick/p4.y4m", "never read");
    scratch.write("new/none/swaying.y4m", film(&[Movement::Sway], 0));
    scratch.write("new/sway/still.y4m", film(&[Movement::Still], 0));
    let card = &scratch.json("eval new -m model.kinelet")[0];
    assert_eq!(
        (&card["accuracy"], &card["unknown_labels"]),
        (&json!(2.0 / 3.0), &json!({"kick": 1}))
    );
    let live = &card["live"];
    assert_eq!(
        [&live["hits"], &live["misses"], &live["false_events"]],
        [2, 1, 1]
    );
    assert!(
        (0.0..2.5).contains(&live["median_delay"].as_f64().unwrap()),
        "{live}"
    );
    assert!(live["false_events_per_minute"].as_f64().unwrap() > 0.0);

    let text = scratch.run("eval new -m model.kinelet");
    assert!(
        text.contains("lacks their labels: kick (1)") && text.contains("false events a minute"),
        "{text}"
    );

    // An action that is not allowed must stay quiet, and so is no miss.
    let live = &scratch.json("eval new -m model.kinelet --allow bounce")[0]["live"];
    assert_eq!(
        [&live["hits"], &live["misses"], &live["false_events"]],
        [1, 0, 0]
    );
}

#[test]
fn the_report_stands_alone_and_keeps_names_as_text() {
    let scratch = Scratch::with_model();
    let list = "path,label,subject\nnew/sway/p4.y4m,Bounce,<img src=x>\nnew/bounce/p4.y4m,bounce,p4\nnew/none/p4.y4m,<script>,p4";
    scratch.write("list.csv", list);
    scratch.run("eval list.csv -m model.kinelet --report report.html");
    let page = scratch.text("report.html");
    let worst = page.split_once("Worst clips").unwrap().1;
    assert!(worst.contains("new/sway/p4.y4m") && !worst.contains("new/bounce/p4.y4m"));
    for part in [
        "50.0%",
        "Confusion matrix",
        "Recall by person",
        "&lt;img src=x&gt;",
        "&lt;script&gt;",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(
        ["<img", "<script", "<link", "url(", "http"]
            .iter()
            .all(|part| !page.contains(part))
    );
}
