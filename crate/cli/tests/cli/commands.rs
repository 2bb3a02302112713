//! `predict`, `watch`, `points` and `inspect`.

use std::fs;

use serde_json::{Value, json};

use crate::support::Movement::{Bounce, Still, Sway};
use crate::support::{Scratch, film, json_lines, succeed};

fn started(events: &[Value]) -> Vec<&str> {
    let actions = events.iter().filter(|event| event["type"] == "action");
    actions
        .map(|event| event["label"].as_str().unwrap())
        .collect()
}

#[test]
fn predict_names_the_action_in_each_video() {
    let scratch = Scratch::with_model();
    let lines =
        scratch.json("predict -m model.kinelet new/sway/p4.y4m new/bounce/p4.y4m new/none/p4.y4m");
    assert_eq!(
        lines.iter().map(|line| &line["label"]).collect::<Vec<_>>(),
        ["sway", "bounce", "none"]
    );
    assert_eq!(lines[0]["path"], "new/sway/p4.y4m");
    assert!(
        lines[0]["scores"]["sway"].as_f64().unwrap()
            > lines[0]["scores"]["bounce"].as_f64().unwrap()
    );
    let text = scratch.run("predict -m model.kinelet new/sway/p4.y4m");
    assert!(
        text.starts_with("sway\t") && text.ends_with("\tnew/sway/p4.y4m\n"),
        "{text}"
    );
}

#[test]
#[cfg(unix)]
fn odd_names_are_paths() {
    let scratch = Scratch::with_model();
    let names = [
        "-i.Y4M",
        "pipe:1",
        "a:b.y4m",
        "café 'à' 100%d.y4m",
        "[x],y;z\\.y4m",
    ];
    for name in names {
        fs::copy(scratch.path("new/sway/p4.y4m"), scratch.path(name)).unwrap();
    }
    let lines = json_lines(
        &succeed(
            scratch
                .kinelet("predict -m model.kinelet --json --")
                .args(names),
        )
        .stdout,
    );
    assert_eq!(
        lines.iter().map(|line| &line["path"]).collect::<Vec<_>>(),
        names
    );
    assert!(lines.iter().all(|line| line["label"] == "sway"));
}

#[test]
fn watch_gives_each_action_a_start_and_an_end() {
    let scratch = Scratch::with_model();
    scratch.write("scene.y4m", film(&[Still, Sway, Still, Bounce], 4));
    let watch = |options| scratch.json(&format!("watch -m model.kinelet scene.y4m {options}"));
    let events = watch("");
    let kinds: Vec<_> = events
        .iter()
        .map(|event| json!([event["type"], event["label"]]))
        .collect();
    let expected = [
        ["action", "sway"],
        ["actionend", "sway"],
        ["action", "bounce"],
        ["actionend", "bounce"],
    ];
    assert_eq!(json!(kinds), json!(expected));
    let [start, at, end] = [&events[0]["start"], &events[0]["at"], &events[1]["end"]]
        .map(|time| time.as_f64().unwrap());
    assert!(
        2.0 < start && start <= at && (3.0..6.0).contains(&at) && at < end && end < 9.0,
        "{events:?}"
    );
    assert!(events[1]["count"].as_u64().unwrap() > 0 && events[0]["score"].is_number());

    let (repetitions, others): (Vec<_>, Vec<_>) =
        (watch("--repetitions").into_iter()).partition(|event| event["type"] == "repetition");
    assert_eq!(others, events);
    let counts = [1, 3]
        .into_iter()
        .flat_map(|end| 1..=events[end]["count"].as_u64().unwrap());
    assert!(
        repetitions
            .iter()
            .map(|one| &one["count"])
            .eq(&Vec::from_iter(counts))
    );
    let printed = scratch.run("watch -m model.kinelet scene.y4m --repetitions");
    assert!(printed.contains(" s  sway: repetition 2\n"), "{printed}");

    assert_eq!(started(&watch("--allow bounce")), ["bounce"]);
    assert_eq!(started(&watch("--region 0,0,0.2,1")), [""; 0]);
    assert_ne!(watch("--sensitivity 0"), watch("--sensitivity 1"));
    assert_eq!(
        scratch
            .run("watch -m model.kinelet scene.y4m")
            .lines()
            .count(),
        4
    );
}

#[test]
fn points_lie_on_what_moves() {
    let scratch = Scratch::new();
    scratch.write("clip.y4m", film(&[Sway], 0));
    let points = scratch.json("points clip.y4m --preset stip");
    assert!(points.len() > 3);
    for point in &points {
        assert_eq!(point["descriptor"].as_array().unwrap().len(), 162);
        assert!(
            ["x", "y"]
                .iter()
                .all(|axis| (0.15..0.85).contains(&point[axis].as_f64().unwrap())),
            "{point}"
        );
    }
    let table = scratch.run("points clip.y4m --preset stip");
    assert_eq!(table.lines().count(), points.len() + 1);
    assert!(table.lines().all(|row| row.split(',').count() == 5 + 162));
}

#[test]
fn the_default_model_is_embedded() {
    let scratch = Scratch::new();
    scratch.write("still.y4m", film(&[Still], 0));
    let scores = &scratch.json("predict still.y4m")[0]["scores"];
    assert!(scores["wave"].is_number() && scores["punch"].is_number());
    assert_eq!(scratch.run("watch still.y4m"), "");
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/../../models/default.kinelet");
    let text = scratch.run("inspect default");
    assert_eq!(
        text.as_bytes(),
        succeed(scratch.kinelet("inspect").arg(shipped)).stdout
    );
    assert!(text.contains("wave") && text.contains("terms"), "{text}");
}
