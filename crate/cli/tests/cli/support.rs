//! A folder for each test, with video made in it and programs run in it.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// Options that make training quick. [`Scratch::with_clips`] writes the file that they name.
pub const QUICK: &str = "--settings small.json --augment 1";
const SMALL_SETTINGS: &str = r#"{"features": {"grid_rows": 72}, "cuboid": {"atoms": 8}, "track": {"atoms": 8}, "shape": {"atoms": 8}}"#;
pub const PEOPLE: [&str; 4] = ["p0", "p1", "p2", "p3"];

/// A model of the usual clips, and the cache's entries for the drawn clips that training adds to any.
static TRAINED: LazyLock<(Vec<u8>, Files)> = LazyLock::new(|| {
    let scratch = Scratch::with_clips();
    scratch.run(&format!("extract clips.csv {QUICK}"));
    let own = scratch.all_cache_entries();
    succeed(&mut scratch.kinelet(&format!("train clips.csv {QUICK} -o out.kinelet")));
    let drawn = scratch
        .all_cache_entries()
        .into_iter()
        .filter(|path| !own.contains(path));
    let drawn = drawn.map(|path| (path.file_name().unwrap().into(), fs::read(&path).unwrap()));
    (scratch.read("out.kinelet"), drawn.collect())
});

type Files = BTreeMap<OsString, Vec<u8>>;

pub struct Scratch(TempDir);

/// How a patch of texture moves in a clip.
#[derive(Clone, Copy)]
pub enum Movement {
    Still,
    Sway,
    Bounce,
    /// Once across the picture, rightwards for 1 and leftwards for -1.
    Cross(f64),
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// `clips/{bounce,sway}/p{0..3}.y4m`, listed with their subjects in `clips.csv`.
    pub fn with_clips() -> Self {
        let scratch = Self::new();
        scratch.write_clips([("bounce", Movement::Bounce), ("sway", Movement::Sway)]);
        scratch
    }

    /// Also `model.kinelet`, trained on those clips, and the clips `new/{bounce,sway,none}/p4.y4m`.
    pub fn with_model() -> Self {
        let scratch = Self::with_clips();
        scratch.write("model.kinelet", &TRAINED.0);
        for (label, movement) in [
            ("bounce", Movement::Bounce),
            ("sway", Movement::Sway),
            ("none", Movement::Still),
        ] {
            scratch.write(&format!("new/{label}/p4.y4m"), film(&[movement], 4));
        }
        scratch
    }

    pub fn write_clips(&self, actions: [(&str, Movement); 2]) {
        let mut list = String::from("path,label,subject\n");
        for (label, movement) in actions {
            for (number, person) in PEOPLE.iter().enumerate() {
                let path = format!("clips/{label}/{person}.y4m");
                self.write(&path, film(&[movement], number));
                list += &format!("{path},{label},{person}\n");
            }
        }
        self.write("clips.csv", list);
        self.write("small.json", SMALL_SETTINGS);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Those of the test's own clips.
    pub fn cache_entries(&self) -> Vec<PathBuf> {
        let mut entries = self.all_cache_entries();
        entries.retain(|path| !TRAINED.1.contains_key(path.file_name().unwrap()));
        entries
    }

    fn all_cache_entries(&self) -> Vec<PathBuf> {
        fs::read_dir(self.path("cache"))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect()
    }

    /// `arguments` are split at spaces, here and below.
    fn program(&self, name: &str, arguments: &str) -> Command {
        let mut command = Command::new(name);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command
    }

    #[track_caller]
    pub fn ffmpeg(&self, arguments: &str) {
        succeed(&mut self.program("ffmpeg", &format!("-nostdin -v error {arguments}")));
    }

    /// Copies an MP4 file, noting in it as a phone does that it is to be shown turned anticlockwise.
    pub fn rotate(&self, from: &str, to: &str) {
        // ffmpeg's option for this differs between versions, so the track's matrix is written here.
        let mut bytes = self.read(from);
        let matrix = bytes.windows(4).rposition(|name| name == b"tkhd").unwrap() + 44;
        let turn = [0, -1 << 16, 0, 1 << 16, 0].map(i32::to_be_bytes).concat();
        bytes[matrix..matrix + turn.len()].copy_from_slice(&turn);
        self.write(to, bytes);
    }

    pub fn kinelet(&self, arguments: &str) -> Command {
        self.confined(env!("CARGO_BIN_EXE_kinelet"), arguments)
    }

    /// A line of shell, with the binary on its `PATH`.
    pub fn shell(&self, line: &str) -> Command {
        let binary = Path::new(env!("CARGO_BIN_EXE_kinelet"));
        let path = format!(
            "{}:{}",
            binary.parent().unwrap().display(),
            env::var("PATH").unwrap()
        );
        let mut command = self.confined("bash", "-o pipefail -c");
        command.arg(line).env("PATH", path).stdin(Stdio::null());
        command
    }

    /// Keeps its cache and state in this folder.
    fn confined(&self, name: &str, arguments: &str) -> Command {
        let mut command = self.program(name, arguments);
        command.env("KINELET_CACHE", self.path("cache"));
        command.env("KINELET_STATE", self.path("state"));
        command
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        // Drawing takes longer than all the rest.
        if arguments.starts_with("train") || arguments.starts_with("eval") {
            for (name, bytes) in &TRAINED.1 {
                self.write(&format!("cache/{}", name.display()), bytes);
            }
        }
        String::from_utf8(succeed(&mut self.kinelet(arguments)).stdout).unwrap()
    }

    /// The lines of `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        json_lines(self.run(&format!("{arguments} --json")).as_bytes())
    }

    /// The bytes of `out.kinelet`, trained quickly.
    #[track_caller]
    pub fn train(&self, arguments: &str) -> Vec<u8> {
        assert_eq!(
            self.run(&format!("train {arguments} {QUICK} -o out.kinelet")),
            ""
        );
        self.read("out.kinelet")
    }
}

/// A path within the real footage, which is kept beside the checkout.
pub fn real_data(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/data")
        .join(path)
}

pub fn json_lines(output: &[u8]) -> Vec<Value> {
    str::from_utf8(output)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
}

/// Runs a command that must fail, without a panic, saying each of `parts`.
#[track_caller]
pub fn refuse(command: &mut Command, parts: &[&str]) -> Output {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{command:?}: {message}"
    );
    assert!(
        parts.iter().all(|part| message.contains(part)),
        "{parts:?} not in: {message}"
    );
    output
}

/// A y4m video with three seconds of each movement. Each person has their own texture and pace.
pub fn film(movements: &[Movement], person: usize) -> Vec<u8> {
    const SIZE: (u32, u32) = (96, 72);
    const FRAMES: u32 = 45;
    let person = person as f64;
    let mut video = format!("YUV4MPEG2 W{} H{} F15:1 Ip A1:1 Cmono\n", SIZE.0, SIZE.1).into_bytes();
    for (movement, frame) in movements
        .iter()
        .flat_map(|movement| (0..FRAMES).map(move |frame| (movement, frame)))
    {
        let progress = f64::from(frame) / f64::from(FRAMES);
        let swing = (11.0 + person % 3.0) * (TAU * progress * (4.0 - person % 2.0)).sin();
        let (dx, dy) = match movement {
            Movement::Still => (0.0, 0.0),
            Movement::Sway => (swing, 0.0),
            Movement::Bounce => (0.0, swing),
            Movement::Cross(direction) => (direction * (progress - 0.5) * 66.0, person - 2.0),
        };
        video.extend(b"FRAME\n");
        video.extend((0..SIZE.0 * SIZE.1).map(|pixel| {
            let (x, y) = (
                f64::from(pixel % SIZE.0) - 48.0 - dx,
                f64::from(pixel / SIZE.0) - 36.0 - dy,
            );
            let cover = (14.0 - x.abs().max(y.abs())).clamp(0.0, 1.0);
            let texture = (x * 0.45 + person).sin() * (y * 0.4 + 2.0 * person).sin();
            (70.0 + cover * (90.0 + 70.0 * texture)) as u8
        }));
    }
    video
}
