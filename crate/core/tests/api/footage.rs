//! Real video, which is kept beside the checkout.

use std::path::{Path, PathBuf};
use std::process::Command;

pub fn path(name: &str) -> PathBuf {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    data.join(name)
}

/// The grey frames of a clip of this size.
pub fn decode(name: &str, width: usize, height: usize) -> Vec<Vec<u8>> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(path(name));
    ffmpeg.args(["-pix_fmt", "gray", "-f", "rawvideo", "-"]);
    let output = ffmpeg.output().expect("ffmpeg is installed");
    assert!(output.status.success(), "cannot decode {name}");
    assert!(output.stdout.len().is_multiple_of(width * height));
    let frames = output.stdout.chunks(width * height);
    frames.map(Vec::from).collect()
}
