//! `watch --exec`.

use crate::support::Movement::{Bounce, Still, Sway};
use crate::support::{Scratch, film, json_lines, succeed};

const HOSTILE: &str = "$(touch ran) `touch ran`; touch ran '";

fn with_scene() -> Scratch {
    let scratch = Scratch::with_model();
    scratch.write("scene.y4m", film(&[Sway, Still, Bounce, Still], 4));
    scratch
}

#[test]
fn a_command_runs_for_each_action_in_order_and_leaves_the_streams_alone() {
    let scratch = with_scene();
    // The first is the slower, and each would swallow the video if it could.
    let line = r#"cat; [ $KINELET_LABEL = sway ] && sleep 0.3; echo $KINELET_LABEL $KINELET_AT | tee -a log"#;
    let watch = format!("kinelet watch -m model.kinelet --json --exec '{line}' - < scene.y4m");
    let events = json_lines(&succeed(&mut scratch.shell(&watch)).stdout);
    let actions = events.iter().filter(|event| event["type"] == "action");
    let expected = actions.map(|event| {
        let (label, at) = (
            event["label"].as_str().unwrap(),
            event["at"].as_f64().unwrap(),
        );
        format!("{label} {at:.3}\n")
    });
    assert_eq!(scratch.text("log"), String::from_iter(expected));
    assert_eq!(scratch.text("log").lines().count(), 2);
}

#[test]
fn a_label_is_never_run() {
    let scratch = with_scene();
    scratch.write(
        "hostile.csv",
        format!("path,label\nclips/sway/p0.y4m,{HOSTILE}\n"),
    );
    scratch.run("teach hostile.csv -m model.kinelet -o hostile.kinelet");
    let mut watch = scratch.kinelet("watch -m hostile.kinelet clips/sway/p0.y4m --exec");
    succeed(watch.arg(r#"printf %s "$KINELET_LABEL" > log; echo $KINELET_LABEL"#));
    assert_eq!(scratch.text("log"), HOSTILE);
    assert!(!scratch.path("ran").exists());
}

#[test]
fn a_slow_or_failing_command_does_not_stop_the_next() {
    let scratch = with_scene();
    let line = "echo >> log; until [ $(wc -l < log) = 2 ]; do sleep 0.1; done; exit 3";
    let output = succeed(
        scratch
            .kinelet("watch -m model.kinelet scene.y4m --exec")
            .arg(line),
    );
    let messages = String::from_utf8(output.stderr).unwrap();
    assert_eq!(messages.matches("failed (exit status: 3)").count(), 2);
}
