//! The `kinelet` binary.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    kinelet_cli::run(env::args_os()).into()
}
