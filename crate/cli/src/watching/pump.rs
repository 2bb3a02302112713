//! A video that is opened and read on its own thread, so that waiting for it can be given up.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;

use anyhow::Result;

use super::{Stop, http};
use crate::video::{Decoder, GreyFrame, Source, Video};

pub enum Pumped {
    Frame(GreyFrame),
    /// No frame came within [`Stop::GLANCE`].
    Waiting,
    Ended,
}

enum News {
    Opened(Decoder, bool),
    Frame(GreyFrame),
}

pub struct Pump {
    news: Receiver<Result<News>>,
    /// Once it is open, whether it goes at its own pace and never ends.
    pub is_camera: Option<bool>,
    _decoder: Option<Decoder>,
}

impl Pump {
    pub fn start(source: &Source) -> Self {
        let ((sender, news), source) = (mpsc::sync_channel(2), source.clone());
        thread::spawn(move || read(&source, &sender).or_else(|error| sender.send(Err(error))));
        Self {
            news,
            is_camera: None,
            _decoder: None,
        }
    }

    pub fn next(&mut self) -> Result<Pumped> {
        match self.news.recv_timeout(Stop::GLANCE) {
            Ok(news) => Ok(match news? {
                News::Frame(frame) => Pumped::Frame(frame),
                News::Opened(decoder, is_camera) => {
                    (self._decoder, self.is_camera) = (Some(decoder), Some(is_camera));
                    Pumped::Waiting
                }
            }),
            Err(RecvTimeoutError::Timeout) => Ok(Pumped::Waiting),
            Err(RecvTimeoutError::Disconnected) => Ok(Pumped::Ended),
        }
    }
}

fn read(source: &Source, news: &SyncSender<Result<News>>) -> Result<()> {
    let ((video, decoder), is_camera) = match source {
        Source::Address(address) if address.url.starts_with("http") => {
            let (ffmpeg, is_camera) = http::open(address)?;
            (Video::receive(source, ffmpeg)?, is_camera)
        }
        _ => (Video::connect(source)?, source.is_camera()),
    };
    news.send(Ok(News::Opened(decoder, is_camera)))?;
    video.for_each(|frame| Ok(news.send(Ok(News::Frame(frame.clone())))?))
}
