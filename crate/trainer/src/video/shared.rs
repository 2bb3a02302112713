//! Several small clips, decoded by one ffmpeg into memory. No frame touches the disk.

use std::io::{self, Cursor, PipeReader, Read};
use std::process::Stdio;
use std::thread;

use command_fds::{CommandFdExt, FdMapping};

use super::ffmpeg::Ffmpeg;
use super::y4m::Layout;
use super::{Video, log};
use crate::data::Clip;

/// The memory that one clip's frames may take. A longer clip is streamed instead.
const MAX_DECODED_BYTES: usize = 16 << 20;
/// The first descriptor after the standard streams.
const FIRST_PIPE: i32 = 3;

/// Nothing if ffmpeg had any complaint.
pub fn decode(clips: &[&Clip]) -> Option<Vec<Option<Video>>> {
    let mut ffmpeg = Ffmpeg::new();
    for clip in clips {
        ffmpeg.command.args(["-threads", "1"]);
        ffmpeg.input(clip).ok()?;
    }
    let (mut readers, mut writers) = (Vec::new(), Vec::new());
    let mut pipe = || {
        let ((reader, writer), child_fd) = (io::pipe().ok()?, FIRST_PIPE + readers.len() as i32);
        let parent_fd = writer.into();
        readers.push(reader);
        writers.push(FdMapping {
            parent_fd,
            child_fd,
        });
        Some(format!("pipe:{child_fd}"))
    };
    for (input, clip) in clips.iter().enumerate() {
        // With more than one video stream this fails, and the clip is then decoded alone.
        ffmpeg.command.args([
            "-map",
            &format!("{input}:V"),
            "-fs",
            &MAX_DECODED_BYTES.to_string(),
        ]);
        ffmpeg.output(clip, &pipe()?, &pipe()?);
    }
    ffmpeg
        .command
        .stdout(Stdio::null())
        .fd_mappings(writers)
        .ok()?;
    let process = ffmpeg.spawn().ok()?;
    // The pipes end only once our own copies of them are closed.
    drop(ffmpeg);
    let (output, piped) = thread::scope(|scope| {
        let readers = Vec::from_iter(
            readers
                .into_iter()
                .map(|reader| scope.spawn(|| drain(reader))),
        );
        let output = process.wait_with_output();
        (
            output,
            Vec::from_iter(
                readers
                    .into_iter()
                    .map(|reader| reader.join().unwrap_or_default()),
            ),
        )
    });
    let output = output.ok()?;
    let complaints = log::read(output.stderr.as_slice(), drop);
    complaints
        .verdict(output.status.success())
        .ok()
        .filter(|()| complaints.first_error.is_none())?;
    let mut piped = piped.into_iter();
    Some(
        clips
            .iter()
            .map(|clip| video(clip, piped.next()?, &piped.next()?))
            .collect(),
    )
}

fn drain(mut reader: PipeReader) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map_or(Vec::new(), |_| bytes)
}

fn video(clip: &Clip, pictures: Vec<u8>, log: &[u8]) -> Option<Video> {
    let mut times = Vec::new();
    log::read(log, |seconds| times.push(seconds));
    let mut frames = pictures.as_slice();
    let layout = Layout::read(&mut frames).ok()??;
    // A change of picture size restarts ffmpeg's filters, which may then lose times.
    let all_timed = times.len() * layout.frame_bytes() == frames.len();
    (all_timed && pictures.len() < MAX_DECODED_BYTES)
        .then(|| Video::new(clip, Cursor::new(pictures), times.into_iter()))
}
