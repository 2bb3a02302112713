//! A person in the scene: a figure, what it does, and the small movements of being alive.

use crate::{
    figure::{Figure, Part},
    motion::Motion,
    pose::{Pose, SHOULDER, SIDES},
    random::Rng,
    skeleton::Skeleton,
    timing::{Drift, ease, swing},
};
use glam::{Quat, Vec3, vec3};

pub struct Actor {
    pub figure: Figure,
    pub motion: Motion,
    pub mirrored: bool,
    seated: bool,
    pub place: Vec3,
    pub heading: f32,
    sway: (Drift, f32),
    glance: (Drift, f32),
    /// How far the movement runs ahead of its plan, in seconds.
    haste: (Drift, f32),
    /// How much the trunk answers the arms.
    reaction: f32,
    /// How much a quick arm shakes the body.
    recoil: f32,
    breath_hertz: f32,
    fidgets: Vec<Fidget>,
}

/// A shift of weight, a turn or a glance, which people make whatever else they are doing.
struct Fidget {
    from: f32,
    to: f32,
    turn: f32,
    hips: Vec3,
    spine: Vec3,
    head: Vec3,
    idle_hand: Vec3,
    /// Two small steps, for someone standing.
    steps: Vec3,
}

impl Fidget {
    fn random(rng: &mut Rng, length: f32) -> Self {
        let (from, size) = (rng.range(-0.8, length), rng.scale(0.3, 1.5));
        let mut maybe = |x, y, z| rng.offset(x, y, z) * size * f32::from(rng.chance(0.6));
        Self {
            turn: maybe(0.5, 0.0, 0.0).x,
            hips: maybe(0.1, 0.0, 0.07),
            spine: maybe(0.12, 0.25, 0.12),
            head: maybe(0.3, 0.8, 0.25),
            idle_hand: maybe(0.08, 0.12, 0.15),
            steps: rng.offset(0.35, 0.0, 0.35) * f32::from(rng.chance(0.25)),
            from,
            to: from + rng.range(0.5, 1.5),
        }
    }

    fn apply(&self, pose: &mut Pose, idle_side: usize, seated: bool, time: f32) {
        let done = ease(time, self.from, self.to);
        pose.heading += self.turn * done;
        pose.hips += self.hips * done;
        if !seated && self.steps != Vec3::ZERO {
            pose.heading += self.turn * done;
            pose.place += self.steps * done;
            for (side, sign) in SIDES.into_iter().enumerate() {
                let middle = self.from.midpoint(self.to);
                let (from, to) = [(self.from, middle), (middle, self.to)][side];
                let moved = ease(time, from, to);
                pose.feet[side] += self.steps * vec3(sign, 1.0, 1.0) * (moved - done);
                pose.feet[side].y += 0.2 * moved * (1.0 - moved);
            }
        }
        pose.spine += self.spine * done;
        pose.head += self.head * done;
        pose.arms[idle_side].wrist += self.idle_hand * 4.0 * done * (1.0 - done);
    }
}

impl Actor {
    pub fn new(rng: &mut Rng, figure: Figure, motion: Motion, heading: f32) -> Self {
        let restless = rng.scale(0.2, 3.2);
        let fidgets = 0..rng.below(4);
        Self {
            fidgets: fidgets
                .map(|_| Fidget::random(rng, motion.length))
                .collect(),
            figure,
            seated: (motion.pose)(0.0).is_seated(),
            mirrored: rng.chance(0.5) && motion.hand.is_none(),
            motion,
            place: Vec3::ZERO,
            heading,
            sway: (Drift::new(rng, 0.28), restless),
            glance: (Drift::new(rng, 0.45), restless * rng.range(0.01, 0.07)),
            haste: (Drift::new(rng, 0.9), rng.range(0.0, 0.035)),
            reaction: rng.scale(0.25, 2.8),
            recoil: rng.range(0.0, 1.6),
            breath_hertz: rng.range(0.2, 0.4),
        }
    }

    /// The side of the hand that does a one-handed movement.
    pub fn leading_side(&self) -> usize {
        self.motion.hand.unwrap_or(self.mirrored.into())
    }

    fn pose(&self, time: f32) -> Pose {
        // Nobody keeps exact time, and the two arms keep it differently.
        let haste = self.haste.0.at(time) * self.haste.1;
        let mut pose = (self.motion.pose)(time + haste.x);
        pose.arms[1] = (self.motion.pose)(time + haste.x + 0.5 * haste.y).arms[1];
        let [earlier, later] = [-0.11, 0.11].map(|by| (self.motion.pose)(time + haste.x + by).arms);
        let [one, other] = [0, 1].map(|side| {
            let smooth = earlier[side].wrist.midpoint(later[side].wrist);
            (pose.arms[side].wrist - smooth).clamp_length_max(0.1) * self.recoil
        });
        let jolt = one + other * vec3(-1.0, 1.0, 1.0);
        pose.spine += vec3(
            -0.08 * jolt.z,
            0.25 * (one.z - other.z) - 0.15 * jolt.x,
            0.1 * jolt.x,
        );
        pose.hips -= jolt * vec3(0.04, 0.02, 0.04);
        pose.shrug += 0.04 * (one + other).element_sum();
        let sway = self.sway.0.at(time) * self.sway.1;
        let [first, second] = pose.arms.map(|arm| arm.wrist - SHOULDER);
        let (lopsided, together) = (first - second, first + second);
        let reaction = self.reaction
            * vec3(
                -0.025 * together.z,
                -0.07 * lopsided.z + 0.05 * lopsided.x,
                0.035 * lopsided.y + 0.06 * lopsided.x,
            );
        pose.spine += reaction + vec3(sway.y, sway.z * 1.5, sway.x) * 0.014;
        pose.head += self.glance.0.at(time) * self.glance.1 - reaction * 0.5;
        pose.shrug += 0.002 * swing(time * self.breath_hertz);
        pose.hips += vec3(sway.z, 0.0, sway.x) * 0.007;
        pose.arms[0].wrist += sway * 0.006;
        pose.arms[1].wrist -= sway * 0.006;
        for fidget in &self.fidgets {
            fidget.apply(
                &mut pose,
                1 - self.motion.hand.unwrap_or(0),
                self.seated,
                time,
            );
        }
        if self.mirrored {
            pose = pose.mirrored();
        }
        pose.place = self.place + Quat::from_rotation_y(self.heading) * pose.place;
        pose.heading += self.heading;
        pose
    }

    pub fn skeleton(&self, time: f32) -> Skeleton {
        Skeleton::new(&self.pose(time), &self.figure.build)
    }

    /// The same parts in the same order at any time, as seen from `eye`.
    pub fn parts(&self, time: f32, eye: Vec3, detailed: bool) -> Vec<Part<'_>> {
        let prop = self.motion.prop.map(|prop| (prop, self.leading_side()));
        self.figure.parts(&self.pose(time), eye, prop, detailed)
    }
}
