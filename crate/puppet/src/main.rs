//! Writes a drawn figure's actions to standard output as y4m video.

use clap::{CommandFactory, Parser, error::ErrorKind};
use kinelet_puppet::{Scene, Script};
use std::io::{self, Write};

/// Writes y4m video of a drawn figure to standard output.
#[derive(Parser)]
struct Arguments {
    /// What the figure does in turn, such as wave,still,punch
    #[arg(required = true, value_delimiter = ',', value_name = "ACTION")]
    actions: Vec<String>,
    /// Chooses the figure, the room and the style of each action
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value = "320x240", value_name = "WxH", value_parser = parse_size)]
    size: (usize, usize),
    #[arg(long, default_value_t = 30)]
    fps: u32,
    /// The usual form of each action, well lit and without noise
    #[arg(long)]
    clean: bool,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()))
        .ok_or("write it like 480x360")
}

fn write_y4m(scene: &Scene, out: &mut impl Write) -> io::Result<()> {
    let (width, height, fps) = (scene.width(), scene.height(), scene.fps());
    writeln!(
        out,
        "YUV4MPEG2 W{width} H{height} F{fps}:1 Ip A1:1 C420jpeg"
    )?;
    let chroma = vec![128; 2 * width.div_ceil(2) * height.div_ceil(2)];
    let mut luma = Vec::new();
    for frame in 0..scene.frames() {
        scene.render(frame, &mut luma);
        // Readers take y4m to be in limited range.
        for level in &mut luma {
            *level = 16 + ((u16::from(*level) * 219 + 127) / 255) as u8;
        }
        out.write_all(b"FRAME\n")?;
        out.write_all(&luma)?;
        out.write_all(&chroma)?;
    }
    out.flush()
}

fn main() -> io::Result<()> {
    let arguments = Arguments::parse();
    let actions: Vec<_> = arguments.actions.iter().map(String::as_str).collect();
    let script = Script {
        actions: &actions,
        seed: arguments.seed,
        width: arguments.size.0,
        height: arguments.size.1,
        fps: arguments.fps,
        clean: arguments.clean,
    };
    let refuse = |message| Arguments::command().error(ErrorKind::InvalidValue, message);
    let scene = script.scene().unwrap_or_else(|why| refuse(why).exit());
    match write_y4m(&scene, &mut io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
