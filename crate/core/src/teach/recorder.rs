//! Keeps the last seconds of a video, and cuts takes from them.

use std::collections::VecDeque;
use std::ops::Range;

use super::take::{MOST_PICTURES, Take};
use crate::error::{Error, Result};
use crate::frame::{Frame, Region};
use crate::motion::{Focus, Motion, Target};
use crate::plane::Plane;
use crate::sampling::{Sampler, Step};
use crate::settings::FeatureSettings;

/// Movement below this share of the greatest is a trace.
const TRACE: f32 = 0.04;
/// Pictures kept on each side of the movement.
const MARGIN: usize = 3;
/// Fewer moving pictures than this are a flicker and no action.
const FEWEST_MOVING: usize = 3;

/// Remembers the latest [`Take::MAX_SECONDS`] of a video. It costs little enough to run beside a
/// [`crate::Recognizer`], so that something already seen can become a take.
pub struct Recorder {
    sampler: Sampler,
    size: (usize, usize),
    pictures: VecDeque<(f64, Vec<u8>)>,
}

impl Recorder {
    /// Records this part of the picture, or all of it.
    pub fn new(region: Option<Region>) -> Self {
        let settings = FeatureSettings {
            rate: Take::RATE,
            ..FeatureSettings::default()
        };
        Self {
            sampler: Sampler::new(&settings, region.unwrap_or(Region::WHOLE)),
            size: (0, 0),
            pictures: VecDeque::new(),
        }
    }

    /// Takes the next frame and its time in seconds. A break in time or shape begins a new video.
    pub fn push(&mut self, frame: &Frame, seconds: f64) -> Result<()> {
        self.sampler.region.check()?;
        self.sampler.push(frame, seconds, &mut |step| {
            let Step::Tick(time, plane) = step else {
                return self.pictures.clear();
            };
            let oldest = (self.pictures.len() == MOST_PICTURES).then(|| self.pictures.pop_front());
            let (_, mut pixels) = oldest.flatten().unwrap_or_default();
            pixels.clear();
            for y in 0..plane.height {
                pixels.extend(plane.row(y).iter().map(|value| (value + 0.5) as u8));
            }
            self.size = (plane.width, plane.height);
            self.pictures.push_back((time, pixels));
        })
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.sampler.finish(0, &mut |_, _| {});
        self.pictures.clear();
    }

    /// What was recorded between these times, trimmed to its movement. They may be infinite.
    pub fn take(&self, from: f64, to: f64) -> Result<Take> {
        let within = self
            .pictures
            .iter()
            .filter(|(time, _)| (from..=to).contains(time));
        let pictures: Vec<&[u8]> = within.map(|(_, pixels)| &pixels[..]).collect();
        let kept = moving_part(&movement(&pictures, self.size)).ok_or(Error::Training(
            "nothing moves in this take; record it again, in view of the camera".into(),
        ))?;
        Ok(Take {
            width: self.size.0 as u16,
            height: self.size.1 as u16,
            pixels: pictures[kept].concat(),
        })
    }
}

/// How much moves in each picture.
fn movement(pictures: &[&[u8]], (width, height): (usize, usize)) -> Vec<f32> {
    if pictures.is_empty() {
        return Vec::new();
    }
    let (mut plane, mut motion) = (Plane::new(width, height), Motion::new(width, height));
    let mut focus = Focus::new(motion.field(), Target::Whole);
    let measure = |pixels: &&[u8]| {
        for (y, row) in pixels.chunks_exact(width).enumerate() {
            for (value, &pixel) in plane.row_mut(y).iter_mut().zip(row) {
                *value = pixel.into();
            }
        }
        plane.extend_edges();
        motion.push(&plane);
        focus.follow(motion.field());
        f32::from(focus.strength > 0.3) * focus.salience.iter().sum::<f32>()
    };
    pictures.iter().map(measure).collect()
}

/// From the first to the last picture whose movement is more than a trace of the greatest.
fn moving_part(movement: &[f32]) -> Option<Range<usize>> {
    let least = TRACE * movement.iter().copied().fold(0.0, f32::max);
    let moving: Vec<usize> = (0..movement.len())
        .filter(|&at| movement[at] > least)
        .collect();
    let (first, last) = (moving.first()?, moving.last()?);
    (moving.len() >= FEWEST_MOVING)
        .then(|| first.saturating_sub(MARGIN)..movement.len().min(last + MARGIN))
}
