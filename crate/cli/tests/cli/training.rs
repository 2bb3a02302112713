//! `train`: what decides a model's bytes, and what must not.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Movement, QUICK, Scratch, film, refuse, succeed};

#[test]
fn the_model_depends_on_the_seed_and_not_on_threads_or_the_cache() {
    let scratch = Scratch::with_model();
    let expected = scratch.read("model.kinelet");
    let train = format!("train clips.csv {QUICK} -o out.kinelet");
    succeed(scratch.kinelet(&train).env("RAYON_NUM_THREADS", "1"));
    assert!(scratch.read("out.kinelet") == expected, "one thread");

    // A warm cache needs no decoder.
    succeed(
        scratch
            .kinelet(&train)
            .env("RAYON_NUM_THREADS", "5")
            .env("PATH", ""),
    );
    assert!(
        scratch.read("out.kinelet") == expected,
        "five threads, warm"
    );

    let entries = scratch.cache_entries();
    assert_eq!(entries.len(), 16);
    let whole = fs::read(&entries[0]).unwrap();
    fs::write(&entries[0], &whole[..whole.len() / 2]).unwrap();
    fs::write(&entries[1], "").unwrap();
    fs::remove_file(&entries[2]).unwrap();
    assert!(scratch.train("clips.csv") == expected, "damaged cache");
    assert!(fs::read(&entries[0]).unwrap() == whole);

    assert!(scratch.train("clips.csv --seed 1") != expected);
}

#[test]
fn the_cache_goes_by_content_span_and_settings() {
    let scratch = Scratch::with_clips();
    scratch.train("clips");
    fs::rename(
        scratch.path("clips/sway/p0.y4m"),
        scratch.path("clips/sway/renamed.y4m"),
    )
    .unwrap();
    scratch.train("clips");
    assert_eq!(scratch.cache_entries().len(), 16);

    scratch.write("clips/sway/p1.y4m", film(&[Movement::Sway], 7));
    scratch.write("span.csv", "path,label,end\nclips/sway/p2.y4m,sway,2");
    scratch.train("clips span.csv");
    assert_eq!(scratch.cache_entries().len(), 20);

    scratch.write("small.json", scratch.text("small.json").replace("72", "60"));
    scratch.train("clips");
    // The drawn clips are described anew too.
    assert_eq!(scratch.cache_entries().len(), 36 + 96);
}

#[test]
fn two_runs_share_a_cache() {
    let scratch = Scratch::with_model();
    let names = ["a.kinelet", "b.kinelet"];
    let start = |name| {
        scratch
            .kinelet(&format!("train clips.csv {QUICK} -o {name}"))
            .stderr(Stdio::null())
            .spawn()
    };
    for (name, run) in names.iter().zip(names.map(start)) {
        assert!(run.unwrap().wait().unwrap().success());
        assert!(scratch.read(name) == scratch.read("model.kinelet"));
    }
}

#[test]
fn a_killed_run_leaves_the_old_model_and_a_rerun_resumes() {
    let scratch = Scratch::with_model();
    scratch.write("out.kinelet", "old");
    fs::create_dir(scratch.path("cache")).unwrap();
    let mut command = scratch.kinelet(&format!("train clips.csv {QUICK} -o out.kinelet"));
    let mut run = command
        .env("TMPDIR", scratch.path(""))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while scratch.cache_entries().is_empty() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    // On a busy machine the run may have finished first.
    let (left, new) = (scratch.read("out.kinelet"), scratch.read("model.kinelet"));
    assert!(left == b"old" || left == new);
    assert!(scratch.train("clips.csv") == new);
}

#[test]
fn left_and_right_stay_apart_unless_mirrored() {
    let scratch = Scratch::new();
    scratch.write_clips([
        ("left", Movement::Cross(-1.0)),
        ("right", Movement::Cross(1.0)),
    ]);
    let plain = scratch.train("clips.csv");
    scratch.write("l.y4m", film(&[Movement::Cross(-1.0)], 4));
    scratch.write("r.y4m", film(&[Movement::Cross(1.0)], 4));
    let lines = scratch.json("predict -m out.kinelet l.y4m r.y4m");
    assert_eq!([&lines[0]["label"], &lines[1]["label"]], ["left", "right"]);

    assert!(scratch.train("clips.csv --mirror Left") != plain);
    assert_eq!(
        scratch.cache_entries().len(),
        16 + 4,
        "only the clips of one action are mirrored"
    );
    assert!(
        scratch.train("clips.csv --mirror all") == scratch.train("clips.csv --mirror left,right")
    );
}

#[test]
fn a_reused_dictionary_brings_its_settings_and_terms() {
    let scratch = Scratch::with_model();
    scratch.train("clips.csv --terms research-only");
    scratch.write(
        "renamed.csv",
        scratch.text("clips.csv").replace(",sway,", ",swing,"),
    );
    scratch.run("train renamed.csv --dictionary out.kinelet --augment 0 -o reused.kinelet");
    let [donor, reused] =
        ["out", "reused"].map(|name| scratch.json(&format!("inspect {name}.kinelet")).remove(0));
    assert_eq!(reused["actions"], json!(["bounce", "swing"]));
    assert_eq!(
        (&reused["settings"], &reused["terms"]),
        (&donor["settings"], &json!("research-only"))
    );
    assert_eq!(
        scratch.json("predict -m reused.kinelet new/sway/p4.y4m")[0]["label"],
        "swing"
    );
}

#[test]
fn settings_override_single_fields_of_a_preset() {
    let scratch = Scratch::with_clips();
    scratch.write("small.json", "\u{feff}{\"cuboid\": {\"atoms\": 8}}");
    scratch.train("clips --preset LRSC");
    let mut expected = kinelet::settings::Settings::preset("lrsc").unwrap();
    expected.cuboid.atoms = 8;
    assert_eq!(
        kinelet::Model::from_bytes(&scratch.read("out.kinelet"))
            .unwrap()
            .settings(),
        &expected
    );

    let faults = [
        (r#"{"cuboid": {"atom": 8}}"#, "unknown field `atom`"),
        (r#"{"cuboid": {"atoms": "many"}}"#, "cuboid.atoms"),
        (r#"{"cuboid": {"atoms": 0}}"#, "atoms must be"),
        ("[]", "JSON object"),
        ("atoms = 8", "not valid JSON"),
    ];
    for (text, cause) in faults {
        scratch.write("bad.json", text);
        refuse(
            &mut scratch.kinelet("train clips --settings bad.json -o x.kinelet"),
            &["bad.json", cause],
        );
    }
}

#[test]
fn shards_fill_one_cache_that_training_then_needs_alone() {
    let scratch = Scratch::with_model();
    for (shard, entries) in [("1/3", 6), ("3/3", 10), ("9/9", 10), ("2/3", 16)] {
        scratch.run(&format!("extract clips.csv {QUICK} --shard {shard}"));
        assert_eq!(scratch.cache_entries().len(), entries);
    }
    let train = format!("train clips.csv {QUICK} -o out.kinelet");
    succeed(scratch.kinelet(&train).env("PATH", ""));
    assert!(scratch.read("out.kinelet") == scratch.read("model.kinelet"));
    refuse(
        &mut scratch.kinelet("extract clips --shard 0/3"),
        &["from 1 to N"],
    );
}

/// A limit on the size of files makes writes fail midway, as a full disk does.
#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_old_model_and_a_usable_cache() {
    let scratch = Scratch::with_model();
    let train = format!("train clips.csv {QUICK} -o out.kinelet");
    for unwritable in ["the cache", "out.kinelet"] {
        scratch.write("out.kinelet", "old");
        let mut cramped = std::process::Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {train} --cache cache");
        cramped.args(["-c", &script, env!("CARGO_BIN_EXE_kinelet")]);
        refuse(
            cramped.current_dir(scratch.path("")),
            &["cannot write", unwritable, "room"],
        );
        assert_eq!(scratch.text("out.kinelet"), "old");
        assert!(scratch.train("clips.csv") == scratch.read("model.kinelet"));
        assert_eq!(scratch.cache_entries().len(), 16, "no draft is left");
    }
}
