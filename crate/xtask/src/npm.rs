//! The JavaScript tools.

use std::path::Path;

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::programs::NPM;

/// Installs a folder's packages, unless those of this very lock file are there.
pub fn install(sh: &Shell, folder: &str) -> Result<()> {
    let lock = sh.read_file(Path::new(folder).join("package-lock.json"))?;
    let stamp = Path::new(folder).join("node_modules/.installed-lock.json");
    if sh.read_file(&stamp).ok().as_ref() != Some(&lock) {
        let npm = NPM.find()?;
        cmd!(sh, "{npm} ci --prefix {folder} --no-audit --no-fund").run()?;
        sh.write_file(stamp, lock)?;
    }
    Ok(())
}

/// A command line of one of the workspace's own tools.
pub fn exec<'a>(sh: &'a Shell, line: &str) -> Result<Cmd<'a>> {
    install(sh, ".")?;
    let (npm, words) = (NPM.find()?, line.split(' '));
    Ok(cmd!(sh, "{npm} exec --no -- {words...}"))
}
