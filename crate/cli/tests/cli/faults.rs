//! Each fault is named with its remedy, and costs nothing else.

use std::process::Stdio;

use crate::support::{Movement, Scratch, film, json_lines, refuse};

#[test]
fn a_missing_ffmpeg_is_said_once() {
    let scratch = Scratch::with_model();
    let commands = [
        "train clips -o x.kinelet",
        "eval clips",
        "eval new -m model.kinelet",
        "predict clips.csv small.json",
        "watch clips.csv",
        "points clips.csv",
    ];
    for command in commands {
        let output = refuse(
            scratch.kinelet(command).env("PATH", ""),
            &["apt install ffmpeg"],
        );
        assert_eq!(
            String::from_utf8_lossy(&output.stderr)
                .matches("cannot start ffmpeg")
                .count(),
            1
        );
    }
}

#[test]
fn a_bad_model_is_named() {
    let scratch = Scratch::with_model();
    let mut bytes = scratch.read("model.kinelet");
    scratch.write("short.kinelet", &bytes[..bytes.len() / 2]);
    bytes[200] ^= 1;
    scratch.write("flipped.kinelet", bytes);
    let cases = [
        ("short.kinelet", "damaged"),
        ("flipped.kinelet", "damaged"),
        ("clips.csv", "not a Kinelet model"),
        ("gone.kinelet", "give a .kinelet file"),
    ];
    for (name, cause) in cases {
        for command in ["inspect", "watch new/sway/p4.y4m -m", "eval new -m"] {
            refuse(
                &mut scratch.kinelet(&format!("{command} {name}")),
                &[name, cause],
            );
        }
    }
}

#[test]
fn bad_clips_are_all_named_before_any_work_and_the_old_model_stays() {
    let scratch = Scratch::with_clips();
    scratch.write("clips/sway/z.avi", "not a video");
    scratch.write("clips/bounce/empty.mp4", "");
    scratch.write("old.kinelet", "old");
    refuse(
        &mut scratch.kinelet("train clips -o old.kinelet"),
        &["z.avi", "cannot decode", "empty.mp4", "is empty"],
    );
    assert_eq!(
        (
            scratch.cache_entries().len(),
            scratch.text("old.kinelet").as_str()
        ),
        (0, "old")
    );
}

#[test]
fn a_bad_video_does_not_cost_the_others_their_predictions() {
    let scratch = Scratch::with_model();
    let mut command =
        scratch.kinelet("predict -m model.kinelet --json gone.mp4 small.json new/sway/p4.y4m");
    let output = refuse(
        &mut command,
        &["gone.mp4: it does not exist", "small.json", "2 of 3"],
    );
    assert_eq!(json_lines(&output.stdout)[0]["label"], "sway");
}

#[test]
fn watch_ends_its_action_when_the_file_breaks_off() {
    let scratch = Scratch::with_model();
    scratch.write("long.y4m", film(&[Movement::Sway; 3], 4));
    scratch.ffmpeg("-i long.y4m -c:v ffv1 long.mkv");
    let bytes = scratch.read("long.mkv");
    scratch.write("cut.mkv", &bytes[..bytes.len() / 2]);
    let output = refuse(
        &mut scratch.kinelet("watch -m model.kinelet --json cut.mkv"),
        &["cut.mkv", "cut short"],
    );
    assert_eq!(
        json_lines(&output.stdout).last().unwrap()["type"],
        "actionend"
    );
}

#[test]
fn bad_arguments_are_refused_before_any_work() {
    let scratch = Scratch::with_model();
    scratch.write("one.csv", "path,label\nclips/sway/p0.y4m,sway");
    scratch.write("lines.csv", "path,label\nclips/sway/p1.y4m,\"two\nlines\"");
    let cases = [
        ("train clips -o clips.csv", "will not be replaced"),
        ("train clips -o nowhere/m.kinelet", "its folder must exist"),
        (
            "train one.csv -o m.kinelet",
            "every clip has the same label",
        ),
        ("train one.csv lines.csv -o m.kinelet", "not one line"),
        ("train gone -o m.kinelet", "gone does not exist"),
        (
            "train clips -o m.kinelet --mirror wave",
            "The labels are bounce, sway",
        ),
        (
            "train clips -o m.kinelet --mirror all --augment 0",
            "drop --mirror",
        ),
        ("train clips -o m.kinelet --preset best", "lrsc"),
        (
            "train clips -o m.kinelet --preset sc --dictionary default",
            "cannot be used with",
        ),
        (
            "train clips -o m.kinelet --cache clips.csv",
            "name another with --cache",
        ),
        ("eval clips --report clips.csv", "will not be replaced"),
        ("eval clips --sensitivity 0.7", "--model"),
        (
            "eval clips -m model.kinelet --seed 3",
            "cannot be used with",
        ),
        (
            "eval clips -m default",
            "no clip has a label that the model knows",
        ),
        ("eval clips -m model.kinelet --allow wave", "wave"),
        ("eval clips -m model.kinelet --view roof", "roof"),
        ("predict x.mp4 --view roof", "roof"),
        ("watch x.mp4 --view roof", "roof"),
        ("watch x.mp4 --view a,b", "one for each source"),
        ("watch x.mp4 --sensitivity 7", "sensitivity"),
        ("watch x.mp4 --region 0,0,1", "four fractions"),
        ("watch x.mp4 --region 0,0,640,480", "region"),
    ];
    for (arguments, cause) in cases {
        let output = refuse(&mut scratch.kinelet(arguments), &[cause]);
        assert!(
            !String::from_utf8_lossy(&output.stderr).contains("Checking"),
            "{arguments}"
        );
    }
    assert!(scratch.text("clips.csv").starts_with("path,"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::with_model();
    for command in [
        "inspect",
        "points new/sway/p4.y4m",
        "watch -m model.kinelet new/sway/p4.y4m --json",
        "predict new/sway/p4.y4m",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = scratch
            .kinelet(command)
            .stdout(closed)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.as_slice()),
            (Some(0), &b""[..]),
            "{command}"
        );
    }
}

#[test]
fn no_terminal_escape_in_a_name_is_printed() {
    let scratch = Scratch::with_model();
    scratch.write("a\x1b[2J.y4m", scratch.read("new/sway/p4.y4m"));
    for command in ["predict", "segments"] {
        let arguments = format!("{command} -m model.kinelet a\x1b[2J.y4m gone\x1b[2J.mp4");
        let output = refuse(&mut scratch.kinelet(&arguments), &["does not exist"]);
        assert!(String::from_utf8_lossy(&output.stdout).contains("sway"));
        assert!(![output.stdout, output.stderr].concat().contains(&0x1b));
    }
}

#[test]
fn frame_numbers_do_not_pass_for_seconds() {
    let scratch = Scratch::with_model();
    scratch.write(
        "frames.csv",
        "path,label,start,end\nnew/sway/p4.y4m,sway,1,45",
    );
    refuse(
        &mut scratch.kinelet("eval frames.csv -m model.kinelet"),
        &["p4.y4m", "seconds"],
    );
}
