//! Shape-flow: silhouette and flow on a grid around the whole moving region, over neighbouring ticks.

use super::context::{ASPECT, SPEED, TARGET, append_pace};
use super::volume::{ACTIVITY, Block, Crop, FLOW, GRADIENT, MOVING_GRADIENT, SILHOUETTE};
use super::{Part, append, part};
use crate::motion::{Focus, Target};

const DIVISIONS: usize = 4;
const CELLS: usize = DIVISIONS * DIVISIONS;
const SLICES: usize = 3;

pub fn parts() -> Vec<Part> {
    let flow = part(SLICES * CELLS * 4, 1.0);
    let (moving_edges, edges) = (part(CELLS * 4, 0.6), part(CELLS * 4, 0.3));
    let silhouette = part(CELLS, 0.5);
    vec![
        flow,
        moving_edges,
        edges,
        silhouette,
        part(SPEED, 0.25),
        part(ASPECT, 0.1),
        part(TARGET, 0.3),
    ]
}

pub fn describe(volume: &Crop, focus: &Focus, out: &mut Vec<u8>) {
    // Each grid's side in units of the focus's scale, and the ticks in each of its slices.
    let grids = match focus.target {
        Target::Whole => [(4.0, 2), (3.5, 4)],
        Target::Swing => [(4.0, 1), (6.0, 2)],
    };
    for (size, ticks) in grids {
        let mut cells = [[[0.0; 16]; CELLS]; SLICES];
        for (slice, cells) in cells.iter_mut().enumerate() {
            let block = Block {
                x: focus.x,
                y: focus.y,
                side: size * focus.scale,
                age: slice * ticks,
                ticks,
            };
            volume.divide(block, DIVISIONS, cells);
        }
        let mut flows = [[0.0; 4]; SLICES * CELLS];
        let mut activity = 1e-3;
        for (flow, cell) in flows.iter_mut().zip(cells.as_flattened()) {
            flow.copy_from_slice(&cell[FLOW]);
            activity += cell[ACTIVITY];
        }
        append(flows.as_flattened(), 0.05, out);
        for bins in [MOVING_GRADIENT, GRADIENT] {
            let gradients =
                cells[0].map(|cell| std::array::from_fn::<_, 4, _>(|bin| cell[bins.start + bin]));
            append(gradients.as_flattened(), 1e-3, out);
        }
        append(&cells[0].map(|cell| cell[SILHOUETTE]), 0.01, out);
        append_pace(
            focus,
            flows.as_flattened().iter().sum::<f32>() / activity,
            out,
        );
    }
}

/// One tick's flow in x and y, in 4×4 parts of the moving region. Repetitions are counted from it.
pub type Signature = [f32; 2 * CELLS];

/// With fast and slow parts made more alike, so that a small hand counts beside a large arm.
pub fn softened(signature: &Signature) -> Signature {
    signature.map(|flow| flow / (flow.abs() + 0.1).sqrt())
}

pub fn signature(volume: &Crop, focus: &Focus) -> Signature {
    let mut cells = [[0.0; 16]; CELLS];
    let block = Block {
        x: focus.x,
        y: focus.y,
        side: 4.0 * focus.scale,
        age: 0,
        ticks: 1,
    };
    volume.divide(block, DIVISIONS, &mut cells);
    std::array::from_fn(|i| {
        let flow = &cells[i / 2][FLOW];
        flow[i % 2] - flow[i % 2 + 2]
    })
}
