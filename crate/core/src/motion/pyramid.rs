//! A picture and its gradients at three sizes.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::plane::Plane;
use crate::simd::vectorised;

pub const LEVELS: usize = 3;

pub struct Level {
    pub image: Plane,
    pub gradient_x: Plane,
    pub gradient_y: Plane,
}

pub struct Pyramid {
    pub levels: [Level; LEVELS],
}

impl Pyramid {
    pub fn new(width: usize, height: usize) -> Self {
        let levels = std::array::from_fn(|level| {
            let plane = Plane::new(width >> level, height >> level);
            Level {
                image: plane.clone(),
                gradient_x: plane.clone(),
                gradient_y: plane,
            }
        });
        Self { levels }
    }

    /// Derives everything else from the finest level's image.
    pub fn build(&mut self) {
        for index in 1..LEVELS {
            let (finer, coarser) = self.levels.split_at_mut(index);
            let Level {
                image,
                gradient_x: scratch,
                ..
            } = &mut coarser[0];
            scratch.halve(&finer[index - 1].image);
            image.smooth(scratch);
        }
        for level in &mut self.levels {
            vectorised!(differentiate(level));
        }
    }
}

#[simd]
fn differentiate<S: Simd>(_: S, level: &mut Level) {
    let Level {
        image,
        gradient_x,
        gradient_y,
    } = level;
    // Whole planes at once: the margin comes out right, but for its outermost ring, which no patch reads.
    for (gradient, step) in [(gradient_x, 1), (gradient_y, image.stride)] {
        let pairs = image.values.iter().zip(&image.values[2 * step..]);
        for (out, (before, after)) in gradient.values[step..].iter_mut().zip(pairs) {
            *out = 0.5 * (after - before);
        }
    }
}
