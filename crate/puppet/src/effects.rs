//! What changes the picture besides people: the camera's movement, light, noise and moving things.

use crate::{
    random::Rng,
    raster::Canvas,
    timing::{Drift, ease, swing},
};
use glam::{Vec2, Vec3Swizzles, vec2};
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Disturbance {
    Bump,
    Pan,
    Switch,
    Flicker,
    Curtain,
    Screen,
}

/// The length of a run of noise that can start anywhere in the table.
const NOISE_RUN: usize = 1 << 13;

/// Unit noise in which neighbours are alike, as after a camera's own processing.
static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut rng = Rng::new("noise", 0);
    let white: Vec<f32> = (0..=2 * NOISE_RUN).map(|_| rng.about(2.45)).collect();
    let pairs = white.windows(2);
    pairs.map(|pair| pair[0] * 0.92 + pair[1] * 0.39).collect()
});

struct Event {
    kind: Disturbance,
    start: f32,
    seconds: f32,
    hertz: f32,
    /// From −1 to 1, and never near 0.
    strength: f32,
    direction: Vec2,
    /// The corners of a curtain or screen.
    patch: [Vec2; 2],
}

pub struct Effects {
    size: Vec2,
    seed: u64,
    noise: f32,
    gain: f32,
    exposure: (Drift, f32),
    /// How strongly the exposure answers a near hand, and how many seconds late.
    pub pumping: (f32, f32),
    /// How far the tone curve bends, so that a change of exposure is no plain factor.
    bend: f32,
    shake: (Drift, f32),
    /// Growth of the picture each second.
    zoom: f32,
    /// A steady pan: how far it shifts the picture in all, in pixels, and in how many seconds.
    pan: (Vec2, f32),
    event: Option<Event>,
}

impl Effects {
    pub fn none(size: Vec2) -> Self {
        let steady = (Drift::new(&mut Rng::typical(), 1.0), 0.0);
        Self {
            size,
            seed: 0,
            noise: 0.0,
            gain: 1.0,
            exposure: steady,
            pumping: (0.0, 0.0),
            bend: 0.0,
            shake: steady,
            zoom: 0.0,
            pan: (Vec2::ZERO, 1.0),
            event: None,
        }
    }

    pub fn random(rng: &mut Rng, size: Vec2) -> Self {
        let shake_hertz = rng.scale(0.4, 2.0);
        Self {
            size,
            seed: rng.below(1 << 30) as u64,
            noise: rng.scale(0.15, 4.0),
            gain: rng.range(0.9, 1.1) - rng.sometimes(0.15, 0.2, 0.55),
            exposure: (Drift::new(rng, 0.2), rng.sometimes(0.5, 0.0, 0.05)),
            pumping: (rng.sometimes(0.5, -0.3, 1.5), rng.range(0.1, 0.4)),
            bend: rng.sometimes(0.5, -0.35, 0.3),
            shake: (
                Drift::new(rng, shake_hertz),
                rng.sometimes(0.22, 0.001, 0.015) * size.y,
            ),
            zoom: rng.sometimes(0.08, -0.12, 0.12),
            pan: (Vec2::ZERO, 1.0),
            event: None,
        }
    }

    /// Makes this happen from about `start` seconds.
    pub fn disturb(&mut self, rng: &mut Rng, kind: Disturbance, start: f32) {
        let corner = vec2(rng.range(0.0, 0.7), rng.range(0.0, 0.45));
        let extent = vec2(rng.range(0.15, 0.5), rng.range(0.25, 0.7));
        self.event = Some(Event {
            kind,
            start: start + rng.range(0.3, 1.0),
            seconds: rng.range(0.6, 2.2),
            hertz: rng.scale(2.0, 9.0),
            strength: rng.sign() * rng.range(0.25, 1.0),
            direction: rng.direction().xy().normalize_or(Vec2::X),
            patch: [corner, corner + extent].map(|at| at.min(Vec2::ONE) * self.size),
        });
    }

    /// Someone holds the camera, and keeps up with a figure that moves by `travel` in `seconds`.
    pub fn follow(&mut self, rng: &mut Rng, travel: Vec2, seconds: f32) {
        let travel = travel.clamp(-self.size, self.size);
        self.pan = (-travel * rng.range(0.5, 1.1), seconds);
        self.shake = (Drift::new(rng, 0.5), rng.scale(0.005, 0.04) * self.size.y);
    }

    /// How far outside the frame the camera may come to look, in pixels.
    pub fn margin(&self) -> usize {
        let travel = match self.event.as_ref().map(|event| event.kind) {
            Some(Disturbance::Pan) => 0.3,
            Some(Disturbance::Bump) => 0.1,
            _ => 0.0,
        };
        let widening = (-self.zoom).max(0.0) * 3.0;
        (self.shake.1 * 1.3
            + self.pan.0.length() / 2.0
            + self.size.max_element() * (travel + widening)) as usize
            + 2
    }

    /// The shift in pixels and the zoom.
    pub fn view(&self, time: f32) -> (Vec2, f32) {
        let mut shift = self.shake.0.at(time).xy() * self.shake.1;
        shift += self.pan.0 * (time / self.pan.1 - 0.5);
        if let Some(event) = &self.event {
            let since = (time - event.start).max(0.0);
            let travel = match event.kind {
                Disturbance::Pan => 0.3 * ease(since, 0.0, event.seconds),
                Disturbance::Bump => {
                    let ringing =
                        swing(since * event.hertz) * libm::expf(-5.0 * since / event.seconds);
                    0.05 * ringing + 0.02 * ease(since, 0.0, 0.15)
                }
                _ => 0.0,
            };
            shift += event.direction * event.strength * travel * self.size;
        }
        (shift, 1.0 + self.zoom * time.min(4.5))
    }

    /// Paints a swaying curtain or a playing screen over the background.
    pub fn paint_patch(&self, canvas: &mut Canvas, time: f32) {
        let Some(event) = &self.event else { return };
        let [from, to] = event.patch;
        let (columns, fold) = (from.x as usize..to.x as usize, self.size.y * 0.05);
        let (cut, pitch) = ((time / event.seconds).floor(), fold * (1.0 + event.seconds));
        let profile = |at: f32| NOISE[at as usize % NOISE_RUN];
        let smooth = |at: f32| {
            let share = at - at as u32 as f32;
            profile(at) + (profile(at + 1.0) - profile(at)) * share
        };
        let rows = canvas.rows().enumerate().take(to.y as usize);
        for (y, row) in rows.skip(from.y as usize) {
            let down = (y as f32 - from.y) / (to.y - from.y);
            let (offset, tone, contrast) = match event.kind {
                Disturbance::Curtain => {
                    let sway = swing(time * event.hertz * 0.12 - down * 0.3);
                    (sway * down * event.strength * 1.2, 140.0, 22.0)
                }
                Disturbance::Screen => {
                    let scroll = event.direction * time * event.strength * 4.0 + cut * 37.0;
                    let band = smooth(y as f32 / pitch + scroll.y + 900.0);
                    (
                        scroll.x + band * 0.6,
                        130.0 + 25.0 * band + 30.0 * profile(cut),
                        35.0,
                    )
                }
                _ => return,
            };
            for (x, grey) in row[columns.clone()].iter_mut().enumerate() {
                *grey = tone + contrast * smooth(x as f32 / pitch + offset + 500.0);
            }
        }
    }

    /// The brightness at a share of the way down the picture.
    fn lighting(&self, time: f32, down: f32) -> f32 {
        let Some(event) = &self.event else { return 1.0 };
        let since = time - event.start;
        1.0 + event.strength
            * match event.kind {
                // The automatic exposure wins back half of the change.
                Disturbance::Switch => {
                    0.7 * ease(since, 0.0, 0.1) - 0.35 * ease(since, 0.2, 0.2 + event.seconds)
                }
                // A rolling shutter turns flicker into bands.
                Disturbance::Flicker => {
                    0.12 * swing(time * event.hertz + down * 3.0 * event.direction.y.max(0.0))
                }
                _ => 0.0,
            }
    }

    /// Exposes the canvas, adds noise and rounds to bytes. Hands have lately covered `hands` of it.
    pub fn develop(
        &self,
        canvas: &mut Canvas,
        frame: usize,
        time: f32,
        hands: f32,
        out: &mut Vec<u8>,
    ) {
        // Adding this leaves the rounded value in the low bits, which vectorises where a cast won't.
        const ROUNDER: f32 = (1 << 23) as f32;
        let (width, height) = (canvas.width, canvas.height);
        let exposure = self.gain * (1.0 + self.exposure.0.at(time).x * self.exposure.1)
            / (1.0 + self.pumping.0 * hands);
        let mut rng = Rng::new("grain", self.seed << 32 | frame as u64);
        out.resize(width * height, 0);
        for (y, (row, out)) in canvas.rows().zip(out.chunks_exact_mut(width)).enumerate() {
            let gain = exposure * self.lighting(time, y as f32 / height as f32);
            let noise = &NOISE[rng.below(NOISE_RUN)..];
            for ((out, grey), noise) in out.iter_mut().zip(row).zip(noise) {
                let level = (*grey * gain).min(255.0);
                let level = level + self.bend * level * (1.0 - level * (1.0 / 255.0));
                let level = (level + noise * self.noise).clamp(0.0, 255.0);
                *out = (level + ROUNDER).to_bits() as u8;
            }
        }
    }
}
