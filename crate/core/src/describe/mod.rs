//! Descriptors: what the video looks like around a site, and around the moving region as a whole.
//!
//! A descriptor is a row of parts. Each part is a histogram, scaled to sum to 1, square-rooted and
//! stored in bytes, so that a clip's cached features are exactly what a live stream computes.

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

/// Shares a value between the two nearest of `N` bins, whose centres run from `low` to `high`.
fn soft_bins<const N: usize>(value: f32, low: f32, high: f32) -> [f32; N] {
    let position = ((value - low) / (high - low)).clamp(0.0, 1.0) * (N - 1) as f32;
    std::array::from_fn(|bin| (1.0 - (position - bin as f32).abs()).max(0.0))
}

/// Appends the parts that say where in the moving region a site is and how fast it moves.
fn append_place(focus: &Focus, site: &Site, speed: f32, out: &mut Vec<u8>) {
    append(
        &soft_bins::<4>((site.x - focus.x) / focus.scale, -1.2, 1.2),
        0.0,
        out,
    );
    append(
        &soft_bins::<4>((site.y - focus.y) / focus.scale, -1.2, 1.2),
        0.0,
        out,
    );
    append_pace(focus, speed, out);
}

/// Appends the parts that say how fast and how upright the moving region is.
fn append_pace(focus: &Focus, speed: f32, out: &mut Vec<u8>) {
    append(
        &soft_bins::<5>(libm::log2f(speed / focus.scale + 1e-6), -5.5, -1.5),
        0.0,
        out,
    );
    append(
        &soft_bins::<3>(
            focus.spread.1 / (focus.spread.0 + focus.spread.1 + 1e-3),
            0.3,
            0.75,
        ),
        0.0,
        out,
    );
    append(
        &if focus.is_hot {
            [1.0, 0.0, 0.0, 0.0]
        } else {
            [0.0, 1.0, 0.0, 0.0]
        },
        0.0,
        out,
    );
}

fn part(length: usize, weight: f32) -> Part {
    Part { length, weight }
}
