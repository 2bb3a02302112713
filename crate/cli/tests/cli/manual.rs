//! Runs every shell example in the manual, with files and a local broker standing in for cameras
//! and hosts.

use std::fs;
use std::path::Path;

use crate::mosquitto::Mosquitto;
use crate::running::Running;
use crate::support::Movement::{Bounce, Cross, Still, Sway};
use crate::support::{PEOPLE, Scratch, film, succeed};

const CAMERAS: [&str; 2] = ["/dev/video0", "rtsp://camera/stream"];
const MAC_CAMERA: &str = "-f avfoundation -framerate 30 -i 0";

/// The contents of the page's code blocks in this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    let wanted = blocks.filter_map(|block| block.strip_prefix(&format!("{language}\n")));
    wanted.map(String::from).collect()
}

/// The page's commands, and those that its released copy had and it no longer has.
fn examples(page: &str, released: &str) -> Vec<String> {
    let mut all = blocks(
        &format!("../../tests/version1/programs/{released}.md"),
        "sh",
    );
    let current = blocks(page, "sh");
    all.retain(|block| !current.contains(block));
    let mut text = [current, all]
        .concat()
        .concat()
        .replace(MAC_CAMERA, "-i video.mp4");
    for camera in CAMERAS {
        text = text.replace(camera, "video.mp4");
    }
    // checks/install.sh runs cargo.
    let commands =
        (text.lines()).filter(|line| !line.starts_with('#') && !line.starts_with("cargo"));
    let commands = Vec::from_iter(commands.map(String::from));
    assert!(commands.len() >= 3, "{page}");
    commands
}

#[track_caller]
fn run(scratch: &Scratch, line: &str) {
    let elsewhere = line.replace("mqtt://127.0.0.1", "");
    assert!(
        !elsewhere.contains("://") && !elsewhere.contains("/dev/"),
        "no stand-in: {line}"
    );
    if line.starts_with("kinelet hub") {
        let mut hub = Running::start(&mut scratch.shell(&format!("exec {line}")));
        hub.await_message("Connected");
        hub.stop("TERM");
    } else {
        succeed(&mut scratch.shell(line));
    }
}

/// Every file that the examples name.
fn with_files() -> Scratch {
    let scratch = Scratch::with_clips();
    let mut pairs = String::from("path,view,pair\n");
    for (number, person) in PEOPLE.iter().enumerate() {
        for label in ["bounce", "sway"] {
            let clip = |person| format!("clips/{label}/{person}.y4m");
            let other = clip(PEOPLE[(number + 2) % 4]);
            pairs += &format!(
                "{},door,{label}{person}\n{other},roof,{label}{person}\n",
                clip(person)
            );
            scratch.write(
                &format!("takes/{label}/{person}.y4m"),
                scratch.read(&clip(person)),
            );
        }
    }
    scratch.write("pairs.csv", pairs);
    scratch.ffmpeg("-i clips/sway/p0.y4m video.mp4 new.mp4");
    scratch
}

#[test]
fn the_command_line_page() {
    let scratch = with_files();
    let scene = [
        Sway,
        Still,
        Bounce,
        Cross(1.0),
        Sway,
        Bounce,
        Still,
        Cross(-1.0),
        Bounce,
        Still,
        Sway,
    ];
    scratch.write("scene.y4m", film(&scene, 0));
    // A pace that varies, as a person's does.
    let uneven = "setpts=(T+0.3*sin(T*T/9)/(1+T/9))/TB,fps=15";
    scratch.ffmpeg(&format!(
        "-i scene.y4m -vf {uneven} door.mp4 -ss 1 -vf {uneven},transpose roof.mp4"
    ));
    for line in examples("../../docs/command-line.md", "command-line") {
        run(&scratch, &line);
    }
}

#[test]
fn the_crates_readme() {
    let scratch = with_files();
    examples("README.md", "crate-readme")
        .iter()
        .for_each(|line| run(&scratch, line));
}

#[test]
fn the_camera_network_page() {
    let scratch = with_files();
    let broker = Mosquitto::open(&scratch);
    for line in examples("../../docs/camera-network.md", "camera-network") {
        run(&scratch, &line.replace("mqtt://broker", &broker.address()));
    }
}

#[test]
fn the_sample_list_and_output_have_the_real_shape() {
    let (scratch, page) = (Scratch::with_model(), "../../docs/command-line.md");
    scratch.write("monday.mp4", "");
    scratch.write("more/0007.mov", "");
    let list = scratch.write("sample.csv", &blocks(page, "csv")[0]);
    assert_eq!(kinelet_cli::data::read(&[list]).unwrap()[1].end, Some(41.0));

    let fields = |lines: Vec<serde_json::Value>| {
        let keys =
            |line: &serde_json::Value| Vec::from_iter(line.as_object().unwrap().keys().cloned());
        Vec::from_iter(lines.iter().map(keys))
    };
    let printed = ["predict", "watch"]
        .map(|command| scratch.json(&format!("{command} -m model.kinelet new/sway/p4.y4m")));
    let shown = crate::support::json_lines(blocks(page, "json").concat().as_bytes());
    assert_eq!(fields(shown), fields(printed.concat()));
}
