//! A copy of a video as the recogniser sees it, in grey, with its points and action in colour.

use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Stdio};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, ensure};
use font8x8::{BASIC_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};
use kinelet::{Point, Recognizer};

use crate::video::{self, Ffmpeg, GreyFrame};

const FPS: f64 = 30.0;
/// Smaller video is enlarged, to leave room for the label.
const LEAST_SIDE: usize = 240;
const POINT: [u8; 3] = [60, 230, 120];
const TEXT: [u8; 3] = [255, 220, 0];
/// A picture is written again for this many frames at most. After that it stays by its timestamp.
const LONGEST_HOLD: usize = 150;

pub struct AnnotatedCopy {
    path: PathBuf,
    encoder: Option<Encoder>,
    canvas: Canvas,
    /// The number of the copy's next frame.
    next: u64,
}

struct Encoder {
    process: Child,
    first_error: JoinHandle<Option<String>>,
}

impl AnnotatedCopy {
    pub fn new(path: &Path) -> Result<Self> {
        ensure!(
            !path.exists(),
            "{} exists, and a video is never replaced. Remove it, or choose another name",
            path.display()
        );
        Ok(Self {
            path: path::absolute(path)?,
            encoder: None,
            canvas: Canvas::default(),
            next: 0,
        })
    }

    /// Adds the frame that `recognizer` has just taken, at its time on the clock of the events.
    pub fn push(&mut self, grey: &GreyFrame, seconds: f64, recognizer: &Recognizer) -> Result<()> {
        if self.encoder.is_none() {
            self.start(grey)?;
        }
        let due = (seconds * FPS).round() as u64;
        for _ in (self.next..due).take(LONGEST_HOLD) {
            self.write()?;
        }
        self.next = self.next.max(due);
        self.canvas.fill(grey);
        (recognizer.points().iter()).for_each(|point| self.canvas.ring(point));
        let actions = recognizer.people().filter_map(|person| person.current);
        self.canvas.caption(&Vec::from_iter(actions).join(", "));
        Ok(())
    }

    /// Completes the file.
    pub fn finish(&mut self) -> Result<()> {
        if self.encoder.is_some() {
            self.write()?;
        }
        self.close()
    }

    fn start(&mut self, first: &GreyFrame) -> Result<()> {
        let zoom = LEAST_SIDE.div_ceil(first.width.max(first.height));
        // Players expect even sides.
        let [width, height] =
            [first.width, first.height].map(|side| (side * zoom).next_multiple_of(2));
        self.canvas = Canvas {
            pixels: vec![[0; 3]; width * height],
            width,
            height,
        };
        let mut ffmpeg = Ffmpeg::new();
        let command = ffmpeg.command.stdin(Stdio::piped()).stdout(Stdio::null());
        // IVF is the simplest container that gives raw pictures a time.
        command.args(["-f", "ivf", "-c:v", "rawvideo", "-i", "pipe:0"]);
        command.args(["-fps_mode", "passthrough", "-pix_fmt", "yuv420p", "-n"]);
        command.arg(video::url(&self.path));
        // Out of Ctrl-C's reach, so that it writes every frame.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut process = ffmpeg.spawn()?;
        let log = process.stderr.take().expect("it is piped");
        self.encoder = Some(Encoder {
            process,
            first_error: thread::spawn(|| video::read_log(log, drop).first_error),
        });
        let size = [width, height].map(|side| (side as u16).to_le_bytes());
        let rate = [FPS as u32, 1, 0, 0].map(u32::to_le_bytes);
        self.send(&[
            b"DKIF\0\0\x20\0RGB\x18",
            size.as_flattened(),
            rate.as_flattened(),
        ])
    }

    fn write(&mut self) -> Result<()> {
        let pixels = self.canvas.pixels.concat();
        let (length, number) = ((pixels.len() as u32).to_le_bytes(), self.next.to_le_bytes());
        self.next += 1;
        self.send(&[&length, &number, &pixels])
    }

    fn send(&mut self, parts: &[&[u8]]) -> Result<()> {
        let input = (self.encoder.as_mut()).and_then(|encoder| encoder.process.stdin.as_mut());
        if input.is_some_and(|input| parts.iter().all(|part| input.write_all(part).is_ok())) {
            return Ok(());
        }
        // The encoder's reason says more than a broken pipe.
        self.close()?;
        None.with_context(|| self.failure("ffmpeg stopped early"))
    }

    fn close(&mut self) -> Result<()> {
        let Some(mut encoder) = self.encoder.take() else {
            return Ok(());
        };
        let succeeded = encoder.process.wait()?.success();
        let error = encoder.first_error.join().ok().flatten();
        ensure!(
            succeeded && error.is_none(),
            self.failure(error.as_deref().unwrap_or("ffmpeg failed"))
        );
        Ok(())
    }

    fn failure(&self, reason: &str) -> String {
        format!(
            "cannot write {} ({reason}). Name an .mp4, .mkv or .webm file in a folder that has room",
            self.path.display()
        )
    }
}

#[derive(Default)]
struct Canvas {
    pixels: Vec<[u8; 3]>,
    width: usize,
    height: usize,
}

impl Canvas {
    /// Stretches the picture over the canvas.
    fn fill(&mut self, grey: &GreyFrame) {
        for (y, row) in self.pixels.chunks_mut(self.width).enumerate() {
            let from = &grey.pixels[y * grey.height / self.height * grey.width..];
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = [from[x * grey.width / self.width]; 3];
            }
        }
    }

    fn ring(&mut self, point: &Point) {
        let (width, height) = (self.width as f32, self.height as f32);
        let (radius, pen) = (point.radius * height, self.height / 480 + 1);
        let steps = (7.0 * radius) as usize + 1;
        for step in 0..steps {
            let (sin, cos) = (std::f32::consts::TAU * step as f32 / steps as f32).sin_cos();
            let (x, y) = (
                point.x * width + radius * cos,
                point.y * height + radius * sin,
            );
            if x >= 0.0 && y >= 0.0 {
                self.square(x as usize, y as usize, pen, POINT);
            }
        }
    }

    fn caption(&mut self, text: &str) {
        let dot = self.width.min(self.height) / 120 + 1;
        for (place, letter) in text.chars().enumerate() {
            let rows = (BASIC_FONTS.get(letter))
                .or_else(|| LATIN_FONTS.get(letter))
                .or_else(|| GREEK_FONTS.get(letter))
                .or_else(|| HIRAGANA_FONTS.get(letter))
                .or_else(|| BASIC_FONTS.get('?'));
            let left = (8 * place + 1) * dot;
            // Each backing square starts where the last letter ends.
            self.square(if place == 0 { 0 } else { left }, 0, 10 * dot, [0; 3]);
            for (y, bits) in rows.into_iter().flatten().enumerate() {
                for x in (0..8).filter(|x| bits >> x & 1 == 1) {
                    self.square(left + x * dot, (y + 1) * dot, dot, TEXT);
                }
            }
        }
    }

    fn square(&mut self, left: usize, top: usize, side: usize, colour: [u8; 3]) {
        for row in self.pixels.chunks_mut(self.width).skip(top).take(side) {
            (row.iter_mut().skip(left).take(side)).for_each(|pixel| *pixel = colour);
        }
    }
}
