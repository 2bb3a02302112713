//! What recognising costs, beside what ffmpeg needs just to decode.

use std::process::Command;

use kinelet_cli::data;

use crate::support::{Scratch, real_data};
use crate::{Cost, cost, record};

/// One ffmpeg for all of `files`, so that its start is paid once.
fn decoding(files: &[std::path::PathBuf]) -> Cost {
    let mut ffmpeg = Command::new("ffmpeg");
    for file in files {
        ffmpeg.args(["-threads", "1", "-i"]).arg(file);
    }
    for input in 0..files.len() {
        ffmpeg.args(["-map", &format!("{input}:V:0"), "-f", "null", "-"]);
    }
    cost(&mut ffmpeg)
}

pub fn extraction() {
    println!("| Set | Clips | CPU s | ffmpeg for each clip | One ffmpeg | Two cores against one |");
    for (set, every) in [
        ("weizmann", 1),
        ("ixmas", 11),
        ("ucf101", 5),
        ("chalearn", 2),
    ] {
        let scratch = Scratch::new();
        let clips = data::read(&[real_data(set).join("clips.csv")]).unwrap();
        let files: Vec<_> = clips
            .into_iter()
            .step_by(every)
            .map(|clip| clip.path)
            .collect();
        let rows = files
            .iter()
            .enumerate()
            .map(|(row, file)| format!("{},{}\n", file.display(), row % 2));
        scratch.write(
            "list.csv",
            rows.fold("path,label\n".to_owned(), |list, row| list + &row),
        );
        let [one, two] = ["0", "0,1"].map(|cores| {
            let mut pinned = Command::new("taskset");
            pinned.args(["-c", cores, env!("CARGO_BIN_EXE_kinelet")]);
            pinned.args(["extract", "list.csv", "--augment", "0", "--cache", cores]);
            cost(pinned.current_dir(scratch.path("")))
        });
        let apart: f64 = files.chunks(1).map(|file| decoding(file).cpu_seconds).sum();
        println!(
            "| {set} | {} | {:.1} | {:.2}× | {:.1}× | {:.2}× |",
            files.len(),
            one.cpu_seconds,
            one.cpu_seconds / apart,
            one.cpu_seconds / decoding(&files).cpu_seconds,
            one.seconds / two.seconds
        );
    }
}

pub fn cameras() {
    const SECONDS: u32 = 20;
    println!("| Size | Cameras a core | If only decoded |");
    for (size, rate) in [("640x480", "1M"), ("1920x1080", "4M")] {
        let scratch = Scratch::new();
        record(&scratch, "camera.mp4", size, rate, SECONDS);
        let [watched, decoded] = [
            cost(&mut scratch.kinelet("watch camera.mp4")),
            decoding(&[scratch.path("camera.mp4")]),
        ]
        .map(|cost| f64::from(SECONDS) / cost.cpu_seconds);
        println!("| {size} | {watched:.0} | {decoded:.0} |");
    }
}
