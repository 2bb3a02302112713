//! The whole pipeline behind one `push`.

use serde::Serialize;

use super::hints::HintDetector;
use super::{Event, Hint, Options, Reading, Spotter};
use crate::coding::Encoder;
use crate::error::Result;
use crate::features::{FeatureStream, Observer};
use crate::frame::{Frame, Region};
use crate::model::Model;
use crate::sampling::Step;

/// An interest point, for drawing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Point {
    /// A fraction of the frame's width.
    pub x: f32,
    /// A fraction of the frame's height.
    pub y: f32,
    /// A fraction of the frame's height.
    pub radius: f32,
}

/// Recognises actions in one video stream, in bounded memory.
pub struct Recognizer {
    stream: FeatureStream,
    back_end: BackEnd,
}

struct BackEnd {
    model: Model,
    encoder: Encoder,
    spotter: Spotter,
    hints: HintDetector,
    points: Vec<Point>,
}

impl Recognizer {
    /// A recogniser that has seen nothing yet.
    pub fn new(model: &Model, options: &Options) -> Result<Self> {
        let features = &model.settings().features;
        let back_end = BackEnd {
            model: model.clone(),
            spotter: Spotter::new(model, options)?,
            encoder: Encoder::new(model.codebook()),
            hints: HintDetector::default(),
            points: Vec::with_capacity((features.points + features.swing_points).into()),
        };
        Ok(Self {
            stream: FeatureStream::new(features, options.region.unwrap_or(Region::WHOLE)),
            back_end,
        })
    }

    /// Changes the options. A new region closes an open action. After an error nothing has changed.
    pub fn set_options(&mut self, options: &Options) -> Result<()> {
        self.back_end.spotter.set_options(options)?;
        let region = options.region.unwrap_or(Region::WHOLE);
        if region != self.stream.region() {
            self.flush();
            self.stream = FeatureStream::new(&self.back_end.model.settings().features, region);
        }
        Ok(())
    }

    /// Takes the next frame and the time, in seconds, at which it was filmed.
    ///
    /// A frame with the same time as the last is skipped. If time runs backwards or jumps by more
    /// than a second, or the picture changes shape, an open action is closed and a new video begins.
    pub fn push(&mut self, frame: &Frame, seconds: f64) -> Result<()> {
        let region = self.stream.region();
        self.stream
            .push(frame, seconds, &mut |step| self.back_end.take(step, region))
    }

    /// Ends the video and closes an open action. The next frame begins a new video.
    pub fn flush(&mut self) {
        let region = self.stream.region();
        self.stream
            .finish(&mut |step| self.back_end.take(step, region));
        self.back_end.take(Step::Break, region);
    }

    /// Hands over the events since the last call.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.back_end.spotter.events()
    }

    /// A score for each of the model's actions, and last for `none`. They sum to 1.
    pub fn scores(&self) -> &[f32] {
        self.back_end.spotter.scores()
    }

    /// What the latest tick has to say to a [`crate::Fusion`], if there has been one.
    pub fn reading(&self) -> Option<Reading> {
        self.back_end.spotter.reading()
    }

    /// The `count` of the current action's latest repetition; 0 before its first, or with no action.
    pub fn count(&self) -> u32 {
        self.back_end.spotter.count()
    }

    /// The action that has begun and not yet ended.
    pub fn current(&self) -> Option<&str> {
        self.back_end.spotter.current()
    }

    /// The interest points of the latest tick.
    pub fn points(&self) -> &[Point] {
        &self.back_end.points
    }

    /// The moving region that the pipeline follows.
    pub fn focus(&self) -> Option<Region> {
        let observer = self
            .stream
            .observer()
            .filter(|observer| observer.focus().is_live())?;
        let span = |centre: f32, spread: f32, size: f32| {
            let reach = 2.0 * spread + 4.0;
            let start = (centre - reach).max(0.0);
            (start / size, ((centre + reach).min(size) - start) / size)
        };
        let (x, width) = span(
            observer.focus().x,
            observer.focus().spread.0,
            observer.size.0,
        );
        let (y, height) = span(
            observer.focus().y,
            observer.focus().spread.1,
            observer.size.1,
        );
        Some(self.stream.region().within(Region {
            x,
            y,
            width,
            height,
        }))
    }

    /// What is wrong with the picture, if anything.
    pub fn hint(&self) -> Option<Hint> {
        self.back_end.hints.hint()
    }
}

impl BackEnd {
    fn take(&mut self, step: Step<Observer>, region: Region) {
        self.points.clear();
        let Step::Tick(time, observer) = step else {
            self.hints = HintDetector::default();
            self.encoder.finish();
            return self.spotter.finish();
        };
        self.spotter.tick(time, |code| {
            self.encoder.encode(&observer.observation, code)
        });
        self.hints
            .watch(observer, self.model.settings().features.rate);
        let (width, height) = observer.size;
        self.points.extend(observer.sites().map(|site| {
            let (x, y) = region.locate(site.x / width, site.y / height);
            Point {
                x,
                y,
                radius: 2.0 * site.sigma / height * region.height,
            }
        }));
    }
}
