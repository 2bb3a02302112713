//! What recognising costs, beside what ffmpeg needs just to decode.

use std::iter::repeat_n;
use std::process::Command;

use cpu_time::ThreadTime;
use kinelet::{Frame, Options, PixelFormat, Recognizer};
use kinelet_cli::data::{self, Clip};
use kinelet_cli::model_file;
use kinelet_cli::video::{self, GreyFrame};

use crate::support::{Scratch, real_data, succeed};
use crate::{Cost, cost, record, table};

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

/// `Recognizer::push` alone, on frames that are in memory.
pub fn frames() {
    const ROUNDS: usize = 5;
    let model = model_file::load(model_file::DEFAULT.as_ref()).unwrap();
    table(&[
        "Frame, at 30 a second",
        "Mean, ms",
        "Still scene, ms",
        "Times faster than MoveNet",
        "From Python, ms",
    ]);
    // Its time for a frame in the browser, which `cargo xtask bench` passes on.
    let movenet = std::env::var("MOVENET_MS")
        .ok()
        .and_then(|text| text.parse::<f64>().ok());
    for (size, format) in [
        ("640x480", PixelFormat::Grey),
        ("640x480", PixelFormat::Rgba),
        ("640x480", PixelFormat::Rgb),
        ("1920x1080", PixelFormat::Grey),
    ] {
        let scratch = Scratch::new();
        record(&scratch, "camera.mp4", size, "4M", 5);
        let mut frames = video::frames(&Clip::whole(scratch.path("camera.mp4"))).unwrap();
        for frame in &mut frames {
            frame.pixels = frame
                .pixels
                .iter()
                .flat_map(|&grey| repeat_n(grey, format.bytes()))
                .collect();
        }
        let milliseconds = |moves: bool| {
            let mut recognizer = Recognizer::new(&model, &Options::default()).unwrap();
            let began = ThreadTime::now();
            for index in 0..frames.len() {
                let shown = &frames[if moves { index } else { 0 }];
                let frame = Frame::new(&shown.pixels, shown.width, shown.height, format).unwrap();
                recognizer.push(&frame, index as f64 / 30.0).unwrap();
            }
            1e3 * began.elapsed().as_secs_f64() / frames.len() as f64
        };
        let [moving, still] = [true, false].map(|moves| {
            (0..ROUNDS)
                .map(|_| milliseconds(moves))
                .fold(f64::MAX, f64::min)
        });
        let ratio = movenet.map_or("not run".into(), |peer| format!("{:.0}", peer / moving));
        let python =
            in_python(&scratch, &frames, format).map_or("not run".into(), |ms| format!("{ms:.3}"));
        println!("| {size}, {format:?} | {moving:.3} | {still:.3} | {ratio} | {python} |");
    }
}

/// The same through the wheel, in the Python that `cargo xtask bench` has installed it for.
fn in_python(scratch: &Scratch, frames: &[GreyFrame], format: PixelFormat) -> Option<f64> {
    let mut python = Command::new(std::env::var_os("KINELET_PYTHON")?);
    let pixels = Vec::from_iter(frames.iter().map(|frame| &frame.pixels[..])).concat();
    // With -P it imports the wheel, and not the source beside the script.
    python
        .arg("-P")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../python/bench.py"))
        .arg(scratch.write("frames.raw", pixels))
        .args([frames[0].width, frames[0].height, format.bytes()].map(|number| number.to_string()));
    String::from_utf8_lossy(&succeed(&mut python).stdout)
        .trim()
        .parse()
        .ok()
}

pub fn extraction() {
    table(&[
        "Set",
        "Clips",
        "CPU s",
        "Against an ffmpeg for each clip",
        "Against one ffmpeg for all",
        "Two cores against one",
    ]);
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
        let [one, two] = ["1", "0,1"].map(|cores| {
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
    table(&[
        "Size",
        "Cameras a core",
        "If only decoded",
        "`segments` ÷ decoding",
    ]);
    for (size, rate) in [("640x480", "1M"), ("1920x1080", "4M")] {
        let scratch = Scratch::new();
        record(&scratch, "camera.mp4", size, rate, SECONDS);
        let [watched, listed, decoded] = [
            cost(&mut scratch.kinelet("watch camera.mp4")),
            cost(&mut scratch.kinelet("segments camera.mp4")),
            decoding(&[scratch.path("camera.mp4")]),
        ]
        .map(|cost| f64::from(SECONDS) / cost.cpu_seconds);
        println!(
            "| {size} | {watched:.1} | {decoded:.1} | {:.2} |",
            decoded / listed
        );
    }
}
