//! The two generated files that are kept in the repository.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::build;
use crate::programs::{CHROMIUM, FFMPEG};

const SAMPLE_ACTIONS: &str = "wave,still,punch,still";

pub fn sample(sh: &Shell) -> Result<()> {
    let ffmpeg = FFMPEG.find()?;
    build::puppet(sh)?;
    let drawn = cmd!(sh, "target/debug/kinelet-puppet {SAMPLE_ACTIONS} --clean")
        .args(["--size", "480x360", "--fps", "30"])
        .output()?;
    cmd!(
        sh,
        "{ffmpeg} -v error -y -i - -c:v libx264 -preset veryslow -crf 26 -g 600"
    )
    .args([
        "-pix_fmt",
        "yuv420p",
        "-movflags",
        "+faststart",
        "www/page/sample.mp4",
    ])
    .stdin(drawn.stdout)
    .run()?;
    Ok(())
}

pub fn picture(sh: &Shell) -> Result<()> {
    FFMPEG.find()?;
    sh.set_var("CHROMIUM", CHROMIUM.find()?);
    build::site(sh)?;
    Ok(cmd!(sh, "node tests/picture.js").run()?)
}
