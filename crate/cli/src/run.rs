//! The `kinelet` command, which the binary and the Python wheel both run.

use std::ffi::OsString;
use std::io;

use clap::Parser;

use crate::commands::{
    self, adapt, eval, extract, forget, hub, inspect, points, predict, segments, teach, train,
    watch,
};

/// Recognises human actions in video, and learns new ones.
///
/// Results go to standard output, progress to standard error. Video is decoded by ffmpeg.
#[derive(Parser)]
#[command(name = "kinelet", bin_name = "kinelet", version)]
enum Command {
    Train(train::Train),
    Teach(teach::Teach),
    Adapt(adapt::Adapt),
    Eval(eval::Eval),
    Predict(predict::Predict),
    Segments(segments::Segments),
    Watch(watch::Watch),
    Hub(hub::Hub),
    Forget(forget::Forget),
    Extract(extract::Extract),
    Points(points::Points),
    Inspect(inspect::Inspect),
}

/// Runs a command line, whose first word is the program's name, and gives its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let out = &mut io::stdout();
    let command = match Command::try_parse_from(words) {
        Ok(command) => command,
        Err(error) if error.use_stderr() => {
            // It may quote an address that holds a password.
            crate::progress::note(error.to_string().trim_end());
            return 2;
        }
        Err(help) => help.exit(),
    };
    let result = match command {
        Command::Train(command) => command.run(),
        Command::Teach(command) => command.run(out),
        Command::Adapt(command) => command.run(out),
        Command::Eval(command) => command.run(out),
        Command::Predict(command) => command.run(out),
        Command::Watch(command) => command.run(out),
        Command::Hub(command) => command.run(out),
        Command::Forget(command) => command.run(),
        Command::Segments(command) => command.run(out),
        Command::Extract(command) => command.run(),
        Command::Points(command) => command.run(out),
        Command::Inspect(command) => command.run(out),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            commands::report(&error);
            1
        }
        _ => 0,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
