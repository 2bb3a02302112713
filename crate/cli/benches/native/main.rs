//! The native figures of the docs, on the video in ../shared/data.
//! `cargo bench -p kinelet-cli --bench native -- [scaling] [frames] [extraction] [calls] [cameras] [network]`

mod calls;
mod network;
mod processing;
mod scaling;

#[allow(dead_code)]
#[path = "../../tests/cli/mosquitto.rs"]
mod mosquitto;
#[allow(dead_code)]
#[path = "../../tests/cli/running.rs"]
mod running;
#[allow(dead_code)]
#[path = "../../tests/cli/support.rs"]
mod support;

use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use support::{Scratch, real_data};

fn main() {
    let asked: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let parts: [(&str, fn()); 6] = [
        // First, since a child's peak memory begins at the peak of its parent.
        ("scaling", scaling::run),
        ("frames", processing::frames),
        ("extraction", processing::extraction),
        ("calls", calls::run),
        ("cameras", processing::cameras),
        ("network", network::run),
    ];
    if !real_data("").exists() {
        return println!("Skipped: there is no ../shared/data");
    }
    for (name, run) in parts {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            println!("\n## Native: {name}\n");
            run();
        }
    }
}

/// Begins a Markdown table whose columns, after the first, are numbers.
fn table(heads: &[&str]) {
    println!("| {} |", heads.join(" | "));
    println!("|---|{}", "--:|".repeat(heads.len() - 1));
}

/// What a command took, with the programs that it started.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    cpu_seconds: f64,
    /// Of the largest process.
    megabytes: f64,
}

fn cost(command: &mut Command) -> Cost {
    let began = Instant::now();
    let quiet = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    #[allow(clippy::zombie_processes, reason = "wait4 waits")]
    let used = quiet.spawn().unwrap().wait4().unwrap();
    assert!(used.status.success(), "{command:?}");
    Cost {
        seconds: began.elapsed().as_secs_f64(),
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
    }
}

/// A person who keeps moving, as a camera would send them: H.264 at 30 frames a second.
fn record(scratch: &Scratch, name: &str, size: &str, rate: &str, seconds: u32) {
    let clip = real_data("ucf101/JumpingJack/v_JumpingJack_g24_c01.mp4");
    std::fs::copy(clip, scratch.path("person.mp4")).unwrap();
    let encoding =
        format!("-r 30 -vf scale={size},setsar=1 -b:v {rate} -preset veryfast -bf 0 -g 60 -an");
    scratch.ffmpeg(&format!(
        "-stream_loop -1 -i person.mp4 -t {seconds} {encoding} {name}"
    ));
}
