//! One clip, streamed from one ffmpeg process.

use std::io::{self, BufRead, BufReader};
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, ensure};

use super::ffmpeg::Ffmpeg;
use super::log::{self, Complaints};
use super::y4m::Layout;
use super::{GreyFrame, Source, naming};
use crate::data::Clip;
use crate::progress::note;

/// The seconds by which a span may outlast its video, as one that was rounded up does.
const END_SLACK: f64 = 1.5;

/// The frames of a clip, one at a time.
pub struct Video {
    clip: Clip,
    pictures: Box<dyn BufRead + Send>,
    times: Box<dyn Iterator<Item = f64> + Send>,
    decoding: Option<Decoding>,
    layout: Option<Layout>,
    frame: GreyFrame,
    frames_read: usize,
}

struct Decoding {
    decoder: Decoder,
    complaints: JoinHandle<Complaints>,
    is_stream: bool,
    _ffmpeg: Ffmpeg,
}

/// The ffmpeg process, which is ended when any copy of this is dropped.
#[derive(Clone)]
pub struct Decoder(Arc<Mutex<Child>>);

impl Decoder {
    fn process(&self) -> MutexGuard<'_, Child> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        let mut process = self.process();
        let _ = process.kill();
        let _ = process.wait();
    }
}

impl Video {
    /// Starts decoding the clip's path, from its start to its end.
    pub fn open(clip: &Clip) -> Result<Self> {
        let mut ffmpeg = Ffmpeg::new();
        naming(clip, ffmpeg.input(clip))?;
        Self::start(ffmpeg, clip, false)
    }

    /// Starts decoding a source. Another thread can end that by dropping the decoder.
    pub fn connect(source: &Source) -> Result<(Self, Decoder)> {
        let mut ffmpeg = Ffmpeg::new();
        naming(&Clip::whole(source.to_string()), ffmpeg.source(source))?;
        Self::receive(source, ffmpeg)
    }

    /// Like [`Self::connect`], with an ffmpeg that has been given its input.
    pub fn receive(source: &Source, ffmpeg: Ffmpeg) -> Result<(Self, Decoder)> {
        let name = Clip::whole(source.to_string());
        let is_stream = matches!(source, Source::Device(_) | Source::Address(_));
        let video = Self::start(ffmpeg, &name, is_stream)?;
        let decoding = video.decoding.as_ref().expect("it has just started");
        let decoder = decoding.decoder.clone();
        Ok((video, decoder))
    }

    fn start(mut ffmpeg: Ffmpeg, clip: &Clip, is_stream: bool) -> Result<Self> {
        ffmpeg.output(clip, "pipe:1", "pipe:2");
        let mut process = ffmpeg.spawn()?;
        if let (Some(mut bytes), Some(mut input)) = (ffmpeg.piped.take(), process.stdin.take()) {
            thread::spawn(move || io::copy(&mut bytes, &mut input));
        }
        let pictures = process.stdout.take().expect("it is piped");
        // With room for a whole frame, the two processes wake each other less often.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&pictures, 1 << 19);
        let stderr = process.stderr.take().expect("it is piped");
        let (sender, times) = mpsc::channel();
        let complaints =
            thread::spawn(move || log::read(stderr, |seconds| _ = sender.send(seconds)));
        let mut video = Self::new(clip, BufReader::new(pictures), times.into_iter());
        video.decoding = Some(Decoding {
            decoder: Decoder(Arc::new(Mutex::new(process))),
            complaints,
            is_stream,
            _ffmpeg: ffmpeg,
        });
        Ok(video)
    }

    pub(super) fn new(
        clip: &Clip,
        pictures: impl BufRead + Send + 'static,
        times: impl Iterator<Item = f64> + Send + 'static,
    ) -> Self {
        Self {
            clip: clip.clone(),
            pictures: Box::new(pictures),
            times: Box::new(times),
            decoding: None,
            layout: None,
            frame: GreyFrame::default(),
            frames_read: 0,
        }
    }

    /// Hands over every frame. A file that is cut short fails after its last good one.
    pub fn for_each(self, visit: impl FnMut(&GreyFrame) -> Result<()>) -> Result<()> {
        self.for_each_until(f64::INFINITY, visit)
    }

    /// Hands over the frames up to this many seconds.
    pub fn for_each_until(
        mut self,
        seconds: f64,
        mut visit: impl FnMut(&GreyFrame) -> Result<()>,
    ) -> Result<()> {
        while self
            .advance()
            .with_context(|| format!("cannot read {}", self.clip))?
        {
            if self.frame.seconds > seconds {
                return Ok(());
            }
            visit(&self.frame).with_context(|| self.clip.to_string())?;
        }
        let finished = self.finish();
        naming(&self.clip, finished)
    }

    /// Every frame at once, for a short clip.
    pub fn collect(self) -> Result<Vec<GreyFrame>> {
        let mut frames = Vec::new();
        self.for_each(|frame| {
            frames.push(frame.clone());
            Ok(())
        })?;
        Ok(frames)
    }

    fn advance(&mut self) -> Result<bool> {
        if self.layout.is_none() {
            self.layout = Layout::read(&mut self.pictures)?;
        }
        let Some(layout) = self.layout else {
            return Ok(false);
        };
        if !layout.read_frame(&mut self.pictures, &mut self.frame)? {
            return Ok(false);
        }
        self.frame.seconds = self.times.next().context("ffmpeg gave a frame no time")?;
        self.frames_read += 1;
        Ok(true)
    }

    fn goes_on_to(&self, time: f64) -> bool {
        let rest = Clip {
            start: Some(time),
            ..Clip::whole(&self.clip.path)
        };
        // A frozen stretch has no frames, so the video may go on after the last of the span.
        self.clip.start.unwrap_or(0.0) + self.frame.seconds >= time
            || Self::open(&rest).is_ok_and(|mut rest| rest.advance().unwrap_or(false))
    }

    fn finish(&mut self) -> Result<()> {
        if let Some(decoding) = self.decoding.take() {
            let succeeded = decoding.decoder.process().wait()?.success();
            let complaints = decoding
                .complaints
                .join()
                .expect("reading the log does not panic");
            if decoding.is_stream {
                return complaints.stream_verdict(succeeded);
            }
            complaints.verdict(succeeded)?;
            if let Some(error) = complaints.first_error {
                note(format!(
                    "warning: {}: some frames may be damaged ({error})",
                    self.clip
                ));
            }
        }
        let is_span = self.clip.start.is_some() || self.clip.end.is_some();
        ensure!(
            self.frames_read > 1 || !is_span,
            "there are not two frames in that span. Check that start and end are seconds within the video"
        );
        ensure!(
            self.clip
                .end
                .is_none_or(|end| self.goes_on_to(end - END_SLACK)),
            "the span ends after the video does. Give start and end in seconds, not as frame numbers"
        );
        ensure!(
            self.frames_read > 1,
            "it is a still picture, and actions are movement. Give a video file or a folder of numbered frames"
        );
        Ok(())
    }
}
