//! Real footage of people whom the models have not seen.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Scratch, json_lines, succeed};

fn weizmann() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/weizmann")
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
}
