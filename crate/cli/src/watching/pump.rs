//! A video that is read on its own thread, so that waiting for a frame can be given up.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use anyhow::Result;

use super::Stop;
use crate::video::{Decoder, GreyFrame, Source, Video};

pub enum Pumped {
    Frame(GreyFrame),
    /// Nothing came within [`Stop::GLANCE`].
    Waiting,
    Ended,
}

pub struct Pump {
    frames: Receiver<Result<GreyFrame>>,
    _decoder: Decoder,
}

impl Pump {
    pub fn start(source: &Source) -> Result<Self> {
        let (video, decoder) = Video::connect(source)?;
        let (sender, frames) = mpsc::sync_channel(2);
        thread::spawn(move || {
            if let Err(error) = video.for_each(|frame| Ok(sender.send(Ok(frame.clone()))?)) {
                let _ = sender.send(Err(error));
            }
        });
        Ok(Self {
            frames,
            _decoder: decoder,
        })
    }

    pub fn next(&self) -> Result<Pumped> {
        match self.frames.recv_timeout(Stop::GLANCE) {
            Ok(frame) => frame.map(Pumped::Frame),
            Err(RecvTimeoutError::Timeout) => Ok(Pumped::Waiting),
            Err(RecvTimeoutError::Disconnected) => Ok(Pumped::Ended),
        }
    }
}
