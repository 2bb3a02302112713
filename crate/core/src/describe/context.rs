//! The last parts of a descriptor: how its site stands to the moving region.

use super::append;
use crate::motion::{Focus, Target};
use crate::points::Site;

/// The lengths of the parts, in order.
pub const PLACE: usize = 2 * 4;
pub const SPEED: usize = 5;
pub const ASPECT: usize = 3;
pub const TARGET: usize = 2;

/// Appends where in the moving region a site is, and then all that [`append_pace`] does.
pub fn append_place(focus: &Focus, site: &Site, speed: f32, out: &mut Vec<u8>) {
    for offset in [site.x - focus.x, site.y - focus.y] {
        append(
            &soft_bins::<{ PLACE / 2 }>(offset / focus.scale, -1.2, 1.2),
            0.0,
            out,
        );
    }
    append_pace(focus, speed, out);
}

/// Appends how fast and how upright the moving region is, and which region it is.
pub fn append_pace(focus: &Focus, speed: f32, out: &mut Vec<u8>) {
    let octaves = libm::log2f(speed / focus.scale + 1e-6);
    append(&soft_bins::<SPEED>(octaves, -5.5, -1.5), 0.0, out);
    let upright = focus.spread.1 / (focus.spread.0 + focus.spread.1 + 1e-3);
    append(&soft_bins::<ASPECT>(upright, 0.3, 0.75), 0.0, out);
    out.extend([Target::Whole, Target::Swing].map(|target| 255 * u8::from(focus.target == target)));
}

/// Shares a value between the two nearest of `N` bins, whose centres run from `low` to `high`.
fn soft_bins<const N: usize>(value: f32, low: f32, high: f32) -> [f32; N] {
    let position = ((value - low) / (high - low)).clamp(0.0, 1.0) * (N - 1) as f32;
    std::array::from_fn(|bin| (1.0 - (position - bin as f32).abs()).max(0.0))
}
