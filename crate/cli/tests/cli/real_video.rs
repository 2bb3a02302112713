//! Real footage of people whom the models have not seen.

use std::fs;
use std::path::PathBuf;

use crate::mosquitto::Mosquitto;
use crate::running::{Running, outline};
use crate::support::{Scratch, json_lines, real_data, succeed};

const IXMAS_FPS: f64 = 25.0;

fn weizmann() -> PathBuf {
    real_data("weizmann")
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_default_model_sees_a_stranger_wave() {
    let scratch = Scratch::new();
    for command in ["predict --json", "watch --json"] {
        let output = succeed(
            scratch
                .kinelet(command)
                .arg(weizmann().join("wave2/daria_wave2.avi")),
        );
        let lines = json_lines(&output.stdout);
        assert!(
            !lines.is_empty() && lines.iter().all(|line| line["label"] == "wave"),
            "{lines:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn training_with_the_defaults_carries_to_strangers() {
    let scratch = Scratch::new();
    let all = fs::read_to_string(weizmann().join("clips.csv")).unwrap();
    for (name, people) in [
        ("train.csv", &["eli", "ido", "ira", "lena"][..]),
        ("test.csv", &["daria", "denis"]),
    ] {
        let rows = all.lines().filter(|row| {
            ["bend/", "jack/", "walk/", "wave1/"]
                .iter()
                .any(|action| row.starts_with(action))
                && people.iter().any(|person| row.ends_with(person))
        });
        let rows: Vec<_> = rows
            .map(|row| format!("{}/{row}", weizmann().display()))
            .collect();
        scratch.write(name, format!("path,label,subject\n{}", rows.join("\n")));
    }
    scratch.run("train train.csv -o model.kinelet");
    let card = &scratch.json("eval test.csv -m model.kinelet")[0];
    assert_eq!(card["clips"], 8);
    assert!(card["accuracy"].as_f64().unwrap() > 0.85, "{card}");
    // It was given no clip labelled `none`.
    assert_eq!(named_in_everyday(&scratch, "model.kinelet"), [""; 0]);
}

/// What `predict` finds in the clips of people who only sit and talk.
fn named_in_everyday(scratch: &Scratch, model: &str) -> Vec<String> {
    let clips = kinelet_cli::data::read(&[real_data("everyday/clips.csv")]).unwrap();
    let mut predict = scratch.kinelet(&format!("predict --json -m {model}"));
    let lines = json_lines(&succeed(predict.args(clips.iter().map(|clip| &clip.path))).stdout);
    assert_eq!(lines.len(), 30);
    assert!(
        lines
            .iter()
            .all(|line| line["scores"].as_object().unwrap().len() > 1)
    );
    let named = lines.iter().filter(|line| line["label"] != "none");
    named.map(|line| line["label"].to_string()).collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn predict_says_none_where_nothing_would_fire() {
    assert_eq!(named_in_everyday(&Scratch::new(), "default"), [""; 0]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn three_nodes_that_see_one_person_give_one_event() {
    let scratch = Scratch::new();
    let views = ["cam0", "cam1", "cam2"];
    for view in views {
        for action in ["pick-up", "punch", "wave"] {
            for take in ["julien2", "julien3", "alba1"] {
                let name = format!("{action}/{take}_{view}.mp4");
                let clip = fs::read(real_data("ixmas").join(&name)).unwrap();
                scratch.write(&format!("takes/{name}"), clip);
            }
        }
        let clip = real_data(&format!("ixmas/pick-up/julien1_{view}.mp4"));
        fs::copy(clip, scratch.path("clip.mp4")).unwrap();
        let held = "tpad=start_mode=clone:start_duration=2:stop_mode=clone:stop_duration=3";
        scratch.ffmpeg(&format!("-i clip.mp4 -vf {held} {view}.y4m"));
    }
    scratch.run("teach takes -o gym.kinelet");
    let broker = Mosquitto::open(&scratch);
    let join = |command: &str| {
        let arguments = format!(
            "{command} -m gym.kinelet --json --mqtt {}",
            broker.address()
        );
        Running::start(&mut scratch.kinelet(&arguments))
    };
    let mut hub = join("hub");
    hub.await_message("Connected");
    for mut node in views.map(|view| join(&format!("watch {view}.y4m --name {view}"))) {
        node.finish();
    }
    assert_eq!(outline(&hub.stop("TERM")), "+pick-up -pick-up");
    assert_eq!(
        outline(&scratch.json("watch -m gym.kinelet cam0.y4m cam1.y4m cam2.y4m")),
        "+pick-up -pick-up"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn two_recordings_out_of_step_are_lined_up_to_two_frames() {
    let scratch = Scratch::new();
    let clips = kinelet_cli::data::read(&[real_data("ixmas/clips.csv")]).unwrap();
    let seen = |view: &'static str, takes: &'static [&str]| {
        clips.iter().filter(move |clip| {
            let is = |field: &Option<String>, value| field.as_deref() == Some(value);
            is(&clip.subject, "julien")
                && is(&clip.view, view)
                && takes.iter().any(|take| is(&clip.take, take))
        })
    };
    let rows =
        seen("cam0", &["2", "3"]).map(|clip| format!("{},{}\n", clip.path.display(), clip.label));
    scratch.write(
        "takes.csv",
        "path,label\n".to_owned() + &rows.collect::<String>(),
    );
    scratch.run("teach takes.csv -o one.kinelet");
    let record = |view: &'static str, skipped_frames: u32| {
        let files = seen(view, &["1"]).map(|clip| format!("file '{}'\n", clip.path.display()));
        scratch.write("files.txt", files.collect::<String>());
        let late = format!("trim=start_frame={skipped_frames},setpts=N/{IXMAS_FPS}/TB");
        scratch.ffmpeg(&format!(
            "-y -f concat -safe 0 -i files.txt -vf {late} -r {IXMAS_FPS} {view}.y4m"
        ));
    };
    for (view, [first, second]) in [("cam1", [0, 123]), ("cam3", [58, 0]), ("cam4", [0, 7])] {
        record("cam0", first);
        record(view, second);
        let adapt =
            format!("adapt cam0.y4m {view}.y4m -m one.kinelet --from a --to b -o two.kinelet");
        let outcome = scratch.json(&adapt).remove(0);
        let frames = outcome["offset"].as_f64().unwrap() * IXMAS_FPS;
        let error = frames - (f64::from(first) - f64::from(second));
        println!("{view}: {error:.2} frames off; {outcome}");
        assert!(error.abs() <= 2.0);
    }
}
