//! The last second of the thing at a site, followed back along the flow: its rhythm and direction.

use super::context::{ASPECT, PLACE, SPEED, TARGET, append_place};
use super::volume::{ACTIVITY, Block, Crop, FLOW, MOVING_GRADIENT, SILHOUETTE};
use super::{Part, append, part};
use crate::motion::{CELL, Focus};
use crate::points::Site;

pub const TICKS: usize = 18;
/// The ticks that are also described one by one.
const RECENT: usize = 12;
const OPPOSITE_SLICES: usize = 3;
const DIVISIONS: usize = 4;

/// Flow to the right, down, left and up.
type Stride = [f32; 4];

pub fn parts() -> Vec<Part> {
    let (recent, thirds) = (part(4 * RECENT, 1.0), part(4 * TICKS / 3, 0.7));
    let edges = part(4 * TICKS / 2, 0.4);
    let (opposite, around) = (
        part(4 * OPPOSITE_SLICES, 0.3),
        part(DIVISIONS * DIVISIONS, 0.3),
    );
    let mut parts = vec![recent, thirds, edges, opposite, around];
    parts.extend([
        part(PLACE, 0.25),
        part(SPEED, 0.35),
        part(ASPECT, 0.25),
        part(TARGET, 0.2),
    ]);
    parts
}

pub fn describe(volume: &Crop, focus: &Focus, site: &Site, out: &mut Vec<u8>) {
    let (strides, edges) = follow(volume, focus, site);
    let speeds = strides.map(|stride| stride.iter().sum::<f32>());
    // Weighted by itself, so that pauses do not make a movement seem slow.
    let speed =
        speeds.iter().map(|speed| speed * speed).sum::<f32>() / (speeds.iter().sum::<f32>() + 1e-6);
    append(strides[..RECENT].as_flattened(), 0.05, out);
    let thirds: [Stride; TICKS / 3] = std::array::from_fn(|index| net(&strides[3 * index..][..3]));
    append(thirds.as_flattened(), 0.05, out);
    append(edges.as_flattened(), 0.01, out);

    // What the other side of the body does tells one arm from two.
    let opposite: [Stride; OPPOSITE_SLICES] = std::array::from_fn(|slice| {
        let sum = volume.sum(Block {
            x: 2.0 * focus.x - site.x,
            y: site.y,
            side: focus.scale,
            age: site.age + 2 * slice,
            ticks: 2,
        });
        std::array::from_fn(|bin| sum[FLOW.start + bin])
    });
    let cells = focus.scale * focus.scale / (CELL * CELL) as f32;
    append(opposite.as_flattened(), 0.1 * speed * cells + 0.01, out);

    let mut around = [[0.0; 16]; DIVISIONS * DIVISIONS];
    let block = Block {
        x: site.x,
        y: site.y,
        side: 5.0 * focus.scale,
        age: site.age,
        ticks: TICKS,
    };
    volume.divide(block, DIVISIONS, &mut around);
    append(&around.map(|cell| cell[SILHOUETTE]), 0.01, out);
    append_place(focus, site, speed, out);
}

/// Newest first: each tick's stride, and the moving edges of every two ticks.
fn follow(volume: &Crop, focus: &Focus, site: &Site) -> ([Stride; TICKS], [[f32; 4]; TICKS / 2]) {
    let side = (0.6 * focus.scale).max(2.0 * CELL as f32);
    let least_activity = 0.03 * (side / CELL as f32) * (side / CELL as f32);
    let mut block = Block {
        x: site.x,
        y: site.y,
        side,
        age: site.age,
        ticks: 1,
    };
    let (mut strides, mut edges) = ([[0.0; 4]; TICKS], [[0.0; 4]; TICKS / 2]);
    for (index, stride) in strides.iter_mut().enumerate() {
        let sum = volume.sum(block);
        for bin in 0..4 {
            edges[index / 2][bin] += sum[MOVING_GRADIENT.start + bin];
            stride[bin] = sum[FLOW.start + bin] / (sum[ACTIVITY] + least_activity);
        }
        block.x -= stride[0] - stride[2];
        block.y -= stride[1] - stride[3];
        block.age += 1;
    }
    (strides, edges)
}

/// The strides as one, in which opposite directions cancel.
fn net(strides: &[Stride]) -> Stride {
    let [x, y] = [0, 1].map(|axis| {
        strides
            .iter()
            .map(|stride| stride[axis] - stride[axis + 2])
            .sum::<f32>()
    });
    [x, y, -x, -y].map(|part| crate::simd::greater(part, 0.0))
}
