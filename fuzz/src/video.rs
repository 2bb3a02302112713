//! What ffmpeg writes: its pictures, and its log, which repeats text from the video.

// Private to the command line, and in need of nothing else from it.
#[allow(dead_code)]
#[path = "../../crate/trainer/src/video/log.rs"]
mod log;
#[allow(dead_code)]
#[path = "../../crate/trainer/src/video/y4m.rs"]
mod y4m;

use kinelet_cli::video::GreyFrame;

use crate::Parser;

pub const FFMPEG: Parser = Parser {
    name: "ffmpeg",
    read: |mut bytes| {
        let complaints = log::read(bytes, drop);
        _ = complaints.verdict(false);
        _ = complaints.stream_verdict(false);
        let mut frame = GreyFrame::default();
        let Ok(Some(layout)) = y4m::Layout::read(&mut bytes) else {
            return;
        };
        while let Ok(true) = layout.read_frame(&mut bytes, &mut frame) {
            assert_eq!(frame.pixels.len(), frame.width * frame.height);
        }
    },
    seeds: || {
        let log = "frame:1 pts:40000 pts_time:0.04\n[error] file:a.mp4: partial file\n";
        let video = "YUV4MPEG2 W2 H2 C420jpeg XCOLORRANGE=LIMITED\nFRAME\nabcdefFRAME\nabcdef";
        [video, log].map(Vec::from).into()
    },
};
