//! Finds the camera's own movement (pan, zoom and roll), so that it can be taken out.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::CELL;
use super::flow::Field;
use super::pyramid::Level;
use crate::matrix::quantile;
use crate::plane::Plane;
use crate::simd::{load4, vectorised};

/// The shift at an offset (x, y) from the picture's centre is pan + zoom·(x, y) + roll·(−y, x).
#[derive(Clone, Copy, Default)]
pub struct CameraMove {
    pub pan: (f32, f32),
    pub zoom: f32,
    pub roll: f32,
}

/// A cell with enough texture to show whether it moved.
struct Correspondence {
    offset: (f32, f32),
    shift: (f32, f32),
}

#[derive(Default)]
pub struct CameraTracker {
    correspondences: Vec<Correspondence>,
    scratch: Vec<f32>,
}

impl CameraTracker {
    pub fn new(field: &Field) -> Self {
        let cells = field.cells.len();
        Self {
            correspondences: Vec::with_capacity(cells),
            scratch: Vec::with_capacity(cells),
        }
    }

    /// The movement that most of the picture shares, in pixels of the finest level.
    /// `field` and `level` are of the level above it.
    pub fn find(&mut self, field: &Field, level: &Level, threshold: f32) -> Option<CameraMove> {
        let active = field
            .cells
            .iter()
            .filter(|cell| cell.activity > 0.0)
            .count();
        if active * 4 < field.cells.len() {
            return None;
        }
        let (width, height) = (level.image.width as f32, level.image.height as f32);
        self.correspondences.clear();
        for (x, y, cell) in field.iter() {
            if cell.activity > 0.0 || contrast(level, x as usize, y as usize) > 2.0 * threshold {
                let offset = (2.0 * x - width, 2.0 * y - height);
                self.correspondences.push(Correspondence {
                    offset,
                    shift: (2.0 * cell.x, 2.0 * cell.y),
                });
            }
        }
        let pan = (self.median(|w| w.shift.0)?, self.median(|w| w.shift.1)?);
        let mut camera = CameraMove {
            pan,
            ..CameraMove::default()
        };
        for tolerance in [1.0, 0.5, 0.3, 0.2] {
            camera = self.refit(camera, tolerance + 0.1 * length(pan));
        }
        // A large person can outvote the background in a fit, but not in every ninth of the picture.
        let mut votes = [0_i32; 9];
        for cell in &self.correspondences {
            let (moved, error) = (length(cell.shift), camera.error(cell));
            let third = |offset: f32, half: f32| ((offset / half + 1.0) * 1.5).min(2.0) as usize;
            votes[3 * third(cell.offset.1, height) + third(cell.offset.0, width)] +=
                i32::from(error < 0.5 * moved) - i32::from(moved < 0.5 * error - 0.05);
        }
        let agreeing = votes.iter().filter(|&&votes| votes > 1).count();
        let opposed = votes.iter().filter(|&&votes| votes < -1).count();
        (agreeing >= 5 + opposed).then_some(camera)
    }

    fn median(&mut self, value: fn(&Correspondence) -> f32) -> Option<f32> {
        self.scratch.clear();
        self.scratch.extend(self.correspondences.iter().map(value));
        quantile(&mut self.scratch, 0.5)
    }

    /// One round of least squares, with little weight on cells that `camera` does not explain.
    fn refit(&self, camera: CameraMove, tolerance: f32) -> CameraMove {
        let mut sums = [0.0_f32; 8];
        for cell in &self.correspondences {
            let error = camera.error(cell) / tolerance;
            let weight = 1.0 / ((1.0 + error * error) * (1.0 + error * error));
            let ((x, y), (u, v)) = (cell.offset, cell.shift);
            let terms = [1.0, x, y, u, v, x * x + y * y, x * u + y * v, x * v - y * u];
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += weight * term;
            }
        }
        let [_, x, y, u, v, square, along, around] = sums.map(|sum| sum / sums[0]);
        let spread = square - x * x - y * y + 1.0;
        let zoom = (along - x * u - y * v) / spread;
        let roll = (around - x * v + y * u) / spread;
        CameraMove {
            pan: (u - zoom * x + roll * y, v - zoom * y - roll * x),
            zoom,
            roll,
        }
    }
}

/// The steepest gradient on the diagonal of the cell whose centre is (x, y).
pub fn contrast(level: &Level, x: usize, y: usize) -> f32 {
    let steepness = |step: usize| {
        let (x, y) = (x + step - CELL / 2, y + step - CELL / 2);
        level.gradient_x.at(x, y).abs() + level.gradient_y.at(x, y).abs()
    };
    (0..CELL).map(steepness).fold(0.0, f32::max)
}

fn length((x, y): (f32, f32)) -> f32 {
    (x * x + y * y).sqrt()
}

impl CameraMove {
    pub fn shift(&self, (x, y): (f32, f32)) -> (f32, f32) {
        (
            self.pan.0 + self.zoom * x - self.roll * y,
            self.pan.1 + self.zoom * y + self.roll * x,
        )
    }

    fn error(&self, cell: &Correspondence) -> f32 {
        let shift = self.shift(cell.offset);
        length((shift.0 - cell.shift.0, shift.1 - cell.shift.1))
    }

    pub fn speed(&self) -> f32 {
        length(self.pan)
    }

    /// Writes `previous` as the moved camera would have seen it. What has just come into view is
    /// taken from `current`, and so counts as unchanged.
    pub fn warp(&self, previous: &Plane, current: &Plane, out: &mut Plane) {
        vectorised!(warp(self, previous, current, out));
        out.extend_edges();
    }
}

#[simd]
fn warp<S: Simd>(simd: S, camera: &CameraMove, previous: &Plane, current: &Plane, out: &mut Plane) {
    let (width, height) = (out.width as f32, out.height as f32);
    // The shift barely varies along a run of pixels, so a run shares one set of weights.
    const RUN: usize = 4;
    for y in 0..out.height {
        for x in (0..out.width).step_by(RUN) {
            let shift = camera.shift((x as f32 + 2.0 - width / 2.0, y as f32 + 0.5 - height / 2.0));
            let (from_x, from_y) = (x as f32 - shift.0, y as f32 - shift.1);
            let run = &mut out.row_mut(y)[x..x + RUN];
            if !(0.0..width - RUN as f32).contains(&from_x)
                || !(0.0..height - 1.0).contains(&from_y)
            {
                run.copy_from_slice(&current.row(y)[x..x + RUN]);
                continue;
            }
            let (left, top) = (from_x as isize, from_y as isize);
            let (right_share, lower_share) = (from_x - left as f32, from_y - top as f32);
            let between = |at: usize| {
                let values = &previous.values[at..][..=RUN];
                let first = load4(simd, values, 0);
                first + (load4(simd, values, 1) - first) * right_share
            };
            let at = previous.index(left, top);
            let (above, below) = (between(at), between(at + previous.stride));
            (above + (below - above) * lower_share).store_slice(run);
        }
    }
}
