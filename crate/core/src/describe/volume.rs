//! Histograms of gradient and flow, summed over x, y and time, so that a box of any size costs the
//! same few look-ups. The sums are integers and may wrap: their differences stay exact for ever.

use fearless_simd::{f32x4, f32x16, i32x16, prelude::*};
use fearless_simd_macros::simd;

use crate::motion::{Bounds, CELL, Field, Level, Motion};
use crate::plane::Plane;
use crate::ring::Ring;
use crate::simd::{load4, vectorised};

/// The sum of gradients, in grey levels, at which a cell counts as half textured.
const FAINT_CONTRAST: f32 = 150.0;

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

/// One entry of a table, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sums([i32; 16]);

pub struct Volume {
    columns: usize,
    rows: usize,
    /// For each tick, a table with a row and a column of zeros before the cells'.
    sums: Ring<Vec<Sums>>,
    silhouette: Vec<f32>,
    /// For how many ticks there has been neither activity nor a silhouette.
    empty_ticks: usize,
}

/// A position between the table's entries along one axis.
#[derive(Clone, Copy)]
struct Edge {
    index: usize,
    beyond: f32,
}

impl Edge {
    #[inline(always)]
    fn new(pixels: f32, crop: &Crop, axis: usize) -> Self {
        let cells = [crop.volume.columns, crop.volume.rows][axis];
        let pixels = crate::simd::greater(pixels, crop.bounds.low[axis]);
        let position = -crate::simd::greater(-pixels, -crop.bounds.high[axis]) / CELL as f32;
        let index = (position as i32 as usize).min(cells - 1);
        Self {
            index,
            beyond: position - index as i32 as f32,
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

const MOST_DIVISIONS: usize = 4;

impl Volume {
    /// Remembers `ticks` ticks.
    pub fn new(width: usize, height: usize, ticks: usize) -> Self {
        let (columns, rows) = (width / CELL, height / CELL);
        Self {
            columns,
            rows,
            sums: Ring::new(ticks + 1, vec![Sums([0; 16]); (columns + 1) * (rows + 1)]),
            silhouette: vec![0.0; columns * rows],
            empty_ticks: 0,
        }
    }

    /// `field` is the part of the motion's flow that counts.
    pub fn push(&mut self, motion: &Motion, field: &Field) {
        let cells = field.cells.iter().zip(&self.silhouette);
        let is_empty = cells.fold(true, |empty, (cell, shade)| {
            empty & (cell.activity + shade == 0.0)
        });
        self.empty_ticks = if is_empty {
            self.empty_ticks.saturating_add(1)
        } else {
            0
        };
        // Once every remembered tick shows an empty scene, another would change nothing.
        if self.empty_ticks <= self.sums.len() {
            vectorised!(push(self, motion, field));
        }
    }

    /// `bounds` must lie within the grid.
    pub fn crop(&self, bounds: Bounds) -> Crop<'_> {
        Crop {
            volume: self,
            bounds,
        }
    }
}

/// A part of the volume, beyond which there seems to be nothing.
pub struct Crop<'a> {
    volume: &'a Volume,
    pub bounds: Bounds,
}

impl Crop<'_> {
    /// The histograms of the block's `divisions`² parts, row by row.
    pub fn divide(&self, block: Block, divisions: usize, out: &mut [Histogram]) {
        vectorised!(divide(self, block, divisions, out));
    }

    pub fn sum(&self, block: Block) -> Histogram {
        vectorised!(sum(self, block))
    }
}

#[simd]
fn push<S: Simd>(simd: S, volume: &mut Volume, motion: &Motion, field: &Field) {
    let (columns, stride) = (volume.columns, volume.columns + 1);
    let (table, earlier) = volume.sums.advance_from_previous();
    for row in 0..volume.rows {
        let mut left = i32x16::splat(simd, 0);
        for column in 0..columns {
            let cell = field.cells[row * columns + column];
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
            let this_tick_above = i32x16::from_slice(simd, &table[above].0)
                - i32x16::from_slice(simd, &earlier[above].0);
            (left + this_tick_above + i32x16::from_slice(simd, &earlier[here].0))
                .store_slice(&mut table[here].0);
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
    let scale = 1.0 / (all.reduce_sum() + FAINT_CONTRAST);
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
fn divide<S: Simd>(simd: S, crop: &Crop, block: Block, divisions: usize, out: &mut [Histogram]) {
    let (slab, step) = (Slab::new(crop.volume, block), block.side / divisions as f32);
    let (left, top) = (block.x - block.side / 2.0, block.y - block.side / 2.0);
    let columns: [Edge; MOST_DIVISIONS + 1] =
        std::array::from_fn(|column| Edge::new(left + column as f32 * step, crop, 0));
    let mut strips_above = [f32x16::splat(simd, 0.0); MOST_DIVISIONS];
    for row in 0..=divisions {
        let y = Edge::new(top + row as f32 * step, crop, 1);
        let mut corner_before = slab.corner(simd, columns[0], y);
        for column in 0..divisions {
            let corner = slab.corner(simd, columns[column + 1], y);
            let strip = corner - corner_before;
            if row > 0 {
                out[(row - 1) * divisions + column] = histogram(strip - strips_above[column]);
            }
            (strips_above[column], corner_before) = (strip, corner);
        }
    }
}

#[simd]
fn sum<S: Simd>(simd: S, crop: &Crop, block: Block) -> Histogram {
    let slab = Slab::new(crop.volume, block);
    let (x, y) = (block.x - block.side / 2.0, block.y - block.side / 2.0);
    let (left, right) = (Edge::new(x, crop, 0), Edge::new(x + block.side, crop, 0));
    let (top, bottom) = (Edge::new(y, crop, 1), Edge::new(y + block.side, crop, 1));
    let above = slab.corner(simd, right, top) - slab.corner(simd, left, top);
    histogram(slab.corner(simd, right, bottom) - slab.corner(simd, left, bottom) - above)
}

#[inline(always)]
fn histogram<S: Simd>(sum: f32x16<S>) -> Histogram {
    // Rounding can leave an empty box slightly negative.
    ((sum + sum.abs()) * (0.5 / FIXED_POINT)).to_array()
}

/// The tables at the two ends of a block's ticks.
struct Slab<'a> {
    newer: &'a [Sums],
    older: &'a [Sums],
    stride: usize,
}

impl<'a> Slab<'a> {
    #[inline(always)]
    fn new(volume: &'a Volume, block: Block) -> Self {
        let newer = volume.sums.aged(block.age);
        let older = &volume.sums.aged(block.age + block.ticks)[..newer.len()];
        Self {
            newer,
            older,
            stride: volume.columns + 1,
        }
    }

    /// The sum of all that lies above and to the left of a point.
    #[inline(always)]
    fn corner<S: Simd>(&self, simd: S, x: Edge, y: Edge) -> f32x16<S> {
        let at = y.index * self.stride + x.index;
        let upper = self.between(simd, at, x.beyond);
        upper + (self.between(simd, at + self.stride, x.beyond) - upper) * y.beyond
    }

    #[inline(always)]
    fn between<S: Simd>(&self, simd: S, at: usize, share: f32) -> f32x16<S> {
        let left = self.entry(simd, at);
        left + (self.entry(simd, at + 1) - left) * share
    }

    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, at: usize) -> f32x16<S> {
        (i32x16::from_slice(simd, &self.newer[at].0) - i32x16::from_slice(simd, &self.older[at].0))
            .to_float()
    }
}
