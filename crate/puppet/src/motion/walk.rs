//! Walking, along a line or round a circle.

use super::{Motion, jump::swung};
use crate::{
    pose::Pose,
    random::Rng,
    timing::{ease, pulse, swing},
};
use glam::{Vec3, vec3};
use std::f32::consts::{PI, TAU};

/// The share of a stride for which a foot is on the ground.
const STANCE: f32 = 0.6;

#[derive(Clone, Copy)]
struct Gait {
    speed: f32,
    /// The length of two steps.
    stride: f32,
    arm_swing: [f32; 2],
    elbow: f32,
    lift: f32,
    sway: f32,
    /// Whether the arms keep their resting pose, as in pockets.
    arms_rest: bool,
}

impl Gait {
    fn new(rng: &mut Rng, speed: f32) -> Self {
        let arm_swing = rng.range(5.0, 22.0) * speed;
        Self {
            speed,
            stride: 1.2 * libm::powf(speed, 0.55) * rng.range(0.9, 1.08),
            arm_swing: [arm_swing, arm_swing * rng.range(0.6, 1.2)],
            elbow: rng.range(12.0, 32.0) + rng.sometimes(0.1, 20.0, 60.0),
            lift: rng.range(0.13, 0.2) * speed.sqrt(),
            sway: rng.range(0.01, 0.03),
            arms_rest: rng.chance(0.15),
        }
    }

    /// The ankle and the pitch of the foot, at a phase from heel strike.
    fn foot(&self, phase: f32) -> (Vec3, f32) {
        let phase = phase.rem_euclid(1.0);
        let flown = ((phase - STANCE) / (1.0 - STANCE)).max(0.0);
        let ahead = 0.25 - phase + flown * flown * (3.0 - 2.0 * flown);
        let heel = ease(phase, 0.32, 0.74) * (1.0 - ease(phase, 0.62, 1.02));
        let ankle = vec3(0.07, self.lift * heel, self.stride * ahead + 0.09 * heel);
        (ankle, 1.2 * heel - 0.3 * pulse(phase + 0.5).powi(8))
    }

    /// The pose after `distance` metres of a path that bends by `curvature`.
    fn pose(&self, rest: Pose, distance: f32, curvature: f32, offset: f32) -> Pose {
        let phase = distance / self.stride + offset;
        let mut pose = rest;
        for side in 0..2 {
            let phase = phase + side as f32 * 0.5;
            (pose.feet[side], pose.toes[side]) = self.foot(phase);
            let forward = -swing(phase + 0.22) * self.arm_swing[side];
            if !self.arms_rest {
                pose.arms[side] = swung(forward - 4.0, self.elbow + forward * 0.5);
            }
        }
        let dip = 0.024 * self.stride * self.stride * pulse(2.0 * phase + 0.42);
        pose.hips = vec3(self.sway * swing(phase), -0.008 - dip, 0.0);
        pose.spine += vec3(0.04, 0.07 * swing(phase + 0.25), self.sway * swing(phase));
        pose.head.y -= 0.07 * swing(phase + 0.25);
        pose.heading = distance * curvature;
        pose.place = vec3(
            1.0 - libm::cosf(pose.heading),
            0.0,
            libm::sinf(pose.heading),
        ) / curvature;
        pose
    }
}

/// The seconds that it takes to get going, or to stop.
const START: f32 = 0.6;

/// The distance that a smooth start from standing has covered, in seconds at full speed.
fn started(time: f32) -> f32 {
    let part = time.clamp(0.0, START);
    (part - START / PI * libm::sinf(PI * part / START)) / 2.0 + (time - START).max(0.0)
}

/// Passes the origin halfway. Most walks are under way throughout, but some set off or stop.
pub fn walk(rng: &mut Rng, rest: Pose) -> Motion {
    let circling = rng.chance(0.25);
    let (speed, curvature) = match circling {
        true => (rng.range(0.6, 1.1), 1.0 / rng.range(0.55, 1.4)),
        false => (rng.range(0.5, 1.7), rng.range(0.01, 0.08)),
    };
    let gait = Gait::new(rng, speed);
    let (length, offset) = (rng.range(2.5, 4.5), rng.range(0.0, 1.0));
    let step = gait.stride / speed / 2.0;
    let steps = (0..(length / step) as usize).map(|count| (count as f32 + 0.5) * step);
    let from = if rng.chance(0.25) {
        rng.range(0.0, 0.5)
    } else {
        -10.0
    };
    let to = if rng.chance(0.25) {
        length - rng.range(0.6, 1.0)
    } else {
        10.0
    };
    let covered = move |time: f32| started(time - from) - started(time - to);
    let pose = move |time: f32| {
        let distance = (covered(time) - covered(length / 2.0)) * gait.speed;
        let walking = gait.pose(rest, distance, curvature, offset);
        blended(
            rest,
            walking,
            ease(time, from, from + START) - ease(time, to, to + START),
        )
    };
    let span = (from.max(0.0), to.min(length));
    let steps_done =
        |time: f32| 2.0 * ((covered(time) - covered(length / 2.0)) * speed / gait.stride + offset);
    let marks = (0..=(length * 5.0) as usize).map(|fifth| fifth as f32 / 5.0);
    let marks = marks.map(|time| (time, steps_done(time))).collect();
    Motion::new(length, pose)
        .counted(span, steps.collect())
        .phased(marks)
        .evident_at((from + 0.9).max(0.4))
}

/// Between standing and walking, in the walker's place.
fn blended(rest: Pose, walking: Pose, share: f32) -> Pose {
    Pose {
        place: walking.place,
        heading: walking.heading,
        ..rest.mix(&walking, share)
    }
}

/// Sets off from rest, walks once round a circle and stops where it began.
pub fn round_trip(rng: &mut Rng, rest: Pose) -> Motion {
    const RADIUS: f32 = 1.1;
    let speed = rng.range(1.0, 1.3);
    let gait = Gait::new(rng, speed);
    let cruise = TAU * RADIUS / speed;
    let pose = move |time: f32| {
        let distance = (started(time) - started(time - cruise)) * speed;
        let walking = gait.pose(rest, distance, 1.0 / RADIUS, 0.3);
        let share = ease(time, 0.0, START) - ease(time, cruise, cruise + START);
        blended(rest, walking, share)
    };
    Motion::new(cruise + START, pose).evident_at(2.0 * START)
}
