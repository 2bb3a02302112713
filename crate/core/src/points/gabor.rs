//! Dollár's detector: a Gaussian in space, then the energy of a pair of Gabor filters in time.

use std::f32::consts::PI;

use super::filter::{Blur, History, gaussian};
use super::scale_space::Response;
use crate::plane::Plane;

pub struct Gabor {
    blur: Blur,
    blurred: History,
    even: Vec<f32>,
    odd: Vec<f32>,
    odd_response: Plane,
}

impl Gabor {
    /// The filters' envelope has variance `tau2`, and their period is 4τ ticks.
    pub fn new(sigma2: f32, tau2: f32, width: usize, height: usize) -> Self {
        let envelope = gaussian(tau2);
        let modulated = |wave: fn(f32) -> f32| -> Vec<f32> {
            let phase =
                |tap: usize| (tap as f32 - (envelope.len() / 2) as f32) * PI / (2.0 * tau2.sqrt());
            let mean: f32 = envelope
                .iter()
                .enumerate()
                .map(|(tap, e)| e * wave(phase(tap)))
                .sum();
            // Without its mean, so that a still picture gives nothing.
            envelope
                .iter()
                .enumerate()
                .map(|(tap, e)| e * (wave(phase(tap)) - mean) / 255.0)
                .collect()
        };
        Self {
            blur: Blur::new(sigma2, width),
            blurred: History::new(envelope.len(), width, height),
            even: modulated(libm::cosf),
            odd: modulated(libm::sinf),
            odd_response: Plane::new(width, height),
        }
    }
}

impl Response for Gabor {
    fn delay(&self) -> usize {
        self.even.len() / 2
    }

    fn push(&mut self, picture: &Plane, out: &mut Plane) {
        self.blurred.push(|plane| self.blur.apply(picture, plane));
        self.blurred.filter(&self.even, out);
        self.blurred.filter(&self.odd, &mut self.odd_response);
        for (even, odd) in out.values.iter_mut().zip(&self.odd_response.values) {
            *even = *even * *even + odd * odd;
        }
    }
}
