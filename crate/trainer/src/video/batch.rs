//! Many clips at once. Starting ffmpeg takes longer than decoding a small clip, so clips share a
//! process. On any complaint each gets its own, which tells whose fault it was.

use std::fs;

use anyhow::Result;
use rayon::prelude::*;

use super::ffmpeg::{FOLDER_FPS, Ffmpeg};
use super::{Video, naming};
use crate::data::{Clip, refuse_faults};
use crate::progress;

const MAX_CLIPS: usize = 16;
const SMALL_FILE_BYTES: u64 = 1 << 20;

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
            let decoded = batch.iter().zip(decode_small(batch)).enumerate();
            let results = decoded.map(|(index, (clip, video))| {
                work(
                    number * size + index,
                    video.map_or_else(|| Video::open(clip), Ok),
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

/// For each clip, its video if it could share a process.
fn decode_small(batch: &[Clip]) -> Vec<Option<Video>> {
    let is_small = |clip: &&Clip| {
        fs::metadata(&clip.path).is_ok_and(|file| file.is_file() && file.len() <= SMALL_FILE_BYTES)
    };
    let small = Vec::from_iter(batch.iter().filter(is_small));
    let decoded: Option<Vec<Option<Video>>> = match small.len() {
        #[cfg(unix)]
        2.. => super::shared::decode(&small),
        _ => None,
    };
    let mut decoded = decoded.into_iter().flatten();
    batch
        .iter()
        .map(|clip| small.contains(&clip).then(|| decoded.next()?)?)
        .collect()
}
