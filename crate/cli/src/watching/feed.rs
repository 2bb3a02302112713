//! The frames of all the sources, in order of time.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};

use anyhow::{Result, ensure};

use super::camera::Camera;
use super::pump::{Pump, Pumped};
use super::{Stop, clock};
use crate::video::{self, GreyFrame, Source};

const QUEUED_FRAMES_EACH: usize = 32;
/// A live frame older than this many seconds is dropped.
const STALE: f64 = 2.0;

/// Sources are numbered from 0, in the order given.
pub enum Arrival {
    Frame(Shot),
    /// The source has stopped, for now or for good.
    Pause(usize),
    /// Nothing has come for a moment.
    Nothing,
}

pub struct Shot {
    pub source: usize,
    pub grey: GreyFrame,
    /// How far the frame's time is ahead of the clock. Frames that come in a burst, as a stream's
    /// first do, keep their own intervals, or their movement would be lost.
    pub lead: f64,
}

pub struct Feed {
    mode: Mode,
    stop: Stop,
}

enum Mode {
    Recorded(Vec<Recording>),
    Live {
        arrivals: Receiver<Result<Arrival>>,
        // After `arrivals`, whose going frees a camera that waits to send.
        _cameras: Cameras,
    },
}

struct Recording {
    number: usize,
    pump: Pump,
    next: Option<GreyFrame>,
}

/// Waits for the cameras when dropped, so that no decoder is left running.
struct Cameras(Vec<JoinHandle<()>>, Stop);

impl Drop for Cameras {
    fn drop(&mut self) {
        self.1.request();
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Feed {
    /// If `live`, or if a source is a camera, frames come in real time, stamped by [`clock::now`],
    /// and are dropped when not taken soon. Otherwise each comes, at once and with its own time.
    pub fn open(sources: &[Source], live: bool, stop: &Stop) -> Result<Self> {
        let is_piped = |source: &&Source| **source == Source::StandardInput;
        ensure!(
            sources.iter().filter(is_piped).count() < 2,
            "standard input holds one video. Give - once"
        );
        let recordings = match live || sources.iter().any(Source::is_camera) {
            true => None,
            false => recordings(sources, stop)?,
        };
        let mode = if let Some(recordings) = recordings {
            Mode::Recorded(recordings)
        } else {
            video::require_ffmpeg()?;
            let (sender, arrivals) = mpsc::sync_channel(QUEUED_FRAMES_EACH * sources.len());
            let cameras_stop = Stop::default();
            let threads = sources.iter().enumerate().map(|(number, source)| {
                let camera = Camera {
                    number,
                    source: source.clone(),
                    arrivals: sender.clone(),
                    stop: cameras_stop.clone(),
                };
                thread::spawn(move || camera.run())
            });
            Mode::Live {
                arrivals,
                _cameras: Cameras(threads.collect(), cameras_stop),
            }
        };
        let stop = stop.clone();
        Ok(Self { mode, stop })
    }
}

/// Ends when every source has, or on the request to stop.
impl Iterator for Feed {
    type Item = Result<Arrival>;

    fn next(&mut self) -> Option<Self::Item> {
        let arrival = match &mut self.mode {
            Mode::Recorded(recordings) => earliest(recordings).transpose(),
            Mode::Live { arrivals, .. } => match arrivals.recv_timeout(Stop::GLANCE) {
                Ok(Ok(Arrival::Frame(shot)))
                    if clock::now() + shot.lead - shot.grey.seconds > STALE =>
                {
                    Some(Ok(Arrival::Nothing))
                }
                Ok(arrival) => Some(arrival),
                Err(RecvTimeoutError::Timeout) => Some(Ok(Arrival::Nothing)),
                Err(RecvTimeoutError::Disconnected) => None,
            },
        };
        // Ctrl-C reaches ffmpeg too, whose failing is then no fault.
        arrival.filter(|_| !self.stop.is_requested())
    }
}

/// Nothing if an address turns out to be a camera's.
fn recordings(sources: &[Source], stop: &Stop) -> Result<Option<Vec<Recording>>> {
    let start = |(number, source)| Recording {
        number,
        pump: Pump::start(source),
        next: None,
    };
    let mut recordings = Vec::from_iter(sources.iter().enumerate().map(start));
    for Recording { pump, .. } in &mut recordings {
        while pump.is_camera.is_none() && !stop.is_requested() {
            pump.next()?;
        }
    }
    let has_camera = recordings
        .iter()
        .any(|one| one.pump.is_camera == Some(true));
    Ok((!has_camera).then_some(recordings))
}

fn earliest(recordings: &mut Vec<Recording>) -> Result<Option<Arrival>> {
    while let Some(index) = recordings.iter().position(|one| one.next.is_none()) {
        match recordings[index].pump.next()? {
            Pumped::Frame(frame) => recordings[index].next = Some(frame),
            Pumped::Waiting => return Ok(Some(Arrival::Nothing)),
            Pumped::Ended => return Ok(Some(Arrival::Pause(recordings.remove(index).number))),
        }
    }
    let time = |one: &Recording| one.next.as_ref().map_or(0.0, |frame| frame.seconds);
    let first = (recordings.iter_mut()).min_by(|a, b| time(a).total_cmp(&time(b)));
    Ok(first.and_then(|one| {
        let (source, grey, lead) = (one.number, one.next.take()?, 0.0);
        Some(Arrival::Frame(Shot { source, grey, lead }))
    }))
}
