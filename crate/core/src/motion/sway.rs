//! Measures the slight movement of a camera on a knee or in a hand, by aligning whole pictures.
//! Flow is too coarse for it, and a plain wall has too few cells that show it.

use fearless_simd::{f32x4, prelude::*};
use fearless_simd_macros::simd;

use super::CELL;
use super::camera::{CameraMove, contrast};
use super::flow::Field;
use super::pyramid::Level;
use crate::simd::{load4, vectorised};

/// In pixels a tick. Anything slower is a tremor, and gradients cannot measure anything faster.
const SLOWEST: f32 = 0.04;
const FASTEST: f32 = 2.0;
/// The camera is steady if less than this share of the clearly textured cells changed.
const LEAST_CHANGED: f32 = 0.4;
/// A clearly textured cell has gradients of this many times the noise's threshold.
const TEXTURED: f32 = 3.0;
/// What each tick keeps of the belief that the camera is unsteady, and from where on that holds.
const MEMORY: f32 = 0.9;
const UNSTEADY: f32 = 0.3;
/// In pixels, for each round of the fit.
const TOLERANCES: [f32; 4] = [0.6, 0.3, 0.2, 0.12];

/// A textured cell. Its sums are of products of the gradients in x, y and time, scaled so that
/// each cell counts alike.
struct Patch {
    offset: (f32, f32),
    ninth: usize,
    xx: f32,
    xy: f32,
    yy: f32,
    xt: f32,
    yt: f32,
    tt: f32,
}

impl Patch {
    /// The square of the shift, in pixels, that `camera` leaves unexplained.
    fn error(&self, camera: &CameraMove) -> f32 {
        let (u, v) = camera.shift(self.offset);
        let along = u * (self.xx * u + 2.0 * (self.xy * v + self.xt));
        self.tt + along + v * (self.yy * v + 2.0 * self.yt)
    }
}

pub struct SwayTracker {
    patches: Vec<Patch>,
    last: CameraMove,
    /// The share of recent ticks in which the camera moved.
    unsteadiness: f32,
}

impl SwayTracker {
    pub fn new(field: &Field) -> Self {
        Self {
            patches: Vec::with_capacity(field.cells.len()),
            last: CameraMove::default(),
            unsteadiness: 0.0,
        }
    }

    /// The camera's movement in pixels of the finest level, if it is slight. `field` and the
    /// previous and current `levels` are of the level above it. `coarse` is what the flow shows.
    pub fn find(
        &mut self,
        field: &Field,
        levels: [&Level; 2],
        threshold: f32,
        coarse: Option<CameraMove>,
    ) -> Option<CameraMove> {
        let is_unsteady = self.unsteadiness > UNSTEADY;
        let may_sway = match coarse {
            Some(camera) => camera.speed() < FASTEST,
            None => is_unsteady || changed_share(field, levels[1], threshold) > LEAST_CHANGED,
        };
        let mut found = None;
        if may_sway {
            vectorised!(measure(levels, threshold, &mut self.patches));
            let tolerances = TOLERANCES.into_iter();
            let camera = tolerances.fold(coarse.unwrap_or(self.last), |camera, tolerance| {
                self.refit(camera, tolerance + 0.1 * camera.speed())
            });
            found = self.is_shared(&camera, is_unsteady).then_some(camera);
        }
        let moved = f32::from(found.or(coarse).is_some());
        self.unsteadiness = MEMORY * self.unsteadiness + (1.0 - MEMORY) * moved + 1e-9;
        self.last = found.unwrap_or_default();
        found
    }

    /// One round of least squares, with little weight on cells that `camera` does not explain.
    fn refit(&self, camera: CameraMove, tolerance: f32) -> CameraMove {
        // Roll and zoom are in pixels at this distance from the centre, and held back a little.
        const RADIUS: f32 = 64.0;
        let (mut normal, mut right) = ([[0.0_f32; 4]; 4], [0.0_f32; 4]);
        for patch in &self.patches {
            let error = 1.0 + patch.error(&camera) / (tolerance * tolerance);
            let weight = 1.0 / (error * error);
            let (x, y) = (patch.offset.0 / RADIUS, patch.offset.1 / RADIUS);
            let (du, dv) = ([1.0, 0.0, x, -y], [0.0, 1.0, y, x]);
            for row in 0..4 {
                let (u, v) = (weight * du[row], weight * dv[row]);
                right[row] -= u * patch.xt + v * patch.yt;
                let (u, v) = (u * patch.xx + v * patch.xy, u * patch.xy + v * patch.yy);
                for column in 0..4 {
                    normal[row][column] += u * du[column] + v * dv[column];
                }
            }
        }
        let damping =
            [0.002, 0.002, 0.02, 0.02].map(|share| share * (normal[0][0] + normal[1][1]) + 1e-6);
        let mut unknowns = [0.0_f32; 4];
        // Gauss–Seidel.
        for row in (0..4).cycle().take(32) {
            unknowns[row] = 0.0;
            let others: f32 = normal[row].iter().zip(unknowns).map(|(a, b)| a * b).sum();
            unknowns[row] = (right[row] - others) / (normal[row][row] + damping[row]);
        }
        let [u, v, zoom, roll] = unknowns;
        CameraMove {
            pan: (u, v),
            zoom: zoom / RADIUS,
            roll: roll / RADIUS,
        }
    }

    /// Whether the picture moved as a whole. A large person can outvote the background in a fit,
    /// but not in every ninth of the picture.
    fn is_shared(&self, camera: &CameraMove, is_unsteady: bool) -> bool {
        let mut votes = [0_i32; 9];
        for patch in &self.patches {
            let error = patch.error(camera);
            let is_better = |one: f32, other: f32| one < 0.4 * other - SLOWEST * SLOWEST / 4.0;
            votes[patch.ninth] +=
                i32::from(is_better(error, patch.tt)) - i32::from(is_better(patch.tt, error));
        }
        let agreeing = votes.iter().filter(|&&votes| votes > 1).count();
        let opposed = votes.iter().filter(|&&votes| votes < -1).count();
        let explained = self
            .patches
            .iter()
            .filter(|patch| patch.error(camera) < 0.25 * patch.tt);
        // Before a plain wall, only a figure that moves as rigidly as a statue shows the sway.
        let is_rigid =
            opposed == 0 && agreeing >= 3 && 10 * explained.count() > 7 * self.patches.len();
        camera.speed() < FASTEST
            && (agreeing >= 5 + opposed || is_rigid || (is_unsteady && agreeing > 1 + 2 * opposed))
    }
}

/// Of the cells that would show the least sway.
fn changed_share(field: &Field, level: &Level, threshold: f32) -> f32 {
    let (mut changed, mut textured) = (0.0, 1.0);
    for (x, y, cell) in field.iter() {
        if contrast(level, x as usize, y as usize) > TEXTURED * threshold {
            changed += f32::from(cell.activity > 0.0);
            textured += 1.0;
        }
    }
    changed / textured
}

#[simd]
fn measure<S: Simd>(
    simd: S,
    [previous, current]: [&Level; 2],
    threshold: f32,
    out: &mut Vec<Patch>,
) {
    out.clear();
    let (width, height) = (current.image.width, current.image.height);
    let faint = (CELL * CELL) as f32 * threshold * threshold / 16.0;
    for y in (0..height).step_by(CELL) {
        for x in (0..width).step_by(CELL) {
            let mut sums = [f32x4::splat(simd, 0.0); 6];
            for row in y..y + CELL {
                let at = current.image.index(x as isize, row as isize);
                let load = |plane: &crate::plane::Plane| load4(simd, &plane.values, at);
                // The mean of both pictures' gradients, for a pixel of the finest level.
                let gx = (load(&previous.gradient_x) + load(&current.gradient_x)) * 0.25;
                let gy = (load(&previous.gradient_y) + load(&current.gradient_y)) * 0.25;
                let gt = load(&current.image) - load(&previous.image);
                for (sum, term) in
                    sums.iter_mut()
                        .zip([gx * gx, gx * gy, gy * gy, gx * gt, gy * gt, gt * gt])
                {
                    *sum += term;
                }
            }
            let sums = sums.map(|sum| sum.reduce_sum());
            let texture = sums[0] + sums[2];
            if texture > faint {
                let [xx, xy, yy, xt, yt, tt] = sums.map(|sum| sum / (texture + 4.0 * faint));
                let offset = |at: usize, size: usize| (2 * at + CELL) as f32 - size as f32;
                out.push(Patch {
                    offset: (offset(x, width), offset(y, height)),
                    ninth: 3 * y / height * 3 + 3 * x / width,
                    xx,
                    xy,
                    yy,
                    xt,
                    yt,
                    tt,
                });
            }
        }
    }
}
