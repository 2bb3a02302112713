//! Matching one patch of a picture with the picture before it.

use fearless_simd::{f32x8, prelude::*};

use super::pyramid::Level;
use crate::plane::{MARGIN, Plane};

const SIDE: usize = 8;
/// The pull of the coarser level's flow, as a share of the patch's own contrast.
const DAMPING: f32 = 0.03;

/// Two ticks, at one level of their pyramids.
pub struct Pair<'a> {
    pub previous: &'a Level,
    pub current: &'a Level,
    pub weights: &'a Plane,
    pub threshold: f32,
}

pub type Shift = (isize, isize);

pub struct Patch<'a, S: Simd> {
    simd: S,
    pair: &'a Pair<'a>,
    x: isize,
    y: isize,
    /// That of all the planes. In 16 bits, the compiler sees that its multiples cannot overflow.
    stride: u16,
    weights: &'a [f32],
    previous: &'a [f32],
    current: &'a [f32],
}

impl<'a, S: Simd> Patch<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, pair: &'a Pair, x: isize, y: isize) -> Self {
        let stride = pair.weights.stride as u16;
        let empty = Self {
            simd,
            pair,
            x,
            y,
            stride,
            weights: &[],
            previous: &[],
            current: &[],
        };
        Self {
            weights: empty.window(pair.weights, (0, 0)),
            previous: empty.window(&pair.previous.image, (0, 0)),
            current: empty.window(&pair.current.image, (0, 0)),
            ..empty
        }
    }

    /// The values from the shifted patch's first to its last.
    #[inline(always)]
    fn window(&self, plane: &'a Plane, shift: Shift) -> &'a [f32] {
        let (reach, size) = (MARGIN as isize, self.pair.weights);
        let x = (self.x + shift.0).max(-reach).min(size.width as isize);
        let y = (self.y + shift.1).max(-reach).min(size.height as isize);
        &plane.values[size.index(x, y)..][..(SIDE - 1) * usize::from(self.stride) + SIDE]
    }

    #[inline(always)]
    fn row(&self, window: &[f32], row: usize) -> f32x8<S> {
        let start = row * usize::from(self.stride);
        f32x8::from_slice(self.simd, &window[start..start + SIDE])
    }

    /// Where the patch came from and where it went, if it moved by `shift`.
    #[inline(always)]
    fn ends(&self, shift: Shift) -> (&'a [f32], &'a [f32]) {
        (
            self.window(&self.pair.previous.image, (-shift.0, -shift.1)),
            self.window(&self.pair.current.image, shift),
        )
    }

    #[inline(always)]
    pub fn mismatch(&self, shift: Shift) -> f32 {
        let (origin, destination) = self.ends(shift);
        let mut sum = f32x8::splat(self.simd, 0.0);
        for row in 0..SIDE {
            let backward = (self.row(self.current, row) - self.row(origin, row)).abs();
            let forward = (self.row(destination, row) - self.row(self.previous, row)).abs();
            sum += self.row(self.weights, row) * (backward + forward);
        }
        sum.reduce_sum()
    }

    /// One Lucas–Kanade step from `shift`. Along an edge, or on a flat patch, `prior` decides.
    #[inline(always)]
    pub fn refine(&self, shift: Shift, prior: (f32, f32)) -> (f32, f32) {
        let (origin, destination) = self.ends(shift);
        let zero = f32x8::splat(self.simd, 0.0);
        let (mut xx, mut xy, mut yy, mut xt, mut yt) = (zero, zero, zero, zero, zero);
        for (level, later, earlier) in [
            (self.pair.current, self.current, origin),
            (self.pair.previous, destination, self.previous),
        ] {
            let across = self.window(&level.gradient_x, (0, 0));
            let down = self.window(&level.gradient_y, (0, 0));
            for row in 0..SIDE {
                let (weight, gx, gy) = (
                    self.row(self.weights, row),
                    self.row(across, row),
                    self.row(down, row),
                );
                let (wx, wy) = (weight * gx, weight * gy);
                let difference = self.row(later, row) - self.row(earlier, row);
                xx += wx * gx;
                xy += wx * gy;
                yy += wy * gy;
                xt += wx * difference;
                yt += wy * difference;
            }
        }
        let (xx, xy, yy) = (xx.reduce_sum(), xy.reduce_sum(), yy.reduce_sum());
        let damping = DAMPING * (xx + yy) + self.pair.threshold * self.pair.threshold;
        let (sx, sy) = (shift.0 as f32, shift.1 as f32);
        let bx = damping * (prior.0 - sx).clamp(-1.0, 1.0) - xt.reduce_sum();
        let by = damping * (prior.1 - sy).clamp(-1.0, 1.0) - yt.reduce_sum();
        let (xx, yy) = (xx + damping, yy + damping);
        let determinant = xx * yy - xy * xy;
        let step = (
            (yy * bx - xy * by) / determinant,
            (xx * by - xy * bx) / determinant,
        );
        (sx + step.0.clamp(-1.5, 1.5), sy + step.1.clamp(-1.5, 1.5))
    }
}
