//! Shape-flow: silhouette and flow on a grid around the whole moving region, over neighbouring ticks.

use super::volume::{ACTIVITY, Block, FLOW, GRADIENT, MOVING_GRADIENT, SILHOUETTE, Volume};
use super::{Part, append, append_pace, part};
use crate::motion::Focus;
use crate::tune;

const DIVISIONS: usize = 4;
const CELLS: usize = DIVISIONS * DIVISIONS;
const SLICES: usize = 3;

pub fn parts() -> Vec<Part> {
    vec![
        part(SLICES * CELLS * 4, 1.0),
        part(CELLS * 4, tune!("S_MHOG", 0.6)),
        part(CELLS * 4, tune!("S_HOG", 0.3)),
        part(CELLS, tune!("S_SIL", 0.5)),
        part(5, tune!("S_SPEED", 0.25)),
        part(3, tune!("S_ASPECT", 0.1)),
        part(4, tune!("S_SIZE", 0.0)),
    ]
}

pub fn describe(volume: &Volume, focus: &Focus, out: &mut Vec<u8>) {
    let blocks: &[(f32, usize)] = match (tune!("HOT", 5.0) > 0.0, focus.is_hot) {
        (false, _) => &[(3.0, 2), (4.5, 2), (3.5, 4)],
        (_, false) => &[(4.0, 2), (3.5, 4)],
        _ => &[(4.0, 1), (6.0, 2)],
    };
    for &(size, ticks) in blocks {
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

pub fn signature(volume: &Volume, focus: &Focus) -> Signature {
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
