//! Where in space and time to describe the video.

mod filter;
mod gabor;
mod harris;
mod scale_space;
mod spread;

use scale_space::ScaleSpace;
pub use spread::Spread;

use crate::motion::{Field, Focus};
use crate::plane::Plane;
use crate::settings::{Detector, FeatureSettings};

/// A place to describe.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// In grid pixels.
    pub x: f32,
    pub y: f32,
    /// How many ticks ago it was.
    pub age: usize,
    /// The spatial scale, in grid pixels. The cuboid is 18σ wide.
    pub sigma: f32,
    /// The temporal scale, in ticks. The cuboid is 8τ long.
    pub tau: f32,
    pub response: f32,
}

impl Site {
    /// The length of each of the cuboid's two cells in time.
    pub fn cell_ticks(tau: f32) -> usize {
        ((4.0 * tau + 0.5) as usize).max(1)
    }
}

pub enum Finder {
    Spread(Spread),
    Maxima(ScaleSpace),
}

impl Finder {
    pub fn new(settings: &FeatureSettings, width: usize, height: usize) -> Self {
        match settings.detector {
            Detector::Motion => Self::Spread(Spread::new(settings.points.into())),
            Detector::Harris | Detector::Gabor => {
                Self::Maxima(ScaleSpace::new(settings, width, height))
            }
        }
    }

    /// The greatest age of a site.
    pub fn delay(&self) -> usize {
        match self {
            Self::Spread(_) => 0,
            Self::Maxima(space) => space.delay(),
        }
    }

    pub fn find(&mut self, picture: &Plane, field: &Field, focus: &Focus, sites: &mut Vec<Site>) {
        sites.clear();
        match self {
            Self::Spread(spread) => spread.find(field, focus, sites),
            Self::Maxima(space) => space.find(picture, sites),
        }
    }
}

#[cfg(test)]
mod tests;
