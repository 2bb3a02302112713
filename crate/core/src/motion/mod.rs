//! What moved between two ticks, once light and the camera's own movement are taken out.

mod bounds;
mod camera;
mod change;
mod flow;
mod focus;
mod patch;
mod pyramid;
mod sway;
mod swing;

pub use bounds::Bounds;
use camera::CameraTracker;
use change::Change;
use flow::Flow;
pub use flow::{Field, Movement};
pub use focus::{Focus, Target, strength};
pub use pyramid::Level;
use pyramid::{LEVELS, Pyramid};
use sway::SwayTracker;
pub use swing::Swing;

use crate::plane::Plane;

/// A shift of this many pixels a tick is put down to a trembling camera.
const TREMOR: f32 = 0.08;
/// The same, once the camera's movement has been taken out by aligning pictures, or by the flow.
const ALIGNED_TREMOR: f32 = 0.15;
const COARSE_TREMOR: f32 = 0.25;
/// The side, in grid pixels, of the cells that flow and histograms are kept for.
pub const CELL: usize = 4;

pub struct Motion {
    previous: Pyramid,
    current: Pyramid,
    started: bool,
    change: Change,
    flow: Flow,
    camera: CameraTracker,
    sway: Option<SwayTracker>,
    warped: Plane,
}

impl Motion {
    pub fn new(width: usize, height: usize, follows_sway: bool) -> Self {
        let flow = Flow::new(width, height);
        Self {
            previous: Pyramid::new(width, height),
            current: Pyramid::new(width, height),
            started: false,
            change: Change::new(width, height),
            camera: CameraTracker::new(&flow.fields[1]),
            sway: follows_sway.then(|| SwayTracker::new(&flow.fields[1])),
            flow,
            warped: Plane::new(width, height),
        }
    }

    pub fn push(&mut self, picture: &Plane) {
        std::mem::swap(&mut self.previous, &mut self.current);
        self.current.levels[0].image.smooth(picture);
        self.current.build();
        if !std::mem::replace(&mut self.started, true) {
            self.previous.levels[0].image.smooth(picture);
            self.previous.build();
        }
        let gain = self.change.gain(&self.previous, &self.current);
        if (gain - 1.0).abs() > 0.001 {
            for value in &mut self.previous.levels[0].image.values {
                *value = -crate::simd::greater(-*value * gain, -255.0);
            }
            self.previous.build();
        }
        self.measure_coarsely(TREMOR);
        let (field, level) = (&self.flow.fields[1], &self.current.levels[1]);
        let threshold = self.change.threshold;
        let coarse = self.camera.find(field, level, threshold);
        let fine = (self.sway.as_mut()).and_then(|sway| {
            sway.find(field, [&self.previous.levels[1], level], threshold, coarse)
        });
        if let Some(camera) = fine.or(coarse) {
            let previous = &mut self.previous.levels[0].image;
            camera.warp(previous, &self.current.levels[0].image, &mut self.warped);
            std::mem::swap(previous, &mut self.warped);
            self.previous.build();
            let tremor = fine.map_or(COARSE_TREMOR, |_| ALIGNED_TREMOR);
            self.measure_coarsely(tremor + 0.1 * camera.speed());
        }
        self.flow
            .measure(0, &self.previous, &self.current, &self.change);
    }

    fn measure_coarsely(&mut self, tremor: f32) {
        self.change
            .measure(&self.previous.levels[0], &self.current.levels[0], tremor);
        for level in (1..LEVELS).rev() {
            self.flow
                .measure(level, &self.previous, &self.current, &self.change);
        }
    }

    pub fn field(&self) -> &Field {
        &self.flow.fields[0]
    }

    /// The latest picture, slightly smoothed, and its gradients.
    pub fn picture(&self) -> &Level {
        &self.current.levels[0]
    }

    /// For each pixel, from 0 to 1, how surely it changed.
    pub fn changed(&self) -> &Plane {
        &self.change.weights[0]
    }

    pub fn brightness(&self) -> f32 {
        self.change.brightness
    }
}
