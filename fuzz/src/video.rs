//! What ffmpeg writes: its pictures, and its log, which repeats text from the video.

// Private to the command line, and in need of nothing else from it.
#[allow(dead_code)]
#[path = "../../crate/cli/src/video/log.rs"]
mod log;
#[path = "../../crate/cli/src/video/pgm.rs"]
mod pgm;

use kinelet_cli::video::GreyFrame;

use crate::Parser;

pub const FFMPEG: Parser = Parser {
    name: "ffmpeg",
    read: |mut bytes| {
        let complaints = log::read(bytes, drop);
        _ = complaints.verdict(false);
        _ = complaints.stream_verdict(false);
        let mut frame = GreyFrame::default();
        while let Ok(true) = pgm::read(&mut bytes, &mut frame) {
            assert_eq!(frame.pixels.len(), frame.width * frame.height);
        }
    },
    seeds: || {
        let log = "frame:1 pts:40000 pts_time:0.04\n[error] file:a.mp4: partial file\n";
        ["P5\n2 2\n255\nabcdP5\n1 1\n255\na", log]
            .map(Vec::from)
            .into()
    },
};
