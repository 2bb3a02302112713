//! The last second of the thing at a site, followed back along the flow: its rhythm and direction.

use super::volume::{ACTIVITY, Block, FLOW, Volume};
use super::{Part, append, append_place, part};
use crate::motion::{CELL, Focus};
use crate::points::Site;
use crate::tune;

pub const TICKS: usize = 18;
const RECENT: usize = 12;

pub fn parts() -> Vec<Part> {
    vec![
        part(4 * RECENT, tune!("T_FINE", 1.0)),
        part(4 * TICKS / 3, tune!("T_COARSE", 0.7)),
        part(4 * TICKS / 2, tune!("T_HOG", 0.0)),
        part(4 * 3, tune!("T_MIRROR", 0.3)),
        part(4 * 4, tune!("T_AROUND", 0.3)),
        part(4, tune!("T_X", 0.25)),
        part(4, tune!("T_Y", 0.25)),
        part(5, tune!("T_SPEED", 0.35)),
        part(3, tune!("T_ASPECT", 0.25)),
        part(4, tune!("T_SIZE", 0.0)),
    ]
}

pub fn describe(volume: &Volume, focus: &Focus, site: &Site, out: &mut Vec<u8>) {
    let side = (tune!("TRACKSIDE", 0.6) * focus.scale).max(2.0 * CELL as f32);
    let least_activity = 0.03 * (side / CELL as f32) * (side / CELL as f32);
    let mut block = Block {
        x: site.x,
        y: site.y,
        side,
        age: site.age,
        ticks: 1,
    };
    let mut steps = [[0.0; 4]; TICKS];
    let (mut speeds, mut squares) = (1e-6, 0.0);
    let mut edges = [[0.0; 4]; TICKS / 2];
    for (index, step) in steps.iter_mut().enumerate() {
        let sum = volume.sum(block);
        for (edge, moving) in edges[index / 2]
            .iter_mut()
            .zip(&sum[super::volume::MOVING_GRADIENT])
        {
            *edge += moving;
        }
        for (step, flow) in step.iter_mut().zip(&sum[FLOW]) {
            *step = flow / (sum[ACTIVITY] + least_activity);
        }
        let speed: f32 = step.iter().sum();
        speeds += speed;
        squares += speed * speed;
        block.x -= step[0] - step[2];
        block.y -= step[1] - step[3];
        block.age += 1;
    }
    append(steps[..RECENT].as_flattened(), 0.05, out);
    let mut coarse = [[0.0; 4]; TICKS / 3];
    for (c, s) in coarse.iter_mut().zip(steps.chunks_exact(3)) {
        let (x, y) = s
            .iter()
            .fold((0.0, 0.0), |(x, y), s| (x + s[0] - s[2], y + s[1] - s[3]));
        *c = [x, y, -x, -y].map(|v: f32| v.max(0.0));
    }
    append(coarse.as_flattened(), 0.05, out);
    append(edges.as_flattened(), 0.01, out);
    let mut mirror = [[0.0; 4]; 3];
    for (i, m) in mirror.iter_mut().enumerate() {
        let block = Block {
            x: 2.0 * focus.x - site.x,
            y: site.y,
            side: focus.scale,
            age: site.age + 2 * i,
            ticks: 2,
        };
        m.copy_from_slice(&volume.sum(block)[FLOW]);
    }
    append(
        mirror.as_flattened(),
        0.1 * squares / speeds * focus.scale * focus.scale / 16.0 + 0.01,
        out,
    );
    let mut around = [[0.0; 16]; 16];
    volume.divide(
        Block {
            x: site.x,
            y: site.y,
            side: 5.0 * focus.scale,
            age: site.age,
            ticks: TICKS,
        },
        4,
        &mut around,
    );
    append(
        &around.map(|cell| cell[super::volume::SILHOUETTE]),
        0.01,
        out,
    );
    append_place(focus, site, squares / speeds, out);
}
