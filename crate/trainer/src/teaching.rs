//! Clips as takes to teach from.

use anyhow::{Context, Result, ensure};
use kinelet::learn::{CodedTake, MAX_TAKES, Recorder, Take};
use kinelet::{Frame, Model, NONE};

use crate::data::{Clip, refuse_faults};
use crate::progress::note;
use crate::video::{self, Video};

/// A longer wait between frames is cut to this many seconds, lest the recorder start afresh.
const LONGEST_STEP: f64 = Frame::LONGEST_GAP / 2.0;
/// Fewer seconds than this, left over from a long clip, would teach a fragment as an action.
const SHORTEST_REMAINDER: f64 = 2.0;

/// One take for each clip, or for each part of a clip that is longer than a take.
pub fn coded_takes<'a>(clips: &'a [Clip], base: &Model) -> Result<Vec<(&'a Clip, CodedTake)>> {
    ensure!(
        clips.len() <= MAX_TAKES,
        "there are {} clips, and teaching takes {}. Use `kinelet train`",
        clips.len(),
        MAX_TAKES
    );
    video::check(clips)?;
    let title = format!("Coding {} clips", clips.len());
    let results = video::map(&title, clips, |index, video| {
        let code = |take| CodedTake::new(&take, base);
        Ok(takes(&clips[index], video).map(|takes| Vec::from_iter(takes.into_iter().map(code))))
    })?;
    let (mut coded, mut faults) = (Vec::new(), Vec::new());
    for (clip, result) in clips.iter().zip(results) {
        match result {
            Ok(found) => coded.extend(found.into_iter().map(|take| (clip, take))),
            Err(fault) => faults.push(fault),
        }
    }
    refuse_faults(&faults)?;
    Ok(coded)
}

fn takes(clip: &Clip, video: Video) -> Result<Vec<Take>> {
    let everything = |recorder: &Recorder| recorder.take(f64::NEG_INFINITY, f64::INFINITY);
    let (mut recorder, mut takes) = (Recorder::new(None), Vec::new());
    let (mut last_stamp, mut seconds) = (None, 0.0);
    video.for_each(|grey| {
        let before = last_stamp.replace(grey.seconds).unwrap_or(grey.seconds);
        seconds += (grey.seconds - before).clamp(0.0, LONGEST_STEP);
        if seconds > Take::MAX_SECONDS.into() {
            takes.extend(everything(&recorder).ok());
            recorder.clear();
            seconds = 0.0;
        }
        Ok(recorder.push(&grey.frame()?, seconds)?)
    })?;
    match everything(&recorder) {
        Ok(take) if takes.is_empty() || seconds > SHORTEST_REMAINDER => takes.push(take),
        Err(fault) if takes.is_empty() && clip.label != NONE => {
            return Err(fault).context(clip.to_string());
        }
        _ => {}
    }
    if takes.is_empty() {
        note(format!(
            "Nothing moves in {clip}, and stillness is {NONE} already"
        ));
    }
    Ok(takes)
}
