//! What `dist/` holds.

use std::env::consts::EXE_SUFFIX;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::programs::NPM;
use crate::{npm, wasm};

/// The package's files that are copied as they are, and their names in it.
const PACKAGE_FILES: &[(&str, &str)] = &[
    ("www/package/manifest.json", "package.json"),
    ("docs/javascript.md", "README.md"),
    ("target/bindings/kinelet_bg.wasm", "kinelet.wasm"),
    ("target/bindings/teach_bg.wasm", "teach.wasm"),
    ("target/bindings/fusion_bg.wasm", "fusion.wasm"),
    ("target/types/fusion.d.ts", "fusion.d.ts"),
    ("target/types/teach-api.d.ts", "teach-api.d.ts"),
    ("target/types/teach.d.ts", "teach.d.ts"),
    ("target/types/index.d.ts", "index.d.ts"),
    ("target/types/api.d.ts", "api.d.ts"),
    ("models/default.kinelet", "default.kinelet"),
    // Wrangler bundles a file as bytes only if it ends in .bin.
    ("models/default.kinelet", "default.workerd.bin"),
    ("models/bases/version-1.kinelet", "version-1.kinelet"),
    ("models/bases/version-1.kinelet", "version-1.workerd.bin"),
    ("models/fitness.link", "fitness.link"),
    ("models/fitness.link", "fitness.workerd.bin"),
    ("models/default.md", "MODEL.md"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
];

/// The commit that users last had.
const RELEASE: &str = "f322b81";

pub fn everything(sh: &Shell) -> Result<()> {
    site(sh)?;
    binary(sh)
}

/// The page uses the built package, as anyone's page would.
pub fn site(sh: &Shell) -> Result<()> {
    package(sh)?;
    npm::exec(sh, "vite build www/page")?.run()?;
    sh.copy_file("models/default.md", "dist/site/model.txt")?;
    sh.copy_file("models/ixmas.md", "dist/site/ixmas.txt")?;
    offer_package(sh)
}

/// Builds the release's site once, as `target/release-site`, to test an update from it.
pub fn released_site(sh: &Shell) -> Result<()> {
    let built = sh.current_dir().join("target/release-site");
    if built.exists() {
        return Ok(());
    }
    // Within this workspace, cargo would take it for a member.
    let checkout = sh.create_temp_dir()?;
    let folder = checkout.path();
    cmd!(sh, "git clone --quiet --no-checkout . {folder}").run()?;
    let sh = wasm::shell(sh)?;
    sh.change_dir(folder);
    sh.set_var("CARGO_TARGET_DIR", folder.join("target"));
    cmd!(sh, "git checkout --quiet {RELEASE}").run()?;
    cmd!(sh, "cargo xtask dist site").run()?;
    Ok(cmd!(sh, "cp -R dist/site {built}").run()?)
}

/// The page's snippets import the package from the site, or install it from there.
fn offer_package(sh: &Shell) -> Result<()> {
    let copy = sh.create_dir("dist/site/package")?;
    // The folder of packed files is for bundlers alone.
    for file in sh
        .read_dir("dist/package")?
        .iter()
        .filter(|path| path.is_file())
    {
        sh.copy_file(file, &copy)?;
    }
    let npm = NPM.find()?;
    let tarball = cmd!(
        sh,
        "{npm} pack --silent --pack-destination target ./dist/package"
    )
    .read()?;
    sh.copy_file(format!("target/{tarball}"), "dist/site/kinelet.tgz")?;
    Ok(())
}

fn package(sh: &Shell) -> Result<()> {
    npm::install(sh, ".")?;
    wasm::build(sh)?;
    sh.remove_path("dist/package")?;
    npm::exec(sh, "tsc --project www/package")?.run()?;
    sh.create_dir("dist/package")?;
    for (source, name) in PACKAGE_FILES {
        sh.copy_file(source, format!("dist/package/{name}"))?;
    }
    Ok(cmd!(sh, "node www/package/build.js").run()?)
}

fn binary(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --release -p kinelet-cli").run()?;
    let bin = sh.create_dir("dist/bin")?;
    Ok(sh.copy_file(format!("target/release/kinelet{EXE_SUFFIX}"), bin)?)
}

/// The program that draws clips. The dev profile optimises it, and the tests share that build.
pub fn puppet(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo build -p kinelet-puppet").run()?)
}
