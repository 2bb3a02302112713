//! `cargo xtask`: every job that a fresh clone needs, each of which sets up its own tools.

mod bench;
mod build;
mod check;
mod media;
mod npm;
mod programs;
mod python;
mod setup;
mod wasm;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  demo [ARGS...]      Build the page and serve it (ARGS go to `vite preview`, such as --port 8000)
  test [STAGE...]     Run every check, or some of: lint, rust, python, wasm, web
  setup               Install the system programs that the tests lack, with apt-get
  dist [site]         Write dist/site, dist/package and, unless told `site`, dist/bin/kinelet
  dist python         Write the wheel to dist/python
  soak [ARGS...]      Run the long tests: a million frames, 200 starts and stops, and fuzzing
  toolchains          Try the package in Vite, webpack, Next.js, esbuild, Rollup and Jest
  bench [PART...]     Measure every speed and size beside the peers, or some of: frames, live,
                      loading, teaching, growth, page, core, cli
  protocol ARGS...    Run an evaluation protocol on ../shared/data
  model [--ixmas]     Rebuild the default model, or the IXMAS one
  sample              Redraw the page's sample video
  picture             Retake docs/page.gif";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let sh = &Shell::new()?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    sh.change_dir(root.context("xtask must sit in crate/xtask")?);
    // The tasks and the tests look for what cargo builds here, whatever the user's own setting.
    sh.set_var("CARGO_TARGET_DIR", sh.current_dir().join("target"));

    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demo", ref args @ ..] => demo(sh, args),
        ["test", ref stages @ ..] => check::run(sh, stages),
        ["setup"] => setup::install(sh, check::STAGES),
        ["dist", "site"] => build::site(sh),
        ["dist", "python"] => python::dist(sh).map(drop),
        ["dist"] => build::everything(sh),
        ["soak", ref args @ ..] => check::soak(sh, args),
        ["toolchains", ref args @ ..] => check::toolchains(sh, args),
        ["bench", ref parts @ ..] => bench::run(sh, parts),
        ["protocol", ref args @ ..] => protocol(sh, args),
        ["model", ref args @ ..] => protocol(sh, &[&["model"], args].concat()),
        ["sample"] => media::sample(sh),
        ["picture"] => media::picture(sh),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("cannot understand `{}`\n\n{USAGE}", args.join(" ")),
    }
}

fn demo(sh: &Shell, args: &[&str]) -> Result<()> {
    build::site(sh)?;
    Ok(npm::exec(sh, "vite preview www/page")?.args(args).run()?)
}

fn protocol(sh: &Shell, args: &[&str]) -> Result<()> {
    Ok(cmd!(sh, "cargo run --release -p kinelet-protocols -- {args...}").run()?)
}
