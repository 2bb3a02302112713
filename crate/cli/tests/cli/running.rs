//! A program that runs beside a test, and is killed when the test ends.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{json_lines, succeed};

pub struct Running {
    pub process: Child,
    output: Transcript,
    messages: Transcript,
}

struct Transcript(Arc<Mutex<String>>, JoinHandle<()>);

impl Transcript {
    fn of(pipe: impl Read + Send + 'static) -> Self {
        let text = Arc::new(Mutex::new(String::new()));
        let shared = text.clone();
        let reader = thread::spawn(move || {
            for line in BufReader::new(pipe).lines() {
                *shared.lock().unwrap() += &(line.unwrap() + "\n");
            }
        });
        Self(text, reader)
    }

    fn text(&self) -> String {
        self.0.lock().unwrap().clone()
    }
}

/// Whether `condition` comes true, given ample time.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(60) {
        if condition() {
            return true;
        }
        thread::sleep(Duration::from_millis(20));
    }
    false
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        Self {
            output: Transcript::of(process.stdout.take().unwrap()),
            messages: Transcript::of(process.stderr.take().unwrap()),
            process,
        }
    }

    pub fn events(&self) -> Vec<Value> {
        json_lines(self.output.text().as_bytes())
    }

    pub fn messages(&self) -> String {
        self.messages.text()
    }

    #[track_caller]
    pub fn await_events(&self, count: usize) {
        let came = eventually(|| self.events().len() >= count);
        assert!(came, "{}{}", self.output.text(), self.messages());
    }

    #[track_caller]
    pub fn await_message(&self, part: &str) {
        let came = eventually(|| self.messages().contains(part));
        assert!(came, "{part:?} not in: {}", self.messages());
    }

    /// Sends a signal such as `TERM`, then does as [`Self::finish`].
    #[track_caller]
    pub fn stop(&mut self, signal: &str) -> Vec<Value> {
        let kill = format!("kill -{signal} {}", self.process.id());
        succeed(Command::new("sh").args(["-c", &kill]));
        self.finish()
    }

    /// Every event of a program that must end by itself, with success.
    #[track_caller]
    pub fn finish(&mut self) -> Vec<Value> {
        let ended = eventually(|| self.output.1.is_finished() && self.messages.1.is_finished());
        assert!(
            ended && self.process.wait().unwrap().success(),
            "{}",
            self.messages()
        );
        self.events()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Events in short: `+sway -sway` is its `action` and its `actionend`.
pub fn outline(events: &[Value]) -> String {
    let word = |event: &Value| {
        let sign = if event["type"] == "action" { '+' } else { '-' };
        format!("{sign}{}", event["label"].as_str().unwrap())
    };
    events.iter().map(word).collect::<Vec<_>>().join(" ")
}
