//! Touching one's own head, face and arms.

use super::{Motion, talk::hold};
use crate::{
    dice::Dice,
    pose::{Arm, MOUTH, Pose},
    timing::{Drift, Rhythm, Track, swing},
};
use glam::{Vec3, vec3};

/// Takes up `pose` and moves each hand to and fro by its stroke.
pub fn rub(dice: &mut Dice, rest: Pose, pose: Pose, strokes: [Vec3; 2], hertz: f32) -> Motion {
    let (raise, seconds) = (dice.range(0.5, 1.0), dice.range(0.9, 3.8));
    let rhythm = Rhythm::new(dice, raise, hertz, seconds);
    let drift = Drift::new(dice, 0.5);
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

pub fn scratch_head(dice: &mut Dice, rest: Pose) -> Motion {
    let (point, direction) = dice.pick(&[
        (vec3(0.05, 0.32, 0.03), vec3(-0.9, 0.5, -0.2)),
        (vec3(0.09, 0.26, 0.02), vec3(-0.4, 1.0, -0.3)),
        (vec3(0.04, 0.25, -0.08), vec3(-0.9, 0.4, -0.4)),
        (vec3(0.04, 0.1, -0.06), vec3(-0.6, 0.2, -0.8)),
    ]);
    let arm = Arm::touching(point + dice.offset(0.02, 0.02, 0.03), direction);
    let arm = arm.elbow(vec3(dice.range(0.4, 1.0), -0.2, dice.range(0.1, 0.8)));
    let pose = rest.arm(arm).looking(dice.offset(0.25, 0.2, 0.15));
    let (stroke, hertz) = (
        dice.direction() * dice.range(0.005, 0.025),
        dice.range(2.0, 4.5),
    );
    rub(dice, rest, pose, [stroke, Vec3::ZERO], hertz)
}

fn on_face(dice: &mut Dice) -> Arm {
    let point = dice.within([0.0, 0.05, 0.11], [0.07, 0.27, 0.14]);
    Arm::touching(point, vec3(-dice.range(0.1, 0.8), 1.0, -0.3))
}

pub fn rub_face(dice: &mut Dice, rest: Pose) -> Motion {
    let (arm, both) = (on_face(dice).open(dice.range(0.2, 0.8)), dice.chance(0.2));
    let stroke = dice.direction().with_z(0.0) * dice.range(0.006, 0.028);
    let pose = rest.arm_or_both(arm.moved(Vec3::X * 0.02), both);
    let hertz = dice.range(1.0, 3.5);
    rub(dice, rest, pose, [stroke, stroke * f32::from(both)], hertz)
}

pub fn rub_arm(dice: &mut Dice, rest: Pose) -> Motion {
    let point = dice.within([-0.2, -0.25, 0.08], [-0.05, 0.04, 0.13]);
    let arm = Arm::touching(point, vec3(-1.0, 0.4, -0.4)).palm(-Vec3::Z);
    let (stroke, hertz) = (Vec3::Y * dice.range(0.015, 0.06), dice.range(1.0, 3.0));
    let pose = rest
        .arm(arm)
        .looking(vec3(0.2, -0.4, 0.0) * dice.range(0.0, 1.0));
    rub(dice, rest, pose, [stroke, Vec3::ZERO], hertz)
}

/// The hands stay in contact, which sets this apart from a clap.
pub fn rub_hands(dice: &mut Dice, rest: Pose) -> Motion {
    let wrist = dice.within([0.03, -0.32, 0.2], [0.04, -0.05, 0.3]);
    let arm = Arm::at(wrist).flex(vec3(0.3, 0.4, 0.4));
    let stroke = vec3(0.0, 0.5, 1.0) * dice.range(0.006, 0.025);
    let hertz = dice.range(1.0, 3.5);
    rub(dice, rest, rest.arms([arm; 2]), [stroke, -stroke], hertz)
}

pub fn adjust_hair(dice: &mut Dice, rest: Pose) -> Motion {
    let both = dice.chance(0.25);
    let front = Arm::touching(vec3(0.04, 0.28, 0.12), vec3(-0.4, 1.0, -0.2));
    let back = dice.within([0.06, 0.15, -0.08], [0.1, 0.32, -0.02]);
    let back = Arm::touching(back, vec3(-0.4, 0.6, -0.7)).elbow(vec3(0.9, -0.2, 0.5));
    let body = rest.looking(dice.offset(0.25, 0.3, 0.25));
    let mut track = Track::new(rest);
    for _ in 0..=dice.below(3) {
        track.to(dice.range(0.5, 0.9), body.arm_or_both(front, both));
        track.hold(-0.1);
        track.to(dice.range(0.45, 1.0), body.arm_or_both(back, both));
    }
    Motion::along(track, dice.range(0.6, 1.0))
}

pub fn adjust_glasses(dice: &mut Dice, rest: Pose) -> Motion {
    let both = dice.chance(0.3);
    let out = if both { 0.08 } else { dice.pick(&[0.0, 0.08]) };
    let arm = Arm::touching(vec3(out, 0.2, 0.12), vec3(-0.25, 1.0, -0.3)).pointing();
    let mut track = Track::new(rest);
    track.to(dice.range(0.5, 0.9), rest.arm_or_both(arm, both));
    for _ in 0..=dice.below(3) {
        let nudged = arm.moved(dice.offset(0.015, 0.03, 0.02));
        track.to(dice.range(0.2, 0.45), rest.arm_or_both(nudged, both));
    }
    Motion::along(track, dice.range(0.5, 0.9))
}

pub fn chin_on_hand(dice: &mut Dice, rest: Pose) -> Motion {
    let point = dice.within([0.0, 0.1, 0.08], [0.07, 0.17, 0.11]);
    let arm = Arm::touching(point, vec3(-0.2, 1.0, -0.3)).open(dice.range(0.0, 0.6));
    let pose = rest.arm_or_both(arm, dice.chance(0.2));
    let lean = vec3(dice.range(0.0, 0.2), 0.0, -point.x * 1.5);
    hold(dice, rest, pose.leaning(lean).looking(Vec3::Z * lean.z))
}

fn covering_mouth(rest: Pose, open: f32) -> Pose {
    let arm = Arm::touching(MOUTH + vec3(-0.02, 0.02, 0.04), vec3(-0.7, 0.8, 0.0));
    Pose {
        mouth: 1.0,
        ..rest.arm(arm.open(open).palm(-Vec3::Z))
    }
}

pub fn yawn(dice: &mut Dice, rest: Pose) -> Motion {
    let mut pose = covering_mouth(rest, dice.range(0.1, 0.9));
    pose.shrug = dice.range(0.0, 0.03);
    let back = -Vec3::X * dice.range(0.05, 0.35);
    hold(dice, rest, pose.looking(back).leaning(back * 0.4))
}

pub fn cough(dice: &mut Dice, rest: Pose) -> Motion {
    let pose = covering_mouth(rest, 0.1).looking(dice.offset(0.1, 0.4, 0.1));
    let mut track = Track::new(rest);
    track.to(dice.range(0.4, 0.7), pose);
    for _ in 0..=dice.below(4) {
        let jerk = Vec3::X * dice.range(0.04, 0.2);
        track.to(0.14, pose.leaning(jerk * 0.6).looking(jerk));
        track.to(dice.range(0.2, 0.5), pose);
    }
    Motion::along(track, dice.range(0.5, 0.9))
}
