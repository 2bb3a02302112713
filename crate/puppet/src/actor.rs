//! A person in the scene: a figure, what it does, and the small movements of being alive.

use crate::{
    dice::Dice,
    figure::{Figure, Part},
    motion::Motion,
    pose::{Pose, SHOULDER},
    skeleton::Skeleton,
    timing::{Drift, ease, swing},
};
use glam::{Quat, Vec3, vec3};

pub struct Actor {
    pub figure: Figure,
    pub motion: Motion,
    pub mirrored: bool,
    pub place: Vec3,
    pub heading: f32,
    sway: (Drift, f32),
    glance: (Drift, f32),
    /// How much the trunk answers the arms.
    reaction: f32,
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
}

impl Fidget {
    fn random(dice: &mut Dice, length: f32) -> Self {
        let (from, size) = (dice.range(-0.8, length), dice.scale(0.3, 1.5));
        let mut maybe = |x, y, z| dice.offset(x, y, z) * size * f32::from(dice.chance(0.6));
        Self {
            turn: maybe(0.5, 0.0, 0.0).x,
            hips: maybe(0.1, 0.0, 0.07),
            spine: maybe(0.12, 0.25, 0.12),
            head: maybe(0.3, 0.8, 0.25),
            idle_hand: maybe(0.08, 0.12, 0.15),
            from,
            to: from + dice.range(0.5, 1.5),
        }
    }

    fn apply(&self, pose: &mut Pose, time: f32) {
        let done = ease(time, self.from, self.to);
        pose.heading += self.turn * done;
        pose.hips += self.hips * done;
        pose.spine += self.spine * done;
        pose.head += self.head * done;
        pose.arms[1].wrist += self.idle_hand * 4.0 * done * (1.0 - done);
    }
}

impl Actor {
    pub fn new(dice: &mut Dice, figure: Figure, motion: Motion, heading: f32) -> Self {
        let restless = dice.scale(0.2, 2.5);
        let fidgets = 0..dice.below(4);
        Self {
            fidgets: fidgets
                .map(|_| Fidget::random(dice, motion.length))
                .collect(),
            figure,
            motion,
            mirrored: dice.chance(0.5),
            place: Vec3::ZERO,
            heading,
            sway: (Drift::new(dice, 0.28), restless),
            glance: (Drift::new(dice, 0.45), restless * dice.range(0.01, 0.07)),
            reaction: dice.scale(0.25, 2.8),
            breath_hertz: dice.range(0.2, 0.4),
        }
    }

    /// The side of the hand that does a one-handed movement.
    pub fn leading_side(&self) -> usize {
        usize::from(self.mirrored)
    }

    fn pose(&self, time: f32) -> Pose {
        let mut pose = (self.motion.pose)(time);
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
            fidget.apply(&mut pose, time);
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
