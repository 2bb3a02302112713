//! The wheel, and the Python tools.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::programs::{PYTHON, cached};

const PROJECT: &str = "crate/python/pyproject.toml";
const MANIFEST: &str = "crate/python/Cargo.toml";

/// Installs a dependency group in the tools' own environment, and gives the folder of its programs.
fn tools(sh: &Shell, group: &str) -> Result<PathBuf> {
    let home = cached("python")?;
    let bin = home.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let (project, stamp) = (sh.read_file(PROJECT)?, home.join(format!("{group}.toml")));
    if sh.read_file(&stamp).ok().as_ref() != Some(&project) {
        let python = PYTHON.find()?;
        cmd!(sh, "{python} -m venv --upgrade-deps {home}")
            .quiet()
            .ignore_stdout()
            .run()?;
        cmd!(
            sh,
            "{bin}/python -m pip install --quiet --group {PROJECT}:{group}"
        )
        .run()?;
        sh.write_file(stamp, project)?;
    }
    Ok(bin)
}

/// Leaves one wheel in `folder`, and gives its path.
fn build(sh: &Shell, profile: &str, folder: &str) -> Result<PathBuf> {
    let bin = tools(sh, "build")?;
    sh.remove_path(folder)?;
    cmd!(
        sh,
        "{bin}/maturin build --manifest-path {MANIFEST} --profile {profile} --out {folder}"
    )
    .env("PYO3_PYTHON", bin.join("python"))
    .run()?;
    Ok(sh.read_dir(folder)?.remove(0))
}

pub fn dist(sh: &Shell) -> Result<PathBuf> {
    build(sh, "release", "dist/python")
}

/// Gives the folder of the programs of an environment that has this wheel.
pub fn install(sh: &Shell, wheel: PathBuf) -> Result<PathBuf> {
    let bin = tools(sh, "test")?;
    cmd!(
        sh,
        "{bin}/python -m pip install --quiet --no-index --force-reinstall {wheel}"
    )
    .run()?;
    Ok(bin)
}

pub fn lint(sh: &Shell) -> Result<()> {
    let bin = tools(sh, "test")?;
    cmd!(sh, "{bin}/ruff check --no-cache").run()?;
    cmd!(sh, "{bin}/ruff format --check --no-cache").run()?;
    Ok(cmd!(
        sh,
        "{bin}/mypy --config-file {PROJECT} --cache-dir target/mypy crate/python/kinelet"
    )
    .run()?)
}

pub fn test(sh: &Shell) -> Result<()> {
    let bin = install(sh, build(sh, "dev", "target/test-wheel")?)?;
    cmd!(
        sh,
        "{bin}/pytest -q -rs -p no:cacheprovider crate/python/tests"
    )
    .run()?;
    // It checks the stubs against the built module, and leaves its cache where it runs.
    let _inside = sh.push_dir("target");
    Ok(cmd!(sh, "{bin}/stubtest kinelet").run()?)
}
