//! Runs the user's command for each action, beside the watching.

use std::ffi::OsString;
use std::io;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use kinelet::{Event, PersonEvent};

use crate::progress::note;

/// Commands keep their order, but one that runs for longer than this no longer holds up the next.
const PATIENCE: Duration = Duration::from_secs(1);
/// A command that never ends must not fill the machine.
const MOST_RUNNING: usize = 32;
const GLANCE: Duration = Duration::from_millis(2);

/// Windows's `cmd` is not used, since it splices a variable into the line before parsing it.
const SHELL: &[&str] = if cfg!(windows) {
    &["powershell", "-NoProfile", "-Command"]
} else {
    &["sh", "-c"]
};

/// The event reaches the command in environment variables alone, so a label can never be run.
pub struct Exec {
    line: OsString,
    keeps_stdout: bool,
    queue: Sender<Command>,
    runner: JoinHandle<()>,
}

impl Exec {
    /// With `keeps_stdout`, what the command prints goes to standard error.
    pub fn new(line: OsString, keeps_stdout: bool) -> Self {
        let (queue, commands) = mpsc::channel();
        let runner = thread::spawn(|| run_in_turn(commands));
        Self {
            line,
            keeps_stdout,
            queue,
            runner,
        }
    }

    pub fn event(&self, whole: &PersonEvent) {
        let Event::Action {
            label,
            score,
            start,
            at,
        } = &whole.event
        else {
            return;
        };
        let mut command = Command::new(SHELL[0]);
        // Standard input may be the video.
        command
            .args(&SHELL[1..])
            .arg(&self.line)
            .stdin(Stdio::null());
        command.envs([
            ("KINELET_LABEL", label.clone()),
            ("KINELET_SCORE", format!("{score:.3}")),
            ("KINELET_START", format!("{start:.3}")),
            ("KINELET_AT", format!("{at:.3}")),
            ("KINELET_PERSON", whole.person.unwrap_or(1).to_string()),
        ]);
        if self.keeps_stdout {
            command.stdout(io::stderr());
        }
        self.queue
            .send(command)
            .expect("the runner outlives the queue");
    }

    /// Waits for every command to end.
    pub fn finish(self) {
        drop(self.queue);
        self.runner.join().expect("the runner does not panic");
    }
}

fn run_in_turn(commands: Receiver<Command>) {
    let mut running = Vec::new();
    for mut command in commands {
        running.retain_mut(is_running);
        if running.len() >= MOST_RUNNING {
            note(format!(
                "warning: --exec was skipped, since {MOST_RUNNING} earlier commands have not ended"
            ));
            continue;
        }
        match command.spawn() {
            Ok(mut child) => {
                let began = Instant::now();
                while is_running(&mut child) {
                    if began.elapsed() > PATIENCE {
                        running.push(child);
                        break;
                    }
                    thread::sleep(GLANCE);
                }
            }
            Err(error) => note(format!(
                "warning: --exec could not start {}: {error}",
                SHELL[0]
            )),
        }
    }
    while !running.is_empty() {
        thread::sleep(GLANCE);
        running.retain_mut(is_running);
    }
}

/// Reports a command that has failed.
fn is_running(child: &mut Child) -> bool {
    let status = child.try_wait();
    if let Ok(Some(status)) = &status
        && !status.success()
    {
        note(format!("warning: the command of --exec failed ({status})"));
    }
    matches!(status, Ok(None))
}
