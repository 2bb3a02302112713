//! Draws shaded, patterned, motion-blurred capsules with a depth buffer.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

const LANES: usize = 8;
/// Surfaces closer than this many metres blend, which smooths the line where they cross.
const DEPTH_BLEND: f32 = 0.008;
const FAR: f32 = 1e4;

/// A tapered capsule on the picture.
#[derive(Clone, Copy, Default)]
pub struct Stroke {
    /// Pixel and depth.
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
    /// How far each end moves while the shutter is open.
    pub smear: [Vec2; 2],
    /// How much nearer the middle is than the rim, in metres.
    pub bulge: f32,
    pub softness: f32,
    pub opacity: f32,
    pub tone: f32,
    /// How brightly each end is lit.
    pub glow: [f32; 2],
    pub light: Vec3,
    pub ambient: f32,
    /// Cycles for each unit of the surface normal, and from end to end.
    pub waves: [Vec4; 2],
    pub contrast: [f32; 2],
    pub phase: f32,
    pub warp: f32,
    pub hardness: f32,
}

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Rows are padded, so that a run of lanes never wraps round.
    stride: usize,
    grey: Vec<f32>,
    depth: Vec<f32>,
}

impl Canvas {
    pub const fn empty() -> Self {
        Self {
            width: 0,
            height: 0,
            stride: 0,
            grey: Vec::new(),
            depth: Vec::new(),
        }
    }

    /// Sets the size and forgets depth. The greys are left for the background to overwrite.
    pub fn reset(&mut self, width: usize, height: usize) {
        (self.width, self.height, self.stride) = (width, height, width + LANES);
        self.grey.resize(self.stride * height, 0.0);
        self.depth.clear();
        self.depth.resize(self.stride * height, FAR);
    }

    pub fn rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let rows = self.grey.chunks_exact_mut(self.stride);
        rows.map(|row| &mut row[..self.width])
    }

    /// Far strokes should come first, so that soft edges blend with what is behind them.
    pub fn draw(&mut self, strokes: &[Stroke]) {
        dispatch!(Level::new(), simd => self.draw_with(simd, strokes));
    }

    #[inline(always)]
    fn draw_with<S: Simd>(&mut self, simd: S, strokes: &[Stroke]) {
        for stroke in strokes {
            let [from, to] = stroke.ends.map(Vec3::xy);
            let axis = to - from;
            let smear = stroke.smear[0].length().max(stroke.smear[1].length());
            let margin = stroke.radii[0].max(stroke.radii[1]) + (stroke.softness + smear) / 2.0;
            let top = (from.y.min(to.y) - margin).ceil() as usize;
            let bottom = ((from.y.max(to.y) + margin + 1.0) as usize).min(self.height);
            let per_row = 1.0 / if axis.y.abs() < 1e-3 { 1e-3 } else { axis.y };
            let projector = axis / axis.length_squared().max(1e-3);
            for y in top..bottom {
                // Only the stretch of the axis within reach of this row can touch it.
                let [first, last] = [-margin, margin].map(|reach| {
                    from.x + axis.x * ((y as f32 + reach - from.y) * per_row).clamp(0.0, 1.0)
                });
                let left = (first.min(last) - margin + 1.0) as usize;
                let right = ((first.max(last) + margin + 1.0) as usize).min(self.width);
                for x in (left..right).step_by(LANES) {
                    self.shade(simd, stroke, projector, x, y);
                }
            }
        }
    }

    /// Blends a stroke into the run of pixels that starts at `x`.
    #[inline(always)]
    fn shade<S: Simd>(&mut self, simd: S, stroke: &Stroke, projector: Vec2, x: usize, y: usize) {
        let [from, to] = stroke.ends;
        let lanes = f32x8::from_slice(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let (dx, dy) = (lanes + (x as f32 - from.x), y as f32 - from.y);
        let along = clamp(dx * projector.x + dy * projector.y, 0.0, 1.0);
        let out_x = dx - along * (to.x - from.x);
        let out_y = along * (from.y - to.y) + dy;
        let distance = (out_x * out_x + out_y * out_y + 1e-6).sqrt();
        let radius = between(stroke.radii[0], stroke.radii[1], along);

        // Cover is that of a bar under a box filter, widened by the movement across the edge.
        let [start, end] = stroke.smear;
        let swept = between(start.x, end.x, along) * out_x + between(start.y, end.y, along) * out_y;
        let sharpness = distance / (distance * stroke.softness + swept.abs());
        let inside = ((radius - distance) * sharpness + 0.5).min(radius * sharpness * 2.0);
        let cover = clamp(inside, 0.0, 1.0) * stroke.opacity;

        let unit = f32x8::splat(simd, 1.0) / radius.max(distance);
        let (normal_x, normal_y) = (out_x * unit, out_y * unit);
        let flat = normal_x * normal_x + normal_y * normal_y;
        let normal_z = -(-flat + 1.001).sqrt();
        let normal = [normal_x, normal_y, normal_z];
        let [first, second] = stroke.waves;
        let minor = triangle(dot(normal, second.xyz()) + along * second.w + stroke.phase);
        let major = dot(normal, first.xyz()) + along * first.w + minor * stroke.warp;
        let major = clamp(triangle(major + stroke.phase) * stroke.hardness, -1.0, 1.0);
        let albedo = major * stroke.contrast[0] + minor * stroke.contrast[1] + stroke.tone;
        let glow = between(stroke.glow[0], stroke.glow[1], along);
        let tone = albedo * glow * (dot(normal, stroke.light) + stroke.ambient);

        let run = y * self.stride + x..y * self.stride + x + LANES;
        let (greys, depths) = (&mut self.grey[run.clone()], &mut self.depth[run]);
        let (grey, nearest) = (
            f32x8::from_slice(simd, greys),
            f32x8::from_slice(simd, depths),
        );
        let depth = between(from.z, to.z, along) + normal_z * stroke.bulge;
        let in_front = clamp((nearest - depth) * (1.0 / DEPTH_BLEND) + 0.7, 0.0, 1.0);
        (grey + (tone - grey) * cover * in_front).store_slice(greys);
        let solid = cover.simd_gt(f32x8::splat(simd, 0.6));
        solid
            .select(depth.min(nearest), nearest)
            .store_slice(depths);
    }
}

#[inline(always)]
fn clamp<S: Simd>(value: f32x8<S>, low: f32, high: f32) -> f32x8<S> {
    value.max(low).min(high)
}

#[inline(always)]
fn between<S: Simd>(from: f32, to: f32, share: f32x8<S>) -> f32x8<S> {
    share * (to - from) + from
}

#[inline(always)]
fn dot<S: Simd>([x, y, z]: [f32x8<S>; 3], other: Vec3) -> f32x8<S> {
    x * other.x + y * other.y + z * other.z
}

/// A wave between −1 and 1 with a period of 1.
#[inline(always)]
fn triangle<S: Simd>(phase: f32x8<S>) -> f32x8<S> {
    (phase - phase.floor() - 0.5).abs() * 4.0 - 1.0
}
