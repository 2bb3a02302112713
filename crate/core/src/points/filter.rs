//! Linear filters along space and time. Beyond its edges the video repeats its nearest pixel.

use crate::matrix::add_scaled;
use crate::plane::Plane;
use crate::ring::Ring;

/// A Gaussian of the given variance, cut off at 2.5 standard deviations and scaled to sum to 1.
pub fn gaussian(variance: f32) -> Vec<f32> {
    let radius = (2.5 * variance.sqrt()).ceil() as i32;
    let mut taps: Vec<f32> = (-radius..=radius)
        .map(|i| libm::expf(-(i * i) as f32 / (2.0 * variance)))
        .collect();
    let sum: f32 = taps.iter().sum();
    crate::matrix::scale(&mut taps, 1.0 / sum);
    taps
}

/// A Gaussian blur in x and y.
pub struct Blur {
    taps: Vec<f32>,
    line: Vec<f32>,
}

impl Blur {
    pub fn new(variance: f32, width: usize) -> Self {
        let taps = gaussian(variance);
        Self {
            line: vec![0.0; width + taps.len() - 1],
            taps,
        }
    }

    pub fn apply(&mut self, source: &Plane, target: &mut Plane) {
        let (radius, width) = (self.taps.len() / 2, source.width);
        for y in 0..source.height {
            self.line.fill(0.0);
            for (offset, &tap) in self.taps.iter().enumerate() {
                let row = (y + offset).saturating_sub(radius).min(source.height - 1);
                add_scaled(&mut self.line[radius..], tap, source.row(row));
            }
            let (left, right) = (self.line[radius], self.line[radius + width - 1]);
            self.line[..radius].fill(left);
            self.line[radius + width..].fill(right);
            let out = target.row_mut(y);
            out.fill(0.0);
            for (offset, &tap) in self.taps.iter().enumerate() {
                add_scaled(out, tap, &self.line[offset..]);
            }
        }
        target.extend_edges();
    }
}

/// The latest planes of a stream. Until there are enough, the first stands for those before it.
pub struct History {
    planes: Ring<Plane>,
    started: bool,
}

impl History {
    pub fn new(length: usize, width: usize, height: usize) -> Self {
        Self {
            planes: Ring::new(length, Plane::new(width, height)),
            started: false,
        }
    }

    pub fn push(&mut self, fill: impl FnOnce(&mut Plane)) {
        fill(self.planes.advance());
        if !std::mem::replace(&mut self.started, true) {
            let first = self.planes.aged(0).clone();
            self.planes.slots_mut().fill(first);
        }
    }

    pub fn aged(&self, age: usize) -> &Plane {
        self.planes.aged(age)
    }

    /// Filters along time. The result is that of the middle plane, half the taps ago.
    pub fn filter(&self, taps: &[f32], out: &mut Plane) {
        out.values.fill(0.0);
        for (plane, &tap) in self.planes.newest_first().zip(taps) {
            out.add_scaled(tap, plane);
        }
    }
}
