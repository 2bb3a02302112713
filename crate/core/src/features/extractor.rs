//! A whole clip's descriptors, for learning and caching.

use kinelet_format::Envelope;
use serde::{Deserialize, Serialize};

use super::{FeatureStream, Observation, Observer, Subject, Variation};
use crate::describe::HOG_HOF;
use crate::error::Result;
use crate::frame::Frame;
use crate::sampling::Step;
use crate::settings::{Channel, FeatureSettings};

const ENVELOPE: Envelope = Envelope {
    kind: "feature file",
    magic: *b"KINELETF",
    version: Features::VERSION,
};

/// A point in space and time with its HOG/HOF descriptor.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct InterestPoint {
    /// A fraction of the frame's width.
    pub x: f32,
    /// A fraction of the frame's height.
    pub y: f32,
    /// Seconds from the first frame.
    pub time: f64,
    /// The spatial scale, in grid pixels squared.
    pub sigma2: f32,
    /// The temporal scale, in ticks squared.
    pub tau2: f32,
    /// 72 values of gradient and 90 of flow. Each part has unit length.
    pub descriptor: Vec<f32>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Location {
    x: f32,
    y: f32,
    time: f32,
    sigma2: f32,
    tau2: f32,
}

/// The descriptors of one clip, tick by tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Features {
    pub(crate) settings: FeatureSettings,
    pub(crate) observations: Vec<Observation>,
    /// One for each cuboid.
    locations: Vec<Location>,
}

impl Features {
    /// The version of [`Self::to_bytes`], which alone is read. It belongs in a cache's key.
    pub const VERSION: u32 = 4;

    /// Checksummed bytes for a cache.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&postcard::to_vec(self).expect("plain data serialises"))
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match ENVELOPE.open(bytes)? {
            (Self::VERSION, body) => {
                postcard::from_bytes(body).or(Err(ENVELOPE.unreadable().into()))
            }
            _ => Err(ENVELOPE.damaged("it is out of date").into()),
        }
    }

    /// The clip's interest points, in the order in which they were found.
    pub fn points(&self) -> impl Iterator<Item = InterestPoint> {
        let length = self.settings.length(Channel::Cuboid);
        let cuboids = self
            .observations
            .iter()
            .flat_map(move |tick| tick.descriptors[0].chunks_exact(length));
        self.locations
            .iter()
            .zip(cuboids)
            .map(|(location, cuboid)| InterestPoint {
                x: location.x,
                y: location.y,
                time: location.time.into(),
                sigma2: location.sigma2,
                tau2: location.tau2,
                descriptor: cuboid[..HOG_HOF]
                    .iter()
                    .map(|&value| f32::from(value) / 255.0)
                    .collect(),
            })
    }

    fn record(&mut self, step: Step<Observer>, variation: &Variation) {
        let Step::Tick(_, observer) = step else {
            return;
        };
        let now = self.observations.len() as f32;
        self.locations.extend(observer.main().sites().map(|site| {
            let (x, y) = variation
                .region
                .locate(site.x / observer.size.0, site.y / observer.size.1);
            let time = (now - site.age as f32).max(0.0) / self.settings.rate;
            Location {
                x,
                y,
                time,
                sigma2: site.sigma * site.sigma,
                tau2: site.tau * site.tau,
            }
        }));
        self.observations.push(observer.main().observation.clone());
    }
}

/// Turns a clip's frames into [`Features`], with the code that a [`crate::Recognizer`] runs.
pub struct Extractor {
    stream: FeatureStream,
    variation: Variation,
    features: Features,
}

impl Extractor {
    /// An extractor that sees the clip as `variation` says, and follows its main person.
    pub fn new(settings: &FeatureSettings, variation: &Variation) -> Result<Self> {
        Self::following(Subject::People(1), settings, variation)
    }

    pub(crate) fn following(
        subject: Subject,
        settings: &FeatureSettings,
        variation: &Variation,
    ) -> Result<Self> {
        settings.check()?;
        variation.check()?;
        Ok(Self {
            stream: FeatureStream::new(settings, variation.region, subject),
            variation: variation.clone(),
            features: Features {
                settings: settings.clone(),
                observations: Vec::new(),
                locations: Vec::new(),
            },
        })
    }

    /// Takes the next frame and its time in seconds.
    pub fn push(&mut self, frame: &Frame, seconds: f64) -> Result<()> {
        let frame = if self.variation.mirrored {
            frame.mirrored()
        } else {
            *frame
        };
        let time = seconds / f64::from(self.variation.speed);
        self.stream.push(&frame, time, &mut |step| {
            self.features.record(step, &self.variation)
        })
    }

    /// Ends the clip.
    pub fn finish(mut self) -> Features {
        self.stream
            .finish(&mut |step| self.features.record(step, &self.variation));
        self.features
    }
}
