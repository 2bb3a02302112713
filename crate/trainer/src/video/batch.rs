//! Many clips at once. Starting ffmpeg takes longer than decoding a small clip, so clips share a
//! process. On any complaint each gets its own, which tells whose fault it was.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use tempfile::TempDir;

use super::ffmpeg::{FOLDER_FPS, Ffmpeg};
use super::y4m::Layout;
use super::{Video, log, naming};
use crate::data::{Clip, refuse_faults};
use crate::progress;

const MAX_CLIPS: usize = 16;
const SMALL_FILE_BYTES: u64 = 1 << 20;
/// The temporary space that one clip's frames may take. A longer clip is streamed instead.
const MAX_DECODED_BYTES: usize = 32 << 20;

/// Works on every clip's video, on every core, and returns the results in the clips' order.
pub fn map<T: Send>(
    title: &str,
    clips: &[Clip],
    work: impl Fn(usize, Video) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let bar = progress::stage(title, clips.len());
    try_map(clips, |index, video| {
        work(index, video?).inspect(|_| bar.inc(1))
    })
}

/// Like [`map`], without progress, and leaving to `work` what a clip that does not open means.
pub fn try_map<T: Send>(
    clips: &[Clip],
    work: impl Fn(usize, Result<Video>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let size = batch_size(clips);
    let batches = clips
        .par_chunks(size)
        .enumerate()
        .with_max_len(1)
        .map(|(number, batch)| {
            let decoded = decode_small(batch);
            let results = batch.iter().enumerate().map(|(index, clip)| {
                let stored = decoded
                    .as_ref()
                    .and_then(|folder| stored(clip, folder.path(), index));
                work(
                    number * size + index,
                    stored.map_or_else(|| Video::open(clip), Ok),
                )
            });
            results.collect::<Result<Vec<T>>>()
        });
    Ok(batches
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}

/// Names the clips that are not video or are cut short, at the speed of reading them.
pub fn check(clips: &[Clip]) -> Result<()> {
    let bar = progress::stage(format!("Checking {} clips", clips.len()), clips.len());
    if clips.iter().any(|clip| clip.path.is_dir()) {
        progress::note(format!(
            "Folders of frames play at {FOLDER_FPS} frames a second"
        ));
    }
    require_ffmpeg()?;
    let faults: Vec<_> = (clips.par_chunks(batch_size(clips)))
        .flat_map_iter(|batch| {
            let suspects = if read_through(batch).is_ok() {
                &[]
            } else {
                batch
            };
            bar.inc(batch.len() as u64);
            suspects
                .chunks(1)
                .filter_map(|one| naming(&one[0], read_through(one)).err())
        })
        .collect();
    refuse_faults(&faults)
}

/// Makes a missing ffmpeg one fault, not one for each clip.
pub fn require_ffmpeg() -> Result<()> {
    let mut process = Ffmpeg::new().spawn()?;
    process.kill()?;
    process.wait()?;
    Ok(())
}

/// Leaves each core several batches, so that they finish together.
fn batch_size(clips: &[Clip]) -> usize {
    clips
        .len()
        .div_ceil(2 * rayon::current_num_threads())
        .clamp(1, MAX_CLIPS)
}

fn read_through(clips: &[Clip]) -> Result<()> {
    let mut ffmpeg = Ffmpeg::new();
    clips.iter().try_for_each(|clip| ffmpeg.input(clip))?;
    (0..clips.len()).for_each(|input| ffmpeg.discard(input));
    let (complaints, succeeded) = ffmpeg.run()?;
    complaints.verdict(succeeded)
}

fn decode_small(batch: &[Clip]) -> Option<TempDir> {
    let is_small = |clip: &Clip| {
        fs::metadata(&clip.path).is_ok_and(|file| file.is_file() && file.len() <= SMALL_FILE_BYTES)
    };
    let small: Vec<_> = batch
        .iter()
        .enumerate()
        .filter(|(_, clip)| is_small(clip))
        .collect();
    if small.len() < 2 {
        return None;
    }
    let folder = TempDir::with_prefix("kinelet-").ok()?;
    let mut ffmpeg = Ffmpeg::new();
    ffmpeg.command.current_dir(folder.path());
    for (_, clip) in &small {
        ffmpeg.command.args(["-threads", "1"]);
        ffmpeg.input(clip).ok()?;
    }
    for (input, (index, clip)) in small.iter().enumerate() {
        ffmpeg.command.args(["-fs", &MAX_DECODED_BYTES.to_string()]);
        ffmpeg.output(
            input,
            clip,
            &format!("{index}.y4m"),
            &format!("{index}.txt"),
        );
    }
    let (complaints, succeeded) = ffmpeg.run().ok()?;
    (complaints.verdict(succeeded).is_ok() && complaints.first_error.is_none()).then_some(folder)
}

fn stored(clip: &Clip, folder: &Path, index: usize) -> Option<Video> {
    let pictures = fs::read(folder.join(format!("{index}.y4m"))).ok()?;
    let mut times = Vec::new();
    log::read(
        File::open(folder.join(format!("{index}.txt"))).ok()?,
        |seconds| times.push(seconds),
    );
    let mut frames = pictures.as_slice();
    let layout = Layout::read(&mut frames).ok()??;
    // A change of picture size restarts ffmpeg's filters, which then lose the earlier times.
    let all_timed = times.len() * layout.frame_bytes() == frames.len();
    (all_timed && pictures.len() < MAX_DECODED_BYTES)
        .then(|| Video::new(clip, Cursor::new(pictures), times.into_iter()))
}
