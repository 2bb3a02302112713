//! Turns a pose into the positions of joints.

use crate::{
    pose::{FOREARM, Pose, REACH, SHOULDER, SIDES, UPPER_ARM},
    random::Rng,
};
use glam::{EulerRot, Quat, Vec3, vec3};

const HALF_LEG: f32 = 0.42;
const ANKLE_HEIGHT: f32 = 0.07;

/// Proportions, as multiples of the average. The arms are the unit, so hands always meet.
#[derive(Clone, Copy)]
pub struct Build {
    pub legs: f32,
    pub torso: f32,
    pub shoulders: f32,
    pub girth: f32,
    pub head: f32,
    pub hands: f32,
    /// How far the fingers of an open hand fan out.
    pub spread: f32,
}

impl Build {
    pub fn random(rng: &mut Rng) -> Self {
        Self {
            legs: rng.range(0.92, 1.08),
            torso: rng.range(0.92, 1.08),
            shoulders: rng.range(0.86, 1.14),
            girth: rng.scale(0.82, 1.3),
            head: rng.range(0.92, 1.12),
            hands: rng.range(0.88, 1.18),
            spread: rng.range(0.0, 14.0),
        }
    }
}

/// An arm or a leg.
#[derive(Clone, Copy)]
pub struct Limb {
    pub root: Vec3,
    pub joint: Vec3,
    pub end: Vec3,
    /// The axis of the elbow or knee.
    pub hinge: Vec3,
    /// The direction of the hand or foot.
    pub tip: Vec3,
}

impl Limb {
    /// Two-bone inverse kinematics, with the joint bent towards `pole`.
    fn reaching(root: Vec3, target: Vec3, pole: Vec3, upper: f32, lower: f32) -> Self {
        let axis = (target - root).normalize_or(Vec3::Z);
        let length = root.distance(target).clamp(0.08, (upper + lower) * 0.998);
        let along = (upper * upper - lower * lower + length * length) / (2.0 * length);
        let bend = pole.reject_from_normalized(axis).normalize_or(Vec3::X);
        let joint = root + axis * along + bend * (upper * upper - along * along).max(0.0).sqrt();
        let end = root + axis * length;
        Self {
            root,
            joint,
            end,
            hinge: axis.cross(bend),
            tip: (end - joint) / lower,
        }
    }

    /// The middle of the hand or foot.
    pub fn extremity(&self) -> Vec3 {
        self.end + self.tip * 0.08
    }
}

pub struct Skeleton {
    pub pelvis: Vec3,
    pub waist: Vec3,
    pub chest: Vec3,
    pub head: Vec3,
    pub pelvis_turn: Quat,
    pub chest_turn: Quat,
    pub head_turn: Quat,
    pub arms: [Limb; 2],
    pub palms: [Vec3; 2],
    pub legs: [Limb; 2],
}

fn turn(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
}

impl Skeleton {
    pub fn new(pose: &Pose, build: &Build) -> Self {
        let heading = Quat::from_rotation_y(pose.heading);
        let on_floor = |at: Vec3| (pose.place + heading * at) * build.legs + Vec3::Y * ANKLE_HEIGHT;
        let mirrors = SIDES.map(|sign| vec3(sign, 1.0, 1.0));

        let pelvis = on_floor(pose.hips + Vec3::Y * 2.0 * HALF_LEG);
        let pelvis_turn = heading * turn(pose.spine * vec3(0.78, 0.45, 0.4));
        let chest_turn = heading * turn(pose.spine);
        let head_turn = chest_turn * turn(pose.head);
        let waist = pelvis + pelvis_turn * Vec3::Y * 0.22 * build.torso;
        let chest = waist + chest_turn * Vec3::Y * 0.29 * build.torso;
        let head = chest + chest_turn * vec3(0.0, 0.11, 0.005) + head_turn * vec3(0.0, 0.09, 0.025);

        let arms = [0, 1].map(|side| {
            let (arm, mirror) = (&pose.arms[side], mirrors[side]);
            let turned = |direction: Vec3| chest_turn * (direction * mirror);
            // The shoulder blade follows a high or far reach, and takes an outstretched hand along.
            let reach = ((arm.wrist - SHOULDER) / REACH).max(Vec3::ZERO);
            let girdle = vec3(
                SHOULDER.x * (build.shoulders - 1.0) - 0.025 * reach.y,
                0.06 * reach.y + pose.shrug,
                0.04 * reach.z * reach.z,
            );
            let carried = vec3((arm.wrist.x / SHOULDER.x).clamp(0.0, 1.0), 1.0, 1.0);
            let root = chest + turned(SHOULDER + girdle);
            let target = chest + turned(arm.wrist + girdle * carried);
            let mut limb = Limb::reaching(root, target, turned(arm.elbow), UPPER_ARM, FOREARM);
            limb.tip = (limb.tip + turned(arm.flex)).normalize_or(limb.tip);
            limb
        });
        let palms = [0, 1].map(|side| {
            let palm = chest_turn * (pose.arms[side].palm * mirrors[side]);
            let palm = palm.reject_from_normalized(arms[side].tip);
            palm.normalize_or(arms[side].hinge)
        });
        let legs = [0, 1].map(|side| {
            let (mirror, bone) = (mirrors[side], HALF_LEG * build.legs);
            let root = pelvis + pelvis_turn * (Vec3::X * 0.085 * mirror);
            let knee = heading * (vec3(0.2, 0.15, 1.0) * mirror);
            let (down, ahead) = libm::sincosf(pose.toes[side]);
            Limb {
                tip: heading * (vec3(0.2, -down, ahead) * mirror),
                ..Limb::reaching(root, on_floor(pose.feet[side] * mirror), knee, bone, bone)
            }
        });
        Self {
            pelvis,
            waist,
            chest,
            head,
            pelvis_turn,
            chest_turn,
            head_turn,
            arms,
            palms,
            legs,
        }
    }
}
