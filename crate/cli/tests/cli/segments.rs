//! `segments`, and `eval --segments`.

use serde_json::json;

use crate::support::Movement::{Bounce, Still, Sway};
use crate::support::{Scratch, film, refuse};

#[test]
fn each_video_gets_a_file_and_none_is_replaced() {
    let scratch = Scratch::with_model();
    let command =
        "segments -m model.kinelet new/sway/p4.y4m new/none/../bounce/p4.y4m --format VTT";
    refuse(&mut scratch.kinelet(command), &["one video", "-o FOLDER"]);
    assert_eq!(scratch.run(&format!("{command} -o out")), "");
    for label in ["sway", "bounce"] {
        let text = scratch.text(&format!("out/{label}/p4.vtt"));
        assert!(text.starts_with("WEBVTT\n") && text.ends_with(&format!("\n{label}\n")));
    }
    scratch.write("out/bounce/p4.vtt", "by hand");
    std::fs::remove_file(scratch.path("out/sway/p4.vtt")).unwrap();
    refuse(
        &mut scratch.kinelet(&format!("{command} -o out")),
        &["p4.vtt exists"],
    );
    assert_eq!(scratch.text("out/bounce/p4.vtt"), "by hand");
    let twice = "segments new/sway/p4.y4m new/sway/p4.mp4 -o more";
    refuse(&mut scratch.kinelet(twice), &["two videos"]);
}

#[test]
fn several_people_add_a_column() {
    let table = Scratch::with_model().run("segments -m model.kinelet new/sway/p4.y4m --people 2");
    assert!(
        table.starts_with("path,label,start,end,count,score,person\n") && table.ends_with(",1\n"),
        "{table}"
    );
}

#[test]
fn segments_are_scored_against_a_lists_spans() {
    let scratch = Scratch::with_model();
    scratch.write(
        "long.y4m",
        film(&[Sway, Still, Bounce, Still, Sway, Still], 4),
    );
    let eval = "eval spans.csv -m model.kinelet --segments";
    let score = |rows: &[&str]| {
        let rows = String::from_iter(rows.iter().map(|row| format!("long.y4m,{row}\n")));
        scratch.write("spans.csv", format!("path,label,start,end\n{rows}"));
        scratch.json(eval).remove(0)
    };

    // Its own table is a list, and scores perfectly.
    scratch.write(
        "spans.csv",
        scratch.run("segments -m model.kinelet long.y4m"),
    );
    assert_eq!(scratch.json(eval)[0]["all"]["scores"][2]["f1"], 1.0);

    // One is right, one overlaps by a third, one is missed, and the last sway is unlisted.
    let found = score(&["Sway,0,3", "bounce,7,8", "bounce,15,17", "none,3,6"]);
    assert_eq!(
        (&found["all"]["spans"], &found["all"]["found"]),
        (&json!(3), &json!(3))
    );
    let f1 = [0, 1, 2].map(|overlap| found["all"]["scores"][overlap]["f1"].clone());
    assert_eq!(f1, [2.0 / 3.0, 2.0 / 3.0, 1.0 / 3.0]);
    assert_eq!(found["by_action"]["sway"]["scores"][0]["precision"], 0.5);
    assert!(scratch.run(eval).ends_with("66.7%    66.7%    33.3%\n"));

    let found = score(&["sway,0,3", "dance,6,15"]);
    assert_eq!(
        (&found["all"]["found"], &found["unknown_labels"]),
        (&json!(1), &json!({"dance": 1}))
    );
    scratch.write("spans.csv", "path,label,start,end\nlong.y4m,sway,0,45\n");
    refuse(&mut scratch.kinelet(eval), &["past the video's end"]);
}
