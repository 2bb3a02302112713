//! Programs that the tasks run: found on PATH, or installed in the user's cache folder.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const GECKODRIVER_VERSION: &str = "0.37.1";

/// A program that the system's package manager provides.
#[derive(Clone, PartialEq)]
pub struct Program {
    names: &'static [&'static str],
    /// Its packages, with spaces between.
    pub debian: &'static str,
    pub brew: &'static str,
}

pub const NPM: Program = Program {
    names: &["npm"],
    debian: "npm",
    brew: "node",
};
pub const PYTHON: Program = Program {
    names: &["python3", "python"],
    debian: "python3 python3-venv",
    brew: "python",
};
pub const FFMPEG: Program = Program {
    names: &["ffmpeg"],
    debian: "ffmpeg",
    brew: "ffmpeg",
};
pub const MOSQUITTO: Program = Program {
    names: &["mosquitto", "/usr/sbin/mosquitto"],
    debian: "mosquitto",
    brew: "mosquitto",
};
pub const OPENSSL: Program = Program {
    names: &["openssl"],
    debian: "openssl",
    brew: "openssl",
};
pub const CHROMIUM: Program = Program {
    names: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    debian: "chromium",
    brew: "google-chrome",
};
pub const CHROMEDRIVER: Program = Program {
    names: &["chromedriver"],
    debian: "chromium-driver",
    brew: "chromedriver",
};
pub const WEBKIT_DRIVER: Program = Program {
    names: &["WebKitWebDriver"],
    debian: "webkit2gtk-driver xvfb gstreamer1.0-libav",
    brew: "",
};
pub const FIREFOX: Program = Program {
    names: &[
        "firefox",
        "firefox-esr",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
    ],
    debian: "firefox-esr",
    brew: "firefox",
};
impl Program {
    pub fn find(&self) -> Result<PathBuf> {
        let found = self.names.iter().find_map(|name| which::which(name).ok());
        let (name, debian, brew) = (self.names[0], self.debian, self.brew);
        found.with_context(|| format!("{name} is not on PATH. Install it with `sudo apt-get install {debian}` or `brew install {brew}`."))
    }
}

pub fn has(name: &str) -> bool {
    which::which(name).is_ok()
}

/// Firefox and its driver: the system's, or else conda-forge's. Debian has no driver, so it is built.
pub fn firefox(sh: &Shell) -> Result<(PathBuf, PathBuf)> {
    match (FIREFOX.find(), which::which("geckodriver")) {
        (Ok(firefox), Ok(driver)) => Ok((firefox, driver)),
        _ if has("micromamba") => {
            let bin = from_conda(sh, "firefox", &["firefox", "geckodriver"])?;
            Ok((bin.join("firefox"), bin.join("geckodriver")))
        }
        (firefox, _) => {
            let driver = from_cargo(sh, "geckodriver", "geckodriver", GECKODRIVER_VERSION, &[]);
            Ok((firefox?, driver?.join("geckodriver")))
        }
    }
}

/// The checker of GitHub's workflows, if it is installed or conda-forge can give it.
pub fn actionlint(sh: &Shell) -> Result<Option<PathBuf>> {
    match which::which("actionlint") {
        Err(_) if has("micromamba") => Ok(Some(
            from_conda(sh, "actionlint", &["actionlint"])?.join("actionlint"),
        )),
        found => Ok(found.ok()),
    }
}

/// Tools outlive a checkout, because some take minutes to build.
pub fn cached(name: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("there is no cache folder: set HOME")?;
    Ok(cache.join("kinelet").join(name))
}

/// Installs conda-forge packages once, and returns the folder of their programs.
pub fn from_conda(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = cached(name)?;
    // An interrupted installation leaves the folder without every package's record.
    let records = sh.read_dir(prefix.join("conda-meta")).unwrap_or_default();
    let installed = |package: &&str| {
        let start = format!("{}-", package.replace('=', "-"));
        let mut names = records.iter().filter_map(|path| path.file_name()?.to_str());
        names.any(|name| name.starts_with(&start))
    };
    if !packages.iter().all(installed) {
        cmd!(
            sh,
            "micromamba create -y -p {prefix} -c conda-forge {packages...}"
        )
        .run()?;
    }
    Ok(prefix.join("bin"))
}

/// Builds a crate's program once, and returns the folder that holds it.
pub fn from_cargo(
    sh: &Shell,
    program: &str,
    package: &str,
    version: &str,
    flags: &[&str],
) -> Result<PathBuf> {
    let root = cached(&format!("{program}-{version}"))?;
    let bin = root.join("bin");
    if which::which(bin.join(program)).is_err() {
        // Optimising takes minutes, and would save a second in each build.
        cmd!(
            sh,
            "cargo install {package}@{version} --locked --debug --root {root} {flags...}"
        )
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false")
        .run()?;
    }
    Ok(bin)
}

pub fn put_first_on_path(sh: &Shell, folder: PathBuf) -> Result<()> {
    let path = sh.var_os("PATH").unwrap_or_default();
    let folders = [folder].into_iter().chain(env::split_paths(&path));
    sh.set_var("PATH", env::join_paths(folders)?);
    Ok(())
}

pub fn put_last_on_path(sh: &Shell, folder: PathBuf) -> Result<()> {
    let path = sh.var_os("PATH").unwrap_or_default();
    sh.set_var(
        "PATH",
        env::join_paths(env::split_paths(&path).chain([folder]))?,
    );
    Ok(())
}
