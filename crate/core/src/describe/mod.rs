//! Descriptors: what the video looks like around a site, and around the moving region as a whole.
//!
//! A descriptor is a row of parts. Each part is a histogram, scaled to sum to 1, square-rooted and
//! stored in bytes, so that a clip's cached features are exactly what a live stream computes.

mod context;
mod cuboid;
mod geometry;
mod shape;
mod track;
mod volume;

pub use cuboid::HOG_HOF;
pub use geometry::{Geometry, geometry};
pub use shape::{Signature, signature, softened};
pub use volume::{Crop, Volume};

use crate::motion::Focus;
use crate::points::Site;
use crate::settings::{Channel, FeatureSettings};
use crate::simd::to_byte;

/// A run of a descriptor's values, and how much it counts in distances.
pub struct Part {
    pub length: usize,
    pub weight: f32,
}

pub fn parts(channel: Channel, settings: &FeatureSettings) -> Vec<Part> {
    match channel {
        Channel::Cuboid => cuboid::parts(settings.placed),
        Channel::Track => track::parts(),
        Channel::Shape => shape::parts(),
    }
}

/// Appends this tick's descriptors of one channel.
pub fn describe(
    channel: Channel,
    settings: &FeatureSettings,
    volume: &Crop,
    focus: &Focus,
    sites: &[Site],
    out: &mut Vec<u8>,
) {
    let sites = sites.iter();
    match channel {
        Channel::Cuboid => {
            sites.for_each(|site| cuboid::describe(volume, focus, site, settings.placed, out))
        }
        Channel::Track => sites.for_each(|site| track::describe(volume, focus, site, out)),
        Channel::Shape if focus.strength > 0.0 => shape::describe(volume, focus, out),
        Channel::Shape => {}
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
            .map(|value| to_byte((value * scale).sqrt())),
    );
}

fn part(length: usize, weight: f32) -> Part {
    Part { length, weight }
}

#[test]
fn the_parts_add_up_to_the_lengths_that_the_settings_give() {
    for placed in [false, true] {
        let settings = FeatureSettings {
            placed,
            ..FeatureSettings::default()
        };
        for channel in Channel::ALL {
            let lengths = parts(channel, &settings)
                .into_iter()
                .map(|part| part.length);
            assert_eq!(lengths.sum::<usize>(), settings.length(channel));
        }
    }
}
