//! What descriptors leave out by being relative to the focus: its size, and how this tick's
//! movement as a whole lies in it.

use crate::motion::{CELL, Field, Focus};

/// Each value is of the order of 1.
pub type Geometry = [f32; 20];

/// `side` is that of a square as large as the usual grid.
pub fn geometry(field: &Field, side: f32, whole: &Focus, swinging: &Focus) -> Geometry {
    if whole.strength == 0.0 {
        return Geometry::default();
    }
    let unit = 1.0 / whole.scale;
    let (mut sums, mut area) = ([0.0_f32; 12], 0.0);
    for ((x, y, cell), &salience) in field.iter().zip(&whole.salience) {
        if salience > 0.0 {
            let (x, y) = ((x - whole.x) * unit, (y - whole.y) * unit);
            let (u, v, speed) = (cell.x * unit, cell.y * unit, cell.speed() * unit);
            let terms = [
                1.0,
                x,
                y,
                x * x,
                y * y,
                u,
                v,
                speed,
                x * u,
                y * v,
                x * v,
                y * u,
            ];
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += salience * term;
            }
            area += cell.activity;
        }
    }
    let [_, x, y, xx, yy, u, v, speed, xu, yv, xv, yu] = sums.map(|sum| sum / sums[0]);
    // Speeds span two orders of magnitude.
    let squashed = |speed: f32| 2.0 * speed / (speed.abs() + 0.03).sqrt();
    let spread = |square: f32, mean: f32| 2.0 * (square - mean * mean).max(0.0).sqrt() - 1.0;
    let height = (field.rows * CELL) as f32;
    [
        1.0,
        libm::log2f(whole.scale / side) + 3.0,
        2.0 * whole.y / height - 1.0,
        (whole.spread.1 - whole.spread.0) * unit,
        x,
        y,
        spread(xx, x),
        spread(yy, y),
        squashed(u),
        squashed(v),
        squashed(speed),
        squashed(xu - x * u),
        squashed(yv - y * v),
        squashed(xv - x * v),
        squashed(yu - y * u),
        0.5 * libm::log2f(area * (CELL as f32 * unit) * (CELL as f32 * unit) + 0.01),
        0.25 * libm::log2f(sums[0]) - 1.0,
        (swinging.x - whole.x) * unit,
        (swinging.y - whole.y) * unit,
        2.0 * swinging.scale * unit - 1.0,
    ]
}
