//! The background, painted once for each scene.

use crate::{random::Rng, raster::Canvas};
use glam::{FloatExt, Vec2, vec2};

pub struct Backdrop {
    width: usize,
    height: usize,
    /// Extra pixels on every side, for a camera that moves.
    margin: usize,
    grey: Vec<f32>,
}

impl Backdrop {
    pub fn filled(size: Vec2, margin: usize, tone: f32) -> Self {
        let [width, height] = size.to_array().map(|side| side as usize + 2 * margin + 1);
        Self {
            width,
            height,
            margin,
            grey: vec![tone; width * height],
        }
    }

    /// A bare wall, a room or rough ground, of about the grey `wall`, with a floor from `horizon`.
    pub fn random(rng: &mut Rng, size: Vec2, margin: usize, wall: f32, horizon: f32) -> Self {
        let mut backdrop = Self::filled(size, margin, wall);
        let unit = size.min_element();
        let floor = wall + rng.about(80.0);
        backdrop.floor(horizon, floor.clamp(25.0, 225.0));
        let (furniture, roughness) = rng.weighted(&[
            (2, (0, 1.5)),
            (3, (5, 2.5)),
            (3, (22, 4.0)),
            (1, (0, 9.0)),
            (1, (4, 24.0)),
        ]);
        for _ in 0..furniture {
            backdrop.furnish(rng, unit, wall);
        }
        let uneven_light = rng.range(3.0, 28.0);
        backdrop.mottle(rng, unit * 0.8, uneven_light);
        for cell in [0.12, 0.025] {
            let contrast = roughness * rng.range(0.3, 1.4);
            backdrop.mottle(rng, (unit * cell).max(1.5), contrast);
        }
        for _ in 0..rng.weighted(&[(3, 1), (1, 2), (1, 4)]) {
            backdrop.soften();
        }
        backdrop
    }

    pub fn studio(size: Vec2, margin: usize, horizon: f32) -> Self {
        let mut backdrop = Self::filled(size, margin, 0.0);
        let across = backdrop.width as f32;
        for (y, row) in backdrop.grey.chunks_exact_mut(backdrop.width).enumerate() {
            let floor = (y as f32 - margin as f32 - horizon).clamp(0.0, 1.0);
            for (x, grey) in row.iter_mut().enumerate() {
                let off_centre = vec2(x as f32 / across - 0.45, y as f32 / size.y - 0.4);
                *grey = 232.0 - 45.0 * off_centre.length_squared() - 24.0 * floor;
            }
        }
        backdrop.soften();
        backdrop
    }

    fn floor(&mut self, horizon: f32, tone: f32) {
        let corner = vec2(0.0, horizon + self.margin as f32);
        self.rectangle(corner, Vec2::splat(1e6), tone);
    }

    fn rectangle(&mut self, corner: Vec2, size: Vec2, tone: f32) {
        let limit = vec2(self.width as f32, self.height as f32);
        let [from, to] = [corner, corner + size].map(|at| at.clamp(Vec2::ZERO, limit));
        for y in from.y as usize..to.y as usize {
            self.grey[y * self.width..][from.x as usize..to.x as usize].fill(tone);
        }
    }

    /// Adds a door, a window, a picture, blinds or a shelf of books.
    fn furnish(&mut self, rng: &mut Rng, unit: f32, wall: f32) {
        let size = vec2(rng.scale(0.04, 0.6), rng.scale(0.04, 0.8)) * unit;
        let centre = vec2(
            rng.range(0.0, self.width as f32),
            rng.range(0.0, self.height as f32),
        );
        let corner = centre - size / 2.0;
        let tone = |rng: &mut Rng| (wall + rng.about(170.0)).clamp(12.0, 252.0);
        self.rectangle(corner, size, tone(rng));
        match rng.below(5) {
            0 => self.rectangle(corner + 2.0, (size - 4.0).max(Vec2::ZERO), tone(rng)),
            1 => {
                let axis = rng.pick(&[Vec2::X, Vec2::Y]);
                let (pitch, slat) = (unit * rng.range(0.03, 0.09), tone(rng));
                let (regular, piece) = (rng.chance(0.5), size + axis * (pitch * 0.6 - size));
                for index in 0..(size.dot(axis) / pitch) as usize {
                    let tone = if regular { slat } else { tone(rng) };
                    self.rectangle(corner + axis * pitch * index as f32, piece, tone);
                }
            }
            _ => {}
        }
    }

    /// Adds smooth noise with blobs of about `cell` pixels.
    fn mottle(&mut self, rng: &mut Rng, cell: f32, contrast: f32) {
        let width = self.width;
        let mut line = || -> Vec<f32> {
            let knots = 0..(width as f32 / cell) as usize + 2;
            let knots: Vec<_> = knots.map(|_| rng.range(-contrast, contrast)).collect();
            let places = (0..width).map(|x| x as f32 / cell);
            places.map(|at| sample(&knots, at)).collect()
        };
        let (mut above, mut below, mut band) = (line(), line(), 0);
        for (y, row) in self.grey.chunks_exact_mut(width).enumerate() {
            let at = y as f32 / cell;
            if at as usize > band {
                (above, below, band) = (below, line(), band + 1);
            }
            let share = at - band as f32;
            for ((grey, above), below) in row.iter_mut().zip(&above).zip(&below) {
                *grey += above.lerp(*below, share);
            }
        }
    }

    /// Averages neighbours, across and then down.
    fn soften(&mut self) {
        for step in [1, self.width] {
            let next = self.grey[step..].to_vec();
            for (grey, next) in self.grey.iter_mut().zip(next) {
                *grey = (*grey + next) * 0.5;
            }
        }
    }

    /// Fills the canvas with the view magnified by `zoom` about its middle and moved by `shift`.
    pub fn paint(&self, canvas: &mut Canvas, shift: Vec2, zoom: f32) {
        let middle = vec2(canvas.width as f32, canvas.height as f32) / 2.0;
        let corner = middle + self.margin as f32 - (middle + shift) / zoom;
        let last = vec2(self.width as f32, self.height as f32) - 1.001;
        let left = corner.x.clamp(0.0, 2.0 * self.margin as f32 - 0.001);
        let mut line = vec![0.0; self.width];
        for (y, row) in canvas.rows().enumerate() {
            let top = (corner.y + y as f32 / zoom).clamp(0.0, last.y);
            let (above, below) = self.grey[top as usize * self.width..].split_at(self.width);
            blend(&mut line, above, below, top);
            if zoom == 1.0 {
                blend(
                    row,
                    &line[left as usize..],
                    &line[left as usize + 1..],
                    left,
                );
            } else {
                for (x, grey) in row.iter_mut().enumerate() {
                    *grey = sample(&line, (left + x as f32 / zoom).min(last.x));
                }
            }
        }
    }
}

/// Mixes two lines by the fractional part of `at`.
fn blend(out: &mut [f32], first: &[f32], second: &[f32], at: f32) {
    let share = at - at as u32 as f32;
    for ((out, first), second) in out.iter_mut().zip(first).zip(second) {
        *out = first + (second - first) * share;
    }
}

fn sample(line: &[f32], at: f32) -> f32 {
    let index = at as u32;
    line[index as usize].lerp(line[index as usize + 1], at - index as f32)
}
