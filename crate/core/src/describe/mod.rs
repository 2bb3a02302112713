//! Descriptors: what the video looks like around a site, and around the moving region as a whole.
//!
//! A descriptor is a row of parts. Each part is a histogram, scaled to sum to 1, square-rooted and
//! stored in bytes, so that a clip's cached features are exactly what a live stream computes.

mod context;
mod cuboid;
mod shape;
mod track;
mod volume;

pub use cuboid::HOG_HOF;
pub use shape::{Signature, signature};
pub use volume::Volume;

use crate::motion::Focus;
use crate::points::Site;

/// The kinds of descriptor. Each is coded on dictionaries of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Cuboid,
    Track,
    Shape,
}

/// A run of a descriptor's values, and how much it counts in distances.
pub struct Part {
    pub length: usize,
    pub weight: f32,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Cuboid, Self::Track, Self::Shape];

    /// Without `placed`, cuboids are plain HOG/HOF.
    pub fn parts(self, placed: bool) -> Vec<Part> {
        match self {
            Self::Cuboid => cuboid::parts(placed),
            Self::Track => track::parts(),
            Self::Shape => shape::parts(),
        }
    }

    pub fn length(self, placed: bool) -> usize {
        self.parts(placed).iter().map(|part| part.length).sum()
    }

    /// Appends this tick's descriptors.
    pub fn describe(
        self,
        volume: &Volume,
        focus: &Focus,
        sites: &[Site],
        placed: bool,
        out: &mut Vec<u8>,
    ) {
        match self {
            Self::Cuboid => sites
                .iter()
                .for_each(|site| cuboid::describe(volume, focus, site, placed, out)),
            Self::Track => sites
                .iter()
                .for_each(|site| track::describe(volume, focus, site, out)),
            Self::Shape if focus.strength > 0.0 => shape::describe(volume, focus, out),
            Self::Shape => {}
        }
    }
}

/// How many ticks before a site its descriptors reach.
pub fn reach(longest_tau: f32) -> usize {
    (2 * Site::cell_ticks(longest_tau)).max(track::TICKS)
}

/// Appends one part. A histogram whose sum is near `noise` or below comes out short.
fn append(histogram: &[f32], noise: f32, out: &mut Vec<u8>) {
    let scale = 255.0 * 255.0 / (histogram.iter().sum::<f32>() + noise);
    out.extend(
        histogram
            .iter()
            .map(|value| ((value * scale).sqrt() + 0.5) as u8),
    );
}

fn part(length: usize, weight: f32) -> Part {
    Part { length, weight }
}
