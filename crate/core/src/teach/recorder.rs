//! Keeps the last seconds of a video, and cuts takes from them.

use std::collections::VecDeque;

use super::performance;
use super::take::{MOST_PICTURES, Take};
use crate::error::{Error, Result};
use crate::frame::{Frame, Region};
use crate::sampling::{Sampler, Step};
use crate::settings::FeatureSettings;
use crate::simd::to_byte;

const BLANK: u8 = 128;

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
                pixels.extend(plane.row(y).iter().map(|&value| to_byte(value)));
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

    /// The main person's movement between these times, which may be infinite. A side of the picture
    /// in which anything else moves is left blank.
    pub fn take(&self, from: f64, to: f64) -> Result<Take> {
        // What came before tells the person from the plants.
        let seen = self.pictures.iter().filter(|(time, _)| *time <= to);
        let earlier = seen.clone().filter(|(time, _)| *time < from).count();
        let pictures: Vec<&[u8]> = seen.map(|(_, pixels)| &pixels[..]).collect();
        let (kept, territory) =
            performance::find(&pictures, self.size, earlier).ok_or(Error::Training(
                "nothing moves in this take; record it again, in view of the camera".into(),
            ))?;
        let (width, height) = self.size;
        let mut pixels = pictures[kept].concat();
        let [left, top, right, bottom] = [
            territory.low[0],
            territory.low[1],
            territory.high[0],
            territory.high[1],
        ]
        .map(|at| at as usize);
        for (row, pixels) in pixels.chunks_exact_mut(width).enumerate() {
            let left = if (top..bottom).contains(&(row % height)) {
                left
            } else {
                width
            };
            pixels[..left].fill(BLANK);
            pixels[right..].fill(BLANK);
        }
        Ok(Take {
            width: width as u16,
            height: height as u16,
            pixels,
        })
    }
}
