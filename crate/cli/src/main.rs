//! The `kinelet` binary.

mod commands;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use commands::{eval, inspect, points, predict, train, watch};

/// Recognises human actions in video, and learns new ones.
///
/// Results go to standard output, progress to standard error. Video is decoded by ffmpeg.
#[derive(Parser)]
#[command(name = "kinelet", version)]
enum Command {
    Train(train::Train),
    Eval(eval::Eval),
    Predict(predict::Predict),
    Watch(watch::Watch),
    Points(points::Points),
    Inspect(inspect::Inspect),
}

fn main() -> ExitCode {
    let out = &mut io::stdout();
    let result = match Command::parse() {
        Command::Train(command) => command.run(),
        Command::Eval(command) => command.run(out),
        Command::Predict(command) => command.run(out),
        Command::Watch(command) => command.run(out),
        Command::Points(command) => command.run(out),
        Command::Inspect(command) => command.run(out),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            commands::report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
