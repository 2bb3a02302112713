//! The strongest local maxima, in space and time, of a detector's response at several scales.

use super::Site;
use super::filter::History;
use super::gabor::Gabor;
use super::harris::Harris;
use crate::plane::Plane;
use crate::settings::{Detector, FeatureSettings};

/// Filters see mostly repeated pixels this close to the edge.
const BORDER: usize = 3;

/// A streaming filter whose maxima are interest points.
pub trait Response: Send + Sync {
    /// How many ticks the response lags behind the picture.
    fn delay(&self) -> usize;
    fn push(&mut self, picture: &Plane, out: &mut Plane);
}

struct Scale {
    octave: usize,
    sigma: f32,
    tau: f32,
    response: Box<dyn Response>,
    responses: History,
}

pub struct ScaleSpace {
    /// The picture at half its size, at a quarter, and so on.
    octaves: Vec<Plane>,
    scales: Vec<Scale>,
    threshold: f32,
    most: usize,
}

impl ScaleSpace {
    pub fn new(settings: &FeatureSettings, width: usize, height: usize) -> Self {
        let count = usize::from(settings.scales.octaves);
        let mut scales = Vec::new();
        for octave in 0..count {
            let (width, height) = (width >> octave, height >> octave);
            for &sigma2 in &settings.scales.sigma2 {
                for &tau2 in &settings.scales.tau2 {
                    let response: Box<dyn Response> = match settings.detector {
                        Detector::Gabor => Box::new(Gabor::new(sigma2, tau2, width, height)),
                        _ => Box::new(Harris::new(sigma2, tau2, width, height)),
                    };
                    let responses = History::new(3, width, height);
                    scales.push(Scale {
                        octave,
                        sigma: sigma2.sqrt(),
                        tau: tau2.sqrt(),
                        response,
                        responses,
                    });
                }
            }
        }
        Self {
            octaves: (1..count)
                .map(|octave| Plane::new(width >> octave, height >> octave))
                .collect(),
            scales,
            threshold: settings.scales.threshold,
            most: settings.points.into(),
        }
    }

    pub fn delay(&self) -> usize {
        self.scales
            .iter()
            .map(|scale| scale.response.delay() + 1)
            .max()
            .unwrap_or(0)
    }

    pub fn find(&mut self, picture: &Plane, sites: &mut Vec<Site>) {
        let mut finer = picture;
        for octave in &mut self.octaves {
            octave.halve(finer);
            finer = octave;
        }
        for scale in &mut self.scales {
            let picture = scale
                .octave
                .checked_sub(1)
                .map_or(picture, |index| &self.octaves[index]);
            scale
                .responses
                .push(|plane| scale.response.push(picture, plane));
            scale.maxima(self.threshold, &mut |site| {
                let rank = sites.partition_point(|other| other.response >= site.response);
                if rank < self.most {
                    sites.truncate(self.most - 1);
                    sites.insert(rank, site);
                }
            });
        }
    }
}

impl Scale {
    fn maxima(&self, threshold: f32, found: &mut dyn FnMut(Site)) {
        let now = self.responses.aged(1);
        let size = (1 << self.octave) as f32;
        for y in BORDER..now.height.saturating_sub(BORDER) {
            for x in BORDER..now.width.saturating_sub(BORDER) {
                let response = now.at(x, y);
                // Neighbours 0 to 26 fill a 3×3×3 block, whose centre is 13.
                let neighbour = |n: usize| {
                    self.responses
                        .aged(n / 9)
                        .at(x + n % 3 - 1, y + n / 3 % 3 - 1)
                };
                if response > threshold
                    && (9..27)
                        .chain(0..9)
                        .all(|n| n == 13 || response > neighbour(n))
                {
                    found(Site {
                        x: (x as f32 + 0.5) * size,
                        y: (y as f32 + 0.5) * size,
                        age: self.response.delay() + 1,
                        sigma: self.sigma * size,
                        tau: self.tau,
                        response,
                    });
                }
            }
        }
    }
}
