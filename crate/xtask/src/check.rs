//! Lint, types and tests.

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::programs::{self, CHROMEDRIVER, CHROMIUM, FFMPEG, WEBKIT_DRIVER};
use crate::wasm::{self, TARGET};
use crate::{build, npm, python, setup};

pub const STAGES: &[&str] = &["lint", "rust", "python", "wasm", "web"];

pub fn run(sh: &Shell, stages: &[&str]) -> Result<()> {
    let stages = if stages.is_empty() { STAGES } else { stages };
    if let Some(stage) = stages.iter().find(|stage| !STAGES.contains(stage)) {
        bail!(
            "there is no stage `{stage}`: choose from {}",
            STAGES.join(", ")
        );
    }
    setup::check(sh, stages)?;
    stages.iter().try_for_each(|&stage| match stage {
        "lint" => lint(sh),
        "rust" => native_tests(sh),
        "python" => test_programs(sh).and_then(|()| python::test(sh)),
        "wasm" => wasm_tests(sh),
        _ => page_and_package_tests(sh),
    })
}

fn lint(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    npm::exec(sh, "biome ci --error-on-warnings")?.run()?;
    python::lint(sh)?;
    match programs::actionlint(sh)? {
        Some(actionlint) => cmd!(sh, "{actionlint}").run()?,
        None => println!("Skipped: there is no actionlint to check .github/workflows"),
    }
    cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
    let wasm_sh = wasm::shell(sh)?;
    cmd!(
        wasm_sh,
        "cargo clippy -p kinelet-web* --all-targets --target {TARGET} -- -D warnings"
    )
    .run()?;
    // The TypeScript is checked against the types that the wasm build writes.
    wasm::build(sh)?;
    npm::exec(sh, "tsc --project www")?.run()?;
    Ok(npm::exec(sh, "tsc --project www/service-worker")?.run()?)
}

fn native_tests(sh: &Shell) -> Result<()> {
    let on_real_video = sh
        .path_exists("../shared/data")
        .then_some("--include-ignored");
    Ok(cmd!(
        sh,
        "cargo test --workspace --exclude kinelet-python -- {on_real_video...}"
    )
    .run()?)
}

fn wasm_tests(sh: &Shell) -> Result<()> {
    let sh = wasm::shell(sh)?;
    let (firefox, geckodriver) = programs::firefox(&sh)?;
    // geckodriver looks for Firefox on PATH.
    if let Some(folder) = firefox.parent() {
        programs::put_last_on_path(&sh, folder.into())?;
    }
    sh.set_var("WASM_BINDGEN_TEST_TIMEOUT", "180");
    for (browser, driver_flag, driver) in [
        ("--chrome", "--chromedriver", CHROMEDRIVER.find()?),
        ("--firefox", "--geckodriver", geckodriver),
    ] {
        cmd!(
            sh,
            "wasm-pack test --headless --mode no-install {browser} {driver_flag} {driver}"
        )
        .arg("crate/web")
        .run()?;
    }
    Ok(())
}

/// Tells the tests where the browsers are.
fn find_browsers(sh: &Shell) -> Result<()> {
    sh.set_var("CHROMIUM", CHROMIUM.find()?);
    sh.set_var("FIREFOX", programs::firefox(sh)?.0);
    // Only Linux has it, so its tests are reported as skipped without it.
    if let Ok(driver) = WEBKIT_DRIVER.find() {
        sh.set_var("WEBKIT_DRIVER", driver);
    }
    Ok(())
}

/// With the features that the native tests give them, so that nothing is compiled again.
fn test_programs(sh: &Shell) -> Result<()> {
    Ok(cmd!(
        sh,
        "cargo build --workspace --exclude kinelet-python --bins --tests"
    )
    .run()?)
}

fn page_and_package_tests(sh: &Shell) -> Result<()> {
    find_browsers(sh)?;
    build::site(sh)?;
    npm::install(sh, "tests/runtimes")?;
    test_programs(sh)?;
    Ok(npm::exec(sh, "playwright test --config tests")?.run()?)
}

/// `args` go to Playwright, such as `--grep million`.
pub fn soak(sh: &Shell, args: &[&str]) -> Result<()> {
    FFMPEG.find()?;
    find_browsers(sh)?;
    build::site(sh)?;
    build::released_site(sh)?;
    build::puppet(sh)?;
    let playwright = npm::exec(sh, "playwright test --config tests/soak")?;
    Ok(playwright.args(args).run()?)
}

/// `args` go to Playwright, such as `--grep webpack`.
pub fn toolchains(sh: &Shell, args: &[&str]) -> Result<()> {
    FFMPEG.find()?;
    sh.set_var("CHROMIUM", CHROMIUM.find()?);
    build::site(sh)?;
    build::puppet(sh)?;
    npm::install(sh, "tests/toolchains")?;
    let playwright = npm::exec(sh, "playwright test --config tests/toolchains")?;
    Ok(playwright.args(args).run()?)
}
