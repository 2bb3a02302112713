//! Perspective and light: turns the parts of a figure into strokes on the picture.

use crate::{figure::Part, random::Rng, raster::Stroke};
use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles, vec3};

/// Nothing nearer to the lens than this is drawn.
pub const NEAREST: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Camera {
    pub eye: Vec3,
    /// From the world to x right, y down and z away.
    axes: Mat3,
    /// In pixels.
    pub focal: f32,
    /// The pixel at which the camera's target appears.
    pub centre: Vec2,
}

impl Camera {
    /// Looks at `target` from +z and `elevation` radians above. `scale` is pixels a metre there.
    pub fn new(target: Vec3, distance: f32, elevation: f32, roll: f32, scale: f32) -> Self {
        let turn = Quat::from_rotation_x(-elevation) * Quat::from_rotation_z(roll);
        Self {
            eye: target + turn * Vec3::Z * distance,
            axes: Mat3::from_diagonal(vec3(1.0, -1.0, -1.0)) * Mat3::from_quat(turn.inverse()),
            focal: scale * distance,
            centre: Vec2::ZERO,
        }
    }

    /// A point in the camera's axes.
    pub fn seen(&self, point: Vec3) -> Vec3 {
        self.axes * (point - self.eye)
    }

    /// The pixel and the depth of a point.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.seen(point);
        (self.centre + seen.xy() * self.focal / seen.z.max(NEAREST)).extend(seen.z)
    }

    /// A flat, opaque, motionless stroke; none if it is too near to draw.
    fn outline(&self, ends: [Vec3; 2], radii: [f32; 2], softness: f32) -> Option<Stroke> {
        let ends = ends.map(|end| self.project(end));
        (ends[0].z.min(ends[1].z) > NEAREST).then(|| Stroke {
            ends,
            radii: [0, 1].map(|end| radii[end] * self.focal / ends[end].z),
            softness,
            opacity: 1.0,
            ..Stroke::default()
        })
    }

    /// Draws `part`, smeared by its movement to `later`. `seed` shifts its pattern, and `chest` is
    /// the depth at which the figure has its own greys.
    pub fn stroke(
        &self,
        [part, later]: [&Part; 2],
        look: &Look,
        seed: usize,
        chest: f32,
    ) -> Option<Stroke> {
        let outline = self.outline(part.ends, part.radii, look.softness)?;
        let smear = [0, 1].map(|end| (self.project(later.ends[end]) - outline.ends[end]).xy());
        let (axis, material) = (part.ends[1] - part.ends[0], part.material);
        let along = axis.normalize_or(Vec3::Y);
        let frame = self.axes * Mat3::from_cols(part.across, along, part.across.cross(along));
        let radius = part.radii[0].midpoint(part.radii[1]);
        let blur = (look.softness + smear[1].length() * 0.7) * outline.ends[0].z / self.focal;
        Some(Stroke {
            smear,
            bulge: radius * part.depth,
            tone: material.tone,
            glow: outline
                .ends
                .map(|end| part.shade * (1.0 + look.falloff * (chest - end.z)).max(0.3)),
            light: look.light,
            ambient: 1.0 + look.light.z * 0.7,
            waves: material.waves.map(|wave| {
                (frame * wave * radius * vec3(1.0, 1.0, part.depth)).extend(wave.y * axis.length())
            }),
            // Detail finer than the blur would otherwise shimmer.
            contrast: [0, 1].map(|wave| {
                let fineness = material.waves[wave].length() * blur;
                material.contrast[wave] * (1.3 - 2.4 * fineness).clamp(0.0, 1.0)
            }),
            phase: seed as f32 * 0.37,
            warp: material.warp,
            hardness: material.hardness,
            ..outline
        })
    }

    pub fn shadow(&self, part: &Part, shadow: &Shadow) -> Option<Stroke> {
        let ends = part.ends.map(|end| {
            end + shadow.ray * (shadow.level - end.dot(shadow.normal))
                / shadow.ray.dot(shadow.normal)
        });
        let mut stroke = self.outline(ends, part.radii, 0.0)?;
        stroke.softness = 1.5 + shadow.softness * self.focal / stroke.ends[0].z;
        stroke.opacity = shadow.darkness;
        Some(stroke)
    }
}

/// The light on the figure, and how sharply the camera sees it.
pub struct Look {
    /// Towards the lamp in camera axes, as long as the shading is strong.
    pub light: Vec3,
    /// How much brighter things are for each metre nearer the camera, as by the light of a screen.
    pub falloff: f32,
    /// How far outlines tremble from frame to frame, in pixels, as compression makes them.
    pub shimmer: f32,
    /// The width of an edge, in pixels.
    pub softness: f32,
    /// How long the shutter is open, in seconds.
    pub shutter: f32,
    pub shadow: Option<Shadow>,
}

/// A shadow cast along `ray` on the plane at `level` along `normal`.
pub struct Shadow {
    ray: Vec3,
    normal: Vec3,
    level: f32,
    softness: f32,
    darkness: f32,
}

impl Shadow {
    pub fn on_floor(rng: &mut Rng) -> Self {
        Self {
            ray: vec3(rng.about(1.2), -1.0, rng.range(-0.7, 0.2)),
            normal: Vec3::Y,
            level: 0.0,
            softness: rng.range(0.04, 0.2),
            darkness: rng.range(0.04, 0.16),
        }
    }

    fn on_wall(rng: &mut Rng) -> Self {
        Self {
            ray: vec3(rng.about(0.9), -rng.range(0.0, 0.4), -1.0),
            normal: Vec3::Z,
            level: -rng.range(0.5, 1.1),
            ..Self::on_floor(rng)
        }
    }
}

impl Look {
    pub fn random(rng: &mut Rng, floor_seen: bool, fps: f32) -> Self {
        let lamp = rng.within([-1.0, -1.0, -1.0], [1.0, 0.2, -0.2]).normalize();
        Self {
            light: lamp * rng.range(0.12, 0.6),
            softness: rng.scale(1.0, 2.2),
            falloff: rng.sometimes(if floor_seen { 0.25 } else { 0.65 }, 0.2, 2.2),
            shimmer: rng.sometimes(0.3, 0.02, 0.22),
            // A webcam slows down in dim light in order to expose for longer.
            shutter: match rng.chance(if floor_seen { 0.2 } else { 0.55 }) {
                true => rng.range(0.5, 1.0) / fps.max(12.0),
                false => rng.scale(0.005, 0.04),
            },
            shadow: match rng.range(0.0, 1.0) {
                ..0.1 => Some(Shadow::on_wall(rng)),
                ..0.45 if floor_seen => Some(Shadow::on_floor(rng)),
                _ => None,
            },
        }
    }

    pub fn studio() -> Self {
        Self {
            light: vec3(-0.18, -0.2, -0.3),
            falloff: 0.0,
            shimmer: 0.0,
            softness: 1.2,
            shutter: 0.004,
            shadow: Some(Shadow::on_floor(&mut Rng::typical())),
        }
    }
}
