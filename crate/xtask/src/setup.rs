//! What the tests need of the system. It is checked before anything slow begins.

use anyhow::{Result, bail, ensure};
use xshell::{Shell, cmd};

use crate::programs::{
    CHROMEDRIVER, CHROMIUM, FFMPEG, FIREFOX, MOSQUITTO, NPM, OPENSSL, PYTHON, Program,
    WEBKIT_DRIVER, has,
};

const OLDEST_NODE: u32 = 26;

/// The programs that these stages of the tests run.
fn needed_by(stages: &[&str]) -> Vec<Program> {
    let mut programs = Vec::new();
    for &stage in stages {
        programs.extend_from_slice(match stage {
            "rust" => &[FFMPEG, MOSQUITTO, OPENSSL],
            "wasm" => &[CHROMIUM, CHROMEDRIVER, FIREFOX],
            "web" => &[NPM, FFMPEG, CHROMIUM, FIREFOX],
            "python" => &[PYTHON, FFMPEG],
            _ => &[NPM, PYTHON],
        });
    }
    // The tasks fetch Firefox themselves if they can.
    programs.retain(|program| *program != FIREFOX || !has("micromamba"));
    programs
}

fn missing(programs: Vec<Program>, package: fn(&Program) -> &'static str) -> Vec<&'static str> {
    let lacking = programs.iter().filter(|program| program.find().is_err());
    let mut packages = Vec::from_iter(lacking.flat_map(|program| package(program).split(' ')));
    packages.sort_unstable();
    packages.dedup();
    packages
}

/// Stops with all that there is to install, in one message.
pub fn check(sh: &Shell, stages: &[&str]) -> Result<()> {
    let (programs, mut steps) = (needed_by(stages), Vec::new());
    let needs_node = programs.contains(&NPM);
    let (installer, packages) = match cfg!(target_os = "macos") {
        true => ("brew install", missing(programs, |program| program.brew)),
        false => (
            "sudo apt-get update && sudo apt-get install",
            missing(programs, |program| program.debian),
        ),
    };
    if !packages.is_empty() {
        steps.push(format!("Run `{installer} {}`.", packages.join(" ")));
    }
    if needs_node && node_version(sh) < Some(OLDEST_NODE) {
        steps.push(format!(
            "Have Node {OLDEST_NODE} or later on PATH: see https://nodejs.org/en/download."
        ));
    }
    if steps.is_empty() {
        return Ok(());
    }
    bail!(
        "the tests need more than this system has.\n{}",
        steps.join("\n")
    )
}

/// Installs Debian's packages for every test, those that could be skipped included.
pub fn install(sh: &Shell, stages: &[&str]) -> Result<()> {
    let programs = [needed_by(stages), vec![WEBKIT_DRIVER]].concat();
    let packages = missing(programs, |program| program.debian);
    if packages.is_empty() {
        return Ok(());
    }
    ensure!(
        has("apt-get"),
        "`setup` needs apt-get. `cargo xtask test` says what to install."
    );
    let is_root = cmd!(sh, "id -u").read()? == "0";
    let launcher = if is_root { "env" } else { "sudo" };
    let apt = || cmd!(sh, "{launcher} DEBIAN_FRONTEND=noninteractive apt-get -qq");
    apt().arg("update").run()?;
    Ok((apt()
        .args(["install", "--no-install-recommends"])
        .args(packages))
    .run()?)
}

fn node_version(sh: &Shell) -> Option<u32> {
    let printed = cmd!(sh, "node --version").read().ok()?;
    printed.strip_prefix('v')?.split('.').next()?.parse().ok()
}
