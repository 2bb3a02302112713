//! Histograms of gradient and flow, summed over x, y and time, so that a box of any size costs the
//! same few look-ups. The sums are integers and may wrap: their differences stay exact for ever.

use fearless_simd::{f32x4, f32x16, i32x16, prelude::*};
use fearless_simd_macros::simd;

use crate::motion::{CELL, Level, Motion};
use crate::plane::Plane;
use crate::ring::Ring;
use crate::simd::{load4, vectorised};

/// Sums over a box of cells and ticks.
pub type Histogram = [f32; 16];
/// Gradient at 0°, 45°, 90° and 135°.
pub const GRADIENT: std::ops::Range<usize> = 0..4;
/// The same, of changed pixels only.
pub const MOVING_GRADIENT: std::ops::Range<usize> = 4..8;
/// Activity × flow to the right, down, left and up, in pixels a tick.
pub const FLOW: std::ops::Range<usize> = 8..12;
pub const ACTIVITY: usize = 12;
/// Where there has been activity in the last seconds: the stand-in for a silhouette.
pub const SILHOUETTE: usize = 13;
/// One for each cell and tick.
pub const AREA: usize = 14;

const FIXED_POINT: f32 = 256.0;

pub struct Volume {
    columns: usize,
    rows: usize,
    /// For each tick, a table with a row and a column of zeros before the cells'.
    sums: Ring<Vec<[i32; 16]>>,
    silhouette: Vec<f32>,
}

/// A position between the table's entries along one axis.
#[derive(Clone, Copy)]
struct Edge {
    index: usize,
    beyond: f32,
}

impl Edge {
    #[inline(always)]
    fn new(pixels: f32, cells: usize) -> Self {
        let position = crate::simd::greater(pixels / CELL as f32, 0.0);
        match position as usize {
            index if index < cells => Self {
                index,
                beyond: position - index as f32,
            },
            _ => Self {
                index: cells - 1,
                beyond: 1.0,
            },
        }
    }
}

/// A square of cells in space, over a run of ticks.
#[derive(Clone, Copy)]
pub struct Block {
    pub x: f32,
    pub y: f32,
    /// In grid pixels.
    pub side: f32,
    /// The age of its newest tick.
    pub age: usize,
    pub ticks: usize,
}

pub const MOST_DIVISIONS: usize = 6;

impl Volume {
    /// Remembers `ticks` ticks.
    pub fn new(width: usize, height: usize, ticks: usize) -> Self {
        let (columns, rows) = (width / CELL, height / CELL);
        Self {
            columns,
            rows,
            sums: Ring::new(ticks + 1, vec![[0; 16]; (columns + 1) * (rows + 1)]),
            silhouette: vec![0.0; columns * rows],
        }
    }

    pub fn push(&mut self, motion: &Motion) {
        vectorised!(push(self, motion));
    }

    /// The histograms of the block's `divisions`² parts, row by row.
    pub fn divide(&self, block: Block, divisions: usize, out: &mut [Histogram]) {
        vectorised!(divide(self, block, divisions, out));
    }

    pub fn sum(&self, block: Block) -> Histogram {
        let mut out = [[0.0; 16]];
        self.divide(block, 1, &mut out);
        out[0]
    }
}

#[simd]
fn push<S: Simd>(simd: S, volume: &mut Volume, motion: &Motion) {
    let (columns, stride) = (volume.columns, volume.columns + 1);
    let (table, earlier) = volume.sums.advance_from_previous();
    for row in 0..volume.rows {
        let mut left = i32x16::splat(simd, 0);
        for column in 0..columns {
            let cell = motion.field().cells[row * columns + column];
            let silhouette = &mut volume.silhouette[row * columns + column];
            *silhouette = crate::simd::greater(*silhouette - 0.02, cell.activity);
            let (all, moving) = gradients(
                simd,
                motion.picture(),
                motion.changed(),
                column,
                row,
                cell.activity > 0.0,
            );
            let flow = f32x4::load_array(simd, [cell.x, cell.y, -cell.x, -cell.y]);
            let flow = (flow + flow.abs()) * (0.5 * cell.activity);
            let rest = f32x4::load_array(simd, [cell.activity, *silhouette, 1.0, 0.0]);
            let histogram: f32x16<S> = all.combine(moving).combine(flow.combine(rest));
            left += (histogram * FIXED_POINT).to_int::<i32x16<S>>();
            let (here, above) = ((row + 1) * stride + column + 1, row * stride + column + 1);
            let this_tick_above =
                i32x16::from_slice(simd, &table[above]) - i32x16::from_slice(simd, &earlier[above]);
            (left + this_tick_above + i32x16::from_slice(simd, &earlier[here]))
                .store_slice(&mut table[here]);
        }
    }
}

/// A cell's gradient histograms, with contrast mostly taken out.
#[inline(always)]
fn gradients<S: Simd>(
    simd: S,
    picture: &Level,
    changed: &Plane,
    column: usize,
    row: usize,
    active: bool,
) -> (f32x4<S>, f32x4<S>) {
    let zero = f32x4::splat(simd, 0.0);
    let (mut all, mut moving) = ([zero; 4], [zero; 4]);
    let corner = changed.index((column * CELL) as isize, (row * CELL) as isize);
    for line in 0..CELL {
        let at = corner + line * changed.stride;
        let (gx, gy) = (
            load4(simd, &picture.gradient_x.values, at),
            load4(simd, &picture.gradient_y.values, at),
        );
        // Each gradient is the sum of one along an axis and one along a diagonal.
        let axial = gx.abs() - gy.abs();
        let diagonal = ((gx + gy).abs() - (gx - gy).abs()) * std::f32::consts::FRAC_1_SQRT_2;
        let bins = [
            axial.abs() + axial,
            diagonal.abs() + diagonal,
            axial.abs() - axial,
            diagonal.abs() - diagonal,
        ];
        for bin in 0..4 {
            all[bin] += bins[bin];
        }
        if active {
            let weight = load4(simd, &changed.values, at);
            for bin in 0..4 {
                moving[bin] += bins[bin] * weight;
            }
        }
    }
    let all = totals(all);
    let scale = 1.0 / (all.reduce_sum() + crate::tune!("HOGEPS", 150.0));
    (
        all * scale,
        if active { totals(moving) * scale } else { zero },
    )
}

/// The sum of each vector's lanes.
#[inline(always)]
fn totals<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> f32x4<S> {
    let (front, back) = (
        a.unzip_low(b) + a.unzip_high(b),
        c.unzip_low(d) + c.unzip_high(d),
    );
    front.unzip_low(back) + front.unzip_high(back)
}

#[simd]
fn divide<S: Simd>(
    simd: S,
    volume: &Volume,
    block: Block,
    divisions: usize,
    out: &mut [Histogram],
) {
    let (newer, older) = (
        volume.sums.aged(block.age),
        volume.sums.aged(block.age + block.ticks),
    );
    let (stride, step) = (volume.columns + 1, block.side / divisions as f32);
    let (left, top) = (block.x - block.side / 2.0, block.y - block.side / 2.0);
    let zero = f32x16::splat(simd, 0.0);
    let mut strips_above = [zero; MOST_DIVISIONS];
    for row in 0..=divisions {
        let y = Edge::new(top + row as f32 * step, volume.rows);
        let mut corner_before = zero;
        for column in 0..=divisions {
            let x = Edge::new(left + column as f32 * step, volume.columns);
            let at = y.index * stride + x.index;
            let upper = between(simd, &newer[at..at + 2], &older[at..at + 2], x.beyond);
            let below = at + stride;
            let lower = between(
                simd,
                &newer[below..below + 2],
                &older[below..below + 2],
                x.beyond,
            );
            let corner = upper + (lower - upper) * y.beyond;
            if column > 0 {
                let strip = corner - corner_before;
                if row > 0 {
                    let sum = strip - strips_above[column - 1];
                    // Rounding can leave an empty box slightly negative.
                    ((sum + sum.abs()) * (0.5 / FIXED_POINT))
                        .store_slice(&mut out[(row - 1) * divisions + column - 1]);
                }
                strips_above[column - 1] = strip;
            }
            corner_before = corner;
        }
    }
}

#[inline(always)]
fn between<S: Simd>(simd: S, newer: &[[i32; 16]], older: &[[i32; 16]], share: f32) -> f32x16<S> {
    let left: f32x16<S> =
        (i32x16::from_slice(simd, &newer[0]) - i32x16::from_slice(simd, &older[0])).to_float();
    let right: f32x16<S> =
        (i32x16::from_slice(simd, &newer[1]) - i32x16::from_slice(simd, &older[1])).to_float();
    left + (right - left) * share
}
