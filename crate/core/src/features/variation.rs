//! Augmentation: other ways in which the same clip might have been filmed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::frame::Region;
use crate::settings::within;

/// One way of seeing a clip. The default is as it was filmed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    /// Left and right are exchanged.
    pub mirrored: bool,
    /// The part of the picture, after mirroring, that is seen. It may reach outside the frame.
    pub region: Region,
    /// Above 1, the clip plays faster.
    pub speed: f32,
}

impl Default for Variation {
    fn default() -> Self {
        Self {
            mirrored: false,
            region: Region::WHOLE,
            speed: 1.0,
        }
    }
}

impl Variation {
    /// How many variations of each clip the trainer uses unless told otherwise.
    pub const DEFAULT_COUNT: usize = 4;

    /// The clip as filmed, then `count − 1` random zooms, shifts and speeds. With `may_mirror`,
    /// every other one is mirrored.
    pub fn for_training(count: usize, may_mirror: bool, seed: u64) -> Vec<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let varied = |index: usize| {
            if index == 0 {
                return Self::default();
            }
            let side = libm::exp2f(random.random_range(-0.25..0.6));
            let mut corner = || (1.0 - side) * random.random_range(0.2..0.8);
            let region = Region {
                x: corner(),
                y: corner(),
                width: side,
                height: side,
            };
            let speed = libm::exp2f(random.random_range(-0.35..0.35));
            Self {
                mirrored: may_mirror && index % 2 == 1,
                region,
                speed,
            }
        };
        (0..count.max(1)).map(varied).collect()
    }

    pub(crate) fn check(&self) -> Result<()> {
        within("a variation's speed", self.speed, 0.1, 10.0)?;
        for corner in [self.region.x, self.region.y] {
            within("a variation's corner", corner, -8.0, 1.0)?;
        }
        for side in [self.region.width, self.region.height] {
            within("a variation's width and height", side, 0.01, 8.0)?;
        }
        Ok(())
    }
}
