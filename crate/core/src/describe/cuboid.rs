//! HOG/HOF: 3×3×2 cells around a site, with 4 bins of gradient and 5 of flow in each.

use super::context::{ASPECT, PLACE, SPEED, TARGET, append_place};
use super::volume::{ACTIVITY, AREA, Block, Crop, FLOW, GRADIENT, MOVING_GRADIENT};
use super::{Part, append, part};
use crate::motion::Focus;
use crate::points::Site;

/// How much the gradients of unchanged pixels count in a placed cuboid.
const BACKGROUND: f32 = 0.1;
const CELLS: usize = 18;
pub const HOG_HOF: usize = CELLS * (4 + 5);

pub fn parts(placed: bool) -> Vec<Part> {
    if !placed {
        return vec![part(CELLS * 4, 1.0), part(CELLS * 5, 1.0)];
    }
    let (hog, hof) = (part(CELLS * 4, 0.8), part(CELLS * 5, 1.0));
    vec![
        hog,
        hof,
        part(PLACE, 0.25),
        part(SPEED, 0.25),
        part(ASPECT, 0.15),
        part(TARGET, 0.2),
    ]
}

pub fn describe(volume: &Crop, focus: &Focus, site: &Site, placed: bool, out: &mut Vec<u8>) {
    let ticks = Site::cell_ticks(site.tau);
    // Centred on the site if enough has been seen since; else it ends now.
    let age = (site.age + 1).saturating_sub(ticks);
    let mut cells = [[0.0; 16]; CELLS];
    for (half, age) in cells
        .as_chunks_mut::<9>()
        .0
        .iter_mut()
        .zip([age + ticks, age])
    {
        volume.divide(
            Block {
                x: site.x,
                y: site.y,
                side: 18.0 * site.sigma,
                age,
                ticks,
            },
            3,
            half,
        );
    }
    let (mut flow, mut activity, mut area) = (0.0, 1e-3, 1e-3);
    for cell in &cells {
        flow += cell[FLOW].iter().sum::<f32>();
        activity += cell[ACTIVITY];
        area += cell[AREA];
    }
    let background = if placed { BACKGROUND } else { 1.0 };
    let (mut hog, mut hof) = ([[0.0; 4]; CELLS], [[0.0; 5]; CELLS]);
    for ((cell, hog), hof) in cells.iter().zip(&mut hog).zip(&mut hof) {
        for ((bin, all), moving) in hog
            .iter_mut()
            .zip(&cell[GRADIENT])
            .zip(&cell[MOVING_GRADIENT])
        {
            *bin = background * all + (1.0 - background) * moving;
        }
        hof[..4].copy_from_slice(&cell[FLOW]);
        hof[4] = (cell[AREA] - cell[ACTIVITY]).max(0.0) * 0.2 * flow / area;
    }
    append(hog.as_flattened(), 1e-3, out);
    append(hof.as_flattened(), 0.05, out);
    if placed {
        append_place(focus, site, flow / activity, out);
    }
}
