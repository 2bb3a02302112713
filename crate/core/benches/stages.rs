//! Where a frame's time goes, natively. `cargo bench -p kinelet --bench stages`

use std::process::Command;

use kinelet::research::stages::{NAMES, limits, measure};
use kinelet::{Frame, Model, PixelFormat};

const CLIP: &str = "../../../shared/data/ucf101/JumpingJack/v_JumpingJack_g25_c01.mp4";
const ROUNDS: usize = 20;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if !std::fs::exists(CLIP)? {
        println!("Skipped: there is no ../shared/data");
        return Ok(());
    }
    let decoding = [
        "-i",
        CLIP,
        "-vf",
        "scale=640:480,fps=30",
        "-pix_fmt",
        "rgba",
        "-f",
        "rawvideo",
        "-",
    ];
    let pixels = Command::new("ffmpeg").args(decoding).output()?.stdout;
    let frames = pixels
        .chunks(640 * 480 * 4)
        .map(|pixels| Frame::new(pixels, 640, 480, PixelFormat::Rgba));
    let frames = frames.collect::<Result<Vec<_>, _>>()?;
    let model = Model::from_bytes(include_bytes!("../../../models/default.kinelet"))?;
    let rounds = (0..ROUNDS)
        .map(|_| measure(&model, &frames))
        .collect::<Result<Vec<_>, _>>()?;
    let (operations, bytes) = limits();

    println!("\n## Native: stages\n");
    println!(
        "| µs a frame | Measured | Arithmetic allows, at {:.0} G a second | Traffic allows, at {:.0} GB a second |",
        operations / 1e9,
        bytes / 1e9
    );
    println!("| --- | ---: | ---: | ---: |");
    for (index, name) in NAMES.iter().enumerate() {
        let mut stages: Vec<_> = rounds.iter().map(|round| round[index]).collect();
        stages.sort_by_key(|stage| stage.time);
        let stage = stages[ROUNDS / 2];
        let seconds = [
            stage.time.as_secs_f64(),
            stage.operations as f64 / operations,
            stage.bytes as f64 / bytes,
        ];
        let [measured, arithmetic, traffic] =
            seconds.map(|seconds| 1e6 * seconds / frames.len() as f64);
        println!("| {name} | {measured:.1} | {arithmetic:.1} | {traffic:.1} |");
    }
    Ok(())
}
