//! Touching one's own head, face and arms.

use super::{Motion, talk::hold};
use crate::{
    pose::{Arm, MOUTH, Pose},
    random::Rng,
    timing::{Drift, Rhythm, Track, swing},
};
use glam::{Vec3, vec3};

/// Takes up `pose` and moves each hand to and fro by its stroke.
pub fn rub(rng: &mut Rng, rest: Pose, pose: Pose, strokes: [Vec3; 2], hertz: f32) -> Motion {
    let (raise, seconds) = (rng.range(0.35, 1.0), rng.scale(0.7, 3.8));
    let rhythm = Rhythm::new(rng, raise, hertz, seconds);
    let drift = Drift::new(rng, 0.5);
    Motion::repeating(rest, rhythm, move |phase, strength, time| {
        let (drift, along) = (drift.at(time), swing(phase) * strength);
        let arm = |side: usize| {
            let (arm, stroke) = (pose.arms[side], strokes[side]);
            arm.moved(stroke * along + drift * stroke.length() * 0.6)
                .open(arm.open + along * stroke.length() * 4.0)
        };
        let head = drift * 0.05 + Vec3::Y * strokes[0].x * along * 0.5;
        pose.arms([arm(0), arm(1)]).looking(head)
    })
}

pub fn scratch_head(rng: &mut Rng, rest: Pose) -> Motion {
    let (point, direction) = rng.pick(&[
        (vec3(0.05, 0.32, 0.03), vec3(-0.9, 0.5, -0.2)),
        (vec3(0.09, 0.26, 0.02), vec3(-0.4, 1.0, -0.3)),
        (vec3(0.04, 0.25, -0.08), vec3(-0.9, 0.4, -0.4)),
        (vec3(0.04, 0.1, -0.06), vec3(-0.6, 0.2, -0.8)),
    ]);
    let arm = Arm::touching(point + rng.offset(0.02, 0.02, 0.03), direction);
    let arm = arm.elbow(vec3(rng.range(0.4, 1.0), -0.2, rng.range(0.1, 0.8)));
    let pose = rest.arm(arm).looking(rng.offset(0.25, 0.2, 0.15));
    let (stroke, hertz) = (
        rng.direction() * rng.range(0.005, 0.03),
        rng.range(1.5, 4.5),
    );
    rub(rng, rest, pose, [stroke, Vec3::ZERO], hertz)
}

fn on_face(rng: &mut Rng) -> Arm {
    let point = rng.within([0.0, 0.05, 0.11], [0.07, 0.27, 0.14]);
    Arm::touching(point, vec3(-rng.range(0.1, 0.8), 1.0, -0.3))
}

pub fn rub_face(rng: &mut Rng, rest: Pose) -> Motion {
    let (arm, both) = (on_face(rng).open(rng.range(0.2, 0.8)), rng.chance(0.2));
    let stroke = rng.direction().with_z(0.0) * rng.range(0.006, 0.028);
    let pose = rest.arm_or_both(arm.moved(Vec3::X * 0.02), both);
    let hertz = rng.range(1.0, 3.5);
    rub(rng, rest, pose, [stroke, stroke * f32::from(both)], hertz)
}

pub fn rub_arm(rng: &mut Rng, rest: Pose) -> Motion {
    let point = rng.within([-0.2, -0.25, 0.08], [-0.05, 0.04, 0.13]);
    let arm = Arm::touching(point, vec3(-1.0, 0.4, -0.4)).palm(-Vec3::Z);
    let (stroke, hertz) = (Vec3::Y * rng.range(0.015, 0.06), rng.range(1.0, 3.0));
    let pose = rest
        .arm(arm)
        .looking(vec3(0.2, -0.4, 0.0) * rng.range(0.0, 1.0));
    rub(rng, rest, pose, [stroke, Vec3::ZERO], hertz)
}

/// The hands stay in contact, which sets this apart from a clap.
pub fn rub_hands(rng: &mut Rng, rest: Pose) -> Motion {
    let wrist = rng.within([0.03, -0.32, 0.2], [0.04, -0.05, 0.3]);
    let arm = Arm::at(wrist).flex(vec3(0.3, 0.4, 0.4));
    let stroke = vec3(0.0, 0.5, 1.0) * rng.range(0.006, 0.025);
    let hertz = rng.range(1.0, 3.5);
    rub(rng, rest, rest.arms([arm; 2]), [stroke, -stroke], hertz)
}

pub fn adjust_hair(rng: &mut Rng, rest: Pose) -> Motion {
    let both = rng.chance(0.25);
    let front = Arm::touching(vec3(0.04, 0.28, 0.12), vec3(-0.4, 1.0, -0.2));
    let back = rng.within([0.06, 0.15, -0.08], [0.1, 0.32, -0.02]);
    let back = Arm::touching(back, vec3(-0.4, 0.6, -0.7)).elbow(vec3(0.9, -0.2, 0.5));
    let body = rest.looking(rng.offset(0.25, 0.3, 0.25));
    let mut track = Track::new(rest);
    for _ in 0..=rng.below(3) {
        track.to(rng.range(0.5, 0.9), body.arm_or_both(front, both));
        track.hold(-0.1);
        track.to(rng.range(0.45, 1.0), body.arm_or_both(back, both));
    }
    Motion::along(track, rng.range(0.6, 1.0))
}

pub fn adjust_glasses(rng: &mut Rng, rest: Pose) -> Motion {
    let both = rng.chance(0.3);
    let out = if both { 0.08 } else { rng.pick(&[0.0, 0.08]) };
    let arm = Arm::touching(vec3(out, 0.2, 0.12), vec3(-0.25, 1.0, -0.3)).pointing();
    let mut track = Track::new(rest);
    track.to(rng.range(0.5, 0.9), rest.arm_or_both(arm, both));
    for _ in 0..=rng.below(3) {
        let nudged = arm.moved(rng.offset(0.015, 0.03, 0.02));
        track.to(rng.range(0.2, 0.45), rest.arm_or_both(nudged, both));
    }
    Motion::along(track, rng.range(0.5, 0.9))
}

pub fn chin_on_hand(rng: &mut Rng, rest: Pose) -> Motion {
    let point = rng.within([0.0, 0.1, 0.08], [0.07, 0.17, 0.11]);
    let arm = Arm::touching(point, vec3(-0.2, 1.0, -0.3)).open(rng.range(0.0, 0.6));
    let pose = rest.arm_or_both(arm, rng.chance(0.2));
    let lean = vec3(rng.range(0.0, 0.2), 0.0, -point.x * 1.5);
    hold(rng, rest, pose.leaning(lean).looking(Vec3::Z * lean.z))
}

fn covering_mouth(rest: Pose, open: f32) -> Pose {
    let arm = Arm::touching(MOUTH + vec3(-0.02, 0.02, 0.04), vec3(-0.7, 0.8, 0.0));
    Pose {
        mouth: 1.0,
        ..rest.arm(arm.open(open).palm(-Vec3::Z))
    }
}

pub fn yawn(rng: &mut Rng, rest: Pose) -> Motion {
    let mut pose = covering_mouth(rest, rng.range(0.1, 0.9));
    pose.shrug = rng.range(0.0, 0.03);
    let back = -Vec3::X * rng.range(0.05, 0.35);
    hold(rng, rest, pose.looking(back).leaning(back * 0.4))
}

pub fn cough(rng: &mut Rng, rest: Pose) -> Motion {
    let pose = covering_mouth(rest, 0.1).looking(rng.offset(0.1, 0.4, 0.1));
    let mut track = Track::new(rest);
    track.to(rng.range(0.4, 0.7), pose);
    for _ in 0..=rng.below(4) {
        let jerk = Vec3::X * rng.range(0.04, 0.2);
        track.to(0.14, pose.leaning(jerk * 0.6).looking(jerk));
        track.to(rng.range(0.2, 0.5), pose);
    }
    Motion::along(track, rng.range(0.5, 0.9))
}
