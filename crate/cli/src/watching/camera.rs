//! One source in real time: stamped by our clock, and connected again whenever it is lost.

use std::sync::mpsc::SyncSender;

use anyhow::{Result, anyhow, ensure};

use super::clock::{self, Backoff, Follower};
use super::pump::{Pump, Pumped};
use super::{Arrival, Shot, Stop};
use crate::progress::note;
use crate::video::{GreyFrame, Source, StreamFault};

// All in seconds.
/// After this long without a frame, an open action is over.
const PAUSE: f64 = 1.5;
const STALL: f64 = 5.0;
/// ffmpeg must connect, wait for a key frame and study the stream.
const FIRST_FRAME: f64 = 30.0;
const LONGEST_RETRY: f64 = 30.0;
/// A connection that lasts this long has worked, and the waits start short again.
const STEADY: f64 = 10.0;
const MAX_BACKLOG: f64 = 5.0;
/// Backlog forgiven for each second of video, since a camera's clock may run slow.
const DRIFT: f64 = 0.01;

pub struct Camera {
    pub number: usize,
    pub source: Source,
    pub arrivals: SyncSender<Result<Arrival>>,
    pub stop: Stop,
}

impl Camera {
    pub fn run(self) {
        let result = self.keep_connected();
        let last = result.map(|()| Arrival::Pause(self.number));
        let _ = self.arrivals.send(last);
    }

    fn keep_connected(&self) -> Result<()> {
        let (mut backoff, mut frames) = (Backoff::up_to(LONGEST_RETRY), 0);
        while !self.stop.is_requested() {
            let (began, frames_before) = (clock::now(), frames);
            let mut pump = Pump::start(&self.source);
            let result = self.read(&mut pump, &mut frames);
            // An address that cannot be reached may be a camera's, whatever its name.
            let is_camera = pump
                .is_camera
                .unwrap_or(matches!(self.source, Source::Address(_)));
            drop(pump);
            let fault = match result {
                _ if self.stop.is_requested() => break,
                result if !is_camera => return result,
                Ok(()) => anyhow!("{} ended", self.source),
                Err(fault) => fault,
            };
            let is_lasting = |fault: &StreamFault| fault.is_lasting;
            if frames == 0 && fault.downcast_ref().is_some_and(is_lasting) {
                return Err(fault);
            }
            self.pause();
            if frames > frames_before && clock::now() - began > STEADY {
                backoff = Backoff::up_to(LONGEST_RETRY);
            }
            let wait = backoff.take();
            note(format!("warning: {fault:#}. Trying again in {wait:.2} s"));
            self.stop.sleep_until(clock::now() + wait);
        }
        Ok(())
    }

    /// Reads one connection to its end, adding to the count of frames.
    fn read(&self, pump: &mut Pump, frames: &mut u64) -> Result<()> {
        let source = &self.source;
        let mut pace: Option<Pace> = None;
        let (mut last_arrival, mut is_paused) = (clock::now(), true);
        while !self.stop.is_requested() {
            match pump.next()? {
                Pumped::Ended => break,
                Pumped::Frame(grey) => {
                    let pace = pace.get_or_insert_with(|| Pace::from(&grey));
                    self.pass_on(grey, pace, pump.is_camera == Some(true))?;
                    (last_arrival, is_paused) = (clock::now(), false);
                    *frames += 1;
                }
                Pumped::Waiting => {
                    let silence = clock::now() - last_arrival;
                    if silence > PAUSE && !std::mem::replace(&mut is_paused, true) {
                        self.pause();
                    }
                    let patience = if pace.is_some() { STALL } else { FIRST_FRAME };
                    ensure!(
                        silence < patience || pump.is_camera == Some(false),
                        "{source} has sent no picture for {patience} s"
                    );
                }
            }
        }
        Ok(())
    }

    fn pass_on(&self, mut grey: GreyFrame, pace: &mut Pace, is_camera: bool) -> Result<()> {
        let sets_its_pace = is_camera || self.source == Source::StandardInput;
        let is_early = sets_its_pace && pace.follow(grey.seconds, clock::now());
        // Frames that wait in the network can be dropped only with the connection.
        ensure!(
            pace.backlog < MAX_BACKLOG || !self.source.keeps_time(),
            "{} has fallen {MAX_BACKLOG} s behind. If that recurs, use its smaller stream",
            self.source
        );
        let due = grey.seconds + pace.clock.offset;
        self.stop.sleep_until(due);
        grey.seconds = due + pace.lead;
        let (source, lead) = (self.number, pace.lead);
        let arrival = Ok(Arrival::Frame(Shot { source, grey, lead }));
        // With the queue full, only a frame that has time to spare waits.
        if is_early {
            let _ = self.arrivals.send(arrival);
        } else {
            let _ = self.arrivals.try_send(arrival);
        }
        Ok(())
    }

    fn pause(&self) {
        let _ = self.arrivals.send(Ok(Arrival::Pause(self.number)));
    }
}

/// How one connection's timestamps relate to our clock.
struct Pace {
    clock: Follower,
    last_stamp: f64,
    backlog: f64,
    /// See [`Shot::lead`].
    lead: f64,
}

impl Pace {
    /// Takes a stamp that has arrived at `now`, and tells whether it came sooner than any before.
    fn follow(&mut self, stamp: f64, now: f64) -> bool {
        let slip = self.clock.follow(stamp, now);
        let forgiven = DRIFT * (stamp - self.last_stamp).abs();
        self.backlog = (self.backlog + slip - forgiven).max(0.0);
        self.lead -= slip.min(0.0);
        self.last_stamp = stamp;
        slip < 0.0 && self.backlog == 0.0
    }
}

impl From<&GreyFrame> for Pace {
    fn from(first: &GreyFrame) -> Self {
        let offset = clock::now() - first.seconds;
        Self {
            clock: Follower { offset },
            last_stamp: first.seconds,
            backlog: 0.0,
            lead: 0.0,
        }
    }
}
