//! Every speed and size figure, in one run.

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::programs::{self, CHROMIUM, FFMPEG};
use crate::{build, npm, python};

/// The parts that `tests/bench` measures.
const IN_JAVASCRIPT: &[&str] = &["frames", "live", "loading", "teaching", "growth", "page"];
/// The parts that are a crate's own benchmarks, and their packages.
const NATIVE: &[(&str, &str)] = &[("core", "kinelet"), ("cli", "kinelet-cli")];
/// Where the part `frames` leaves MoveNet's time for a frame.
const MOVENET_MS: &str = "target/movenet-ms";

pub fn run(sh: &Shell, asked: &[&str]) -> Result<()> {
    let native_parts = NATIVE.iter().map(|(part, _)| part);
    let all: Vec<&str> = IN_JAVASCRIPT.iter().chain(native_parts).copied().collect();
    if let Some(unknown) = asked.iter().find(|part| !all.contains(part)) {
        bail!(
            "there is no part `{unknown}`: choose from {}",
            all.join(", ")
        );
    }
    let is_asked = |part: &&&str| asked.is_empty() || asked.contains(part);
    FFMPEG.find()?;
    sh.remove_path(MOVENET_MS)?;

    let parts: Vec<_> = IN_JAVASCRIPT.iter().filter(is_asked).collect();
    if !parts.is_empty() {
        sh.set_var("CHROMIUM", CHROMIUM.find()?);
        sh.set_var("FIREFOX", programs::firefox(sh)?.0);
        build::site(sh)?;
        build::puppet(sh)?;
        npm::install(sh, "tests/bench")?;
        cmd!(sh, "node tests/bench/run.js {parts...}").run()?;
    }
    // So that the native benchmarks can give a ratio to it, from this same run.
    if let Ok(ms) = sh.read_file(MOVENET_MS) {
        sh.set_var("MOVENET_MS", ms);
    }
    if is_asked(&&"cli") {
        let bin = python::install(sh, python::dist(sh)?)?;
        sh.set_var("KINELET_PYTHON", bin.join("python"));
    }
    for (_, package) in NATIVE.iter().filter(|(part, _)| is_asked(&part)) {
        cmd!(sh, "cargo bench --quiet -p {package} --bench *").run()?;
    }
    Ok(())
}
