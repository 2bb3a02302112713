//! Clips as the takes of a lesson.

use anyhow::{Context, Result, ensure};
use kinelet::{Lesson, Model, NONE, Recorder, Take};

use crate::data::{Clip, refuse_faults};
use crate::progress::note;
use crate::video::{self, Video};

/// A longer wait between frames is cut to this many seconds, lest the recorder start afresh.
const LONGEST_STEP: f64 = 0.5;

/// One lesson for each clip of an action, and any number for a clip of `none`.
pub fn lessons<'a>(clips: &'a [Clip], base: &Model) -> Result<Vec<(&'a Clip, Lesson)>> {
    ensure!(
        clips.len() <= Model::MAX_TAKES,
        "there are {} clips, and teaching takes {}. Use `kinelet train`",
        clips.len(),
        Model::MAX_TAKES
    );
    video::check(clips)?;
    let title = format!("Studying {} clips", clips.len());
    let studied = video::map(&title, clips, |index, video| {
        let lesson = |take| Lesson::new(&take, base);
        Ok(takes(&clips[index], video).map(|takes| Vec::from_iter(takes.into_iter().map(lesson))))
    })?;
    let (mut lessons, mut faults) = (Vec::new(), Vec::new());
    for (clip, result) in clips.iter().zip(studied) {
        match result {
            Ok(found) => lessons.extend(found.into_iter().map(|lesson| (clip, lesson))),
            Err(fault) => faults.push(fault),
        }
    }
    refuse_faults(&faults)?;
    Ok(lessons)
}

fn takes(clip: &Clip, video: Video) -> Result<Vec<Take>> {
    let everything = |recorder: &Recorder| recorder.take(f64::NEG_INFINITY, f64::INFINITY);
    let (mut recorder, mut takes) = (Recorder::new(None), Vec::new());
    let (mut last_stamp, mut seconds) = (None, 0.0);
    video.for_each(|grey| {
        let before = last_stamp.replace(grey.seconds).unwrap_or(grey.seconds);
        seconds += (grey.seconds - before).clamp(0.0, LONGEST_STEP);
        if seconds > Take::MAX_SECONDS.into() {
            ensure!(
                clip.label == NONE,
                "a take may last {} s. List its parts in a CSV file with start and end, or use `kinelet train`",
                Take::MAX_SECONDS
            );
            takes.extend(everything(&recorder).ok());
            recorder.clear();
            seconds = 0.0;
        }
        Ok(recorder.push(&grey.frame()?, seconds)?)
    })?;
    match everything(&recorder) {
        Err(_) if clip.label == NONE && takes.is_empty() => {
            note(format!(
                "Nothing moves in {clip}, and stillness is {NONE} already"
            ));
        }
        Err(_) if clip.label == NONE => {}
        take => takes.push(take.with_context(|| clip.to_string())?),
    }
    Ok(takes)
}
