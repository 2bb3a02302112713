//! Optical flow on patches, coarse to fine, only where the picture changed.
//!
//! Each cell tries a few whole-pixel shifts, which survives fast hands, and refines the best with
//! one Lucas–Kanade step. Only changed pixels vote, so that a thin arm is not outvoted by the wall
//! behind it. A patch is matched both forwards and backwards in time: one way alone would match
//! uncovered background with anything.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::CELL;
use super::change::Change;
use super::patch::{Pair, Patch, Shift};
use super::pyramid::{LEVELS, Pyramid};
use crate::plane::Plane;
use crate::simd::{load4, vectorised};

/// A cell of the finest level has flow if this share of it changed.
const LEAST_ACTIVITY: f32 = 0.06;
/// How much worse a shift counts for each pixel that it lies from the coarser level's.
const STIFFNESS: f32 = 0.04;
/// Flow slower than this, in pixels a tick, is mostly noise.
const CREEP: f32 = 0.3;

/// How one cell moved since the previous tick, in pixels of its own level.
#[derive(Clone, Copy, Default)]
pub struct Movement {
    pub x: f32,
    pub y: f32,
    /// The share of the cell that changed. Zero means that the flow was not measured.
    pub activity: f32,
}

impl Movement {
    pub fn speed(&self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// How much the cell counts as movement.
    pub fn salience(&self) -> f32 {
        if self.activity == 0.0 {
            return 0.0;
        }
        let speed = self.speed();
        self.activity * speed * speed.sqrt() / (speed + CREEP)
    }
}

#[derive(Clone)]
pub struct Field {
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Movement>,
}

impl Field {
    /// In pixels.
    pub fn size(&self) -> [f32; 2] {
        [self.columns, self.rows].map(|cells| (cells * CELL) as f32)
    }

    /// Each cell with the position of its centre, in pixels.
    pub fn iter(&self) -> impl Iterator<Item = (f32, f32, &Movement)> {
        let centre = |index: usize| (index as f32 + 0.5) * CELL as f32;
        self.cells
            .chunks_exact(self.columns)
            .enumerate()
            .flat_map(move |(row, cells)| {
                cells
                    .iter()
                    .enumerate()
                    .map(move |(column, cell)| (centre(column), centre(row), cell))
            })
    }
}

pub struct Flow {
    pub fields: [Field; LEVELS],
}

impl Flow {
    pub fn new(width: usize, height: usize) -> Self {
        let fields = std::array::from_fn(|level| {
            let (columns, rows) = (
                (width >> level).div_ceil(CELL),
                (height >> level).div_ceil(CELL),
            );
            Field {
                columns,
                rows,
                cells: vec![Movement::default(); columns * rows],
            }
        });
        Self { fields }
    }

    /// Measures one level. The coarser ones must have been measured.
    pub fn measure(
        &mut self,
        level: usize,
        previous: &Pyramid,
        current: &Pyramid,
        change: &Change,
    ) {
        let (finer, coarser) = self.fields.split_at_mut(level + 1);
        let pair = Pair {
            previous: &previous.levels[level],
            current: &current.levels[level],
            weights: &change.weights[level],
            threshold: change.threshold,
        };
        let least_activity = LEAST_ACTIVITY / (1 << (2 * level)) as f32;
        vectorised!(measure(
            &pair,
            coarser.first(),
            least_activity,
            &mut finer[level]
        ));
    }
}

#[inline(always)]
fn nearest(x: f32, y: f32) -> Shift {
    (
        (x + 0.5_f32.copysign(x)) as isize,
        (y + 0.5_f32.copysign(y)) as isize,
    )
}

#[simd]
fn measure<S: Simd>(
    simd: S,
    pair: &Pair,
    coarser: Option<&Field>,
    least_activity: f32,
    field: &mut Field,
) {
    for row in 0..field.rows {
        for column in 0..field.columns {
            let index = row * field.columns + column;
            let (x, y) = ((column * CELL) as isize, (row * CELL) as isize);
            let activity = cell_mean(simd, pair.weights, x, y);
            if activity < least_activity {
                field.cells[index] = Movement::default();
                continue;
            }
            let patch = Patch::new(simd, pair, x - 2, y - 2);
            let parent = coarser.map_or(Movement::default(), |coarser| {
                coarser.cells[row / 2 * coarser.columns + column / 2]
            });
            let prior = (2.0 * parent.x, 2.0 * parent.y);
            let mut shifts = [(0, 0); 26];
            let mut count = 0;
            // The neighbours before this cell are already of this tick; the cell itself is not yet.
            let neighbours = [
                index,
                index - column.min(1),
                index - row.min(1) * field.columns,
            ];
            let mut propose = |shift: Shift| {
                if !shifts[..count].contains(&shift) {
                    shifts[count] = shift;
                    count += 1;
                }
            };
            propose(nearest(prior.0, prior.1));
            propose((0, 0));
            for neighbour in neighbours {
                propose(nearest(field.cells[neighbour].x, field.cells[neighbour].y));
            }
            if coarser.is_none() {
                for (x, y) in SEARCH {
                    propose((x, y));
                    propose((-x, -y));
                }
            }
            let mut best = (f32::INFINITY, shifts[0]);
            if count > 1 {
                for &shift in &shifts[..count] {
                    let distance =
                        (shift.0 as f32 - prior.0).abs() + (shift.1 as f32 - prior.1).abs();
                    let cost = patch.mismatch(shift) * (1.0 + STIFFNESS * distance);
                    if cost < best.0 {
                        best = (cost, shift);
                    }
                }
            }
            let (x, y) = patch.refine(best.1, prior);
            field.cells[index] = Movement { x, y, activity };
        }
    }
}

/// Shifts that the coarsest level tries, each with its opposite.
const SEARCH: [Shift; 8] = [
    (1, 0),
    (0, 1),
    (2, 0),
    (0, 2),
    (2, 2),
    (2, -2),
    (4, 0),
    (0, 4),
];

#[inline(always)]
fn cell_mean<S: Simd>(simd: S, plane: &Plane, x: isize, y: isize) -> f32 {
    let (values, stride) = (&plane.values[plane.index(x, y)..], plane.stride);
    let upper = load4(simd, values, 0) + load4(simd, values, stride);
    let lower = load4(simd, values, 2 * stride) + load4(simd, values, 3 * stride);
    (upper + lower).reduce_sum() / (CELL * CELL) as f32
}
