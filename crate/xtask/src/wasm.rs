//! The toolchain for WebAssembly.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::programs::{from_cargo, from_conda, has, put_first_on_path};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// Each wasm's crate, and its name.
const MODULES: [(&str, &str); 4] = [
    ("crate/web", "kinelet"),
    ("crate/web-teach", "teach"),
    ("crate/web-fusion", "fusion"),
    ("crate/web-table", "table"),
];
const WASM_PACK_VERSION: &str = "0.14.0";

/// A shell in which `cargo` can build for wasm, with wasm-pack and wasm-bindgen on PATH.
pub fn shell(native: &Shell) -> Result<Shell> {
    let sh = native.clone();
    let bindgen = from_cargo(
        &sh,
        "wasm-bindgen",
        "wasm-bindgen-cli",
        &bindgen_version(&sh)?,
        // Its TLS library is half of the build, and serves only remote WebDrivers.
        &["--no-default-features"],
    )?;

    let libraries = cmd!(sh, "rustc --print target-libdir --target {TARGET}").read()?;
    if !sh.path_exists(libraries) {
        let added = cmd!(sh, "rustup target add {TARGET}").run();
        added.context("Rust has no wasm target. Install rustup, then retry.")?;
    }
    let wasm_pack = match has("micromamba") {
        true => from_conda(&sh, "wasm-tools", &["wasm-pack", "binaryen"])?,
        false => from_cargo(&sh, "wasm-pack", "wasm-pack", WASM_PACK_VERSION, &[])?,
    };
    put_first_on_path(&sh, wasm_pack)?;
    put_first_on_path(&sh, bindgen)?;
    Ok(sh)
}

/// Writes each wasm, its JavaScript and its types to `target/bindings`.
pub fn build(native: &Shell) -> Result<()> {
    let sh = shell(native)?;
    // wasm-pack fetches wasm-opt only in its normal mode.
    let has_optimiser = which::which_in("wasm-opt", sh.var_os("PATH"), ".").is_ok();
    let mode = if has_optimiser {
        "no-install"
    } else {
        "normal"
    };
    let out = sh.current_dir().join("target/bindings");
    for (folder, name) in MODULES {
        cmd!(
            sh,
            "wasm-pack --log-level warn build {folder} --mode {mode}"
        )
        .args(["--target", "web", "--profile", "wasm", "--no-pack"])
        .args(["--out-name", name, "--out-dir"])
        .arg(&out)
        .run()?;
    }
    Ok(())
}

/// The wasm-bindgen program must be of exactly the library's version.
fn bindgen_version(sh: &Shell) -> Result<String> {
    let id = cmd!(sh, "cargo pkgid wasm-bindgen").read()?;
    let (_, version) = id
        .rsplit_once('@')
        .context("cargo gave no version for wasm-bindgen")?;
    Ok(version.to_owned())
}
