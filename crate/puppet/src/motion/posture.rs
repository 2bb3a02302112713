//! Changes of posture, in a chair or on the feet.

use super::{Motion, jump::swung, talk::hold};
use crate::{
    dice::Dice,
    pose::{Arm, Pose, ray},
    timing::{Drift, Track, ease, swing},
};
use glam::{Vec3, vec3};
use std::f32::consts::TAU;

pub fn still(_: &mut Dice, rest: Pose) -> Motion {
    Motion::new(3.0, move |_| rest)
}

pub fn lean(dice: &mut Dice, rest: Pose) -> Motion {
    let size = if rest.is_seated() { 1.0 } else { 0.55 };
    let mut track = Track::new(rest);
    while track.end() < 3.0 {
        let lean = dice.offset(0.5, 0.4, 0.4) * size;
        let pose = rest.leaning(lean).looking(-lean * dice.range(0.2, 0.9));
        track
            .to(dice.range(0.5, 1.5), pose)
            .hold(dice.range(-0.15, 1.0));
    }
    Motion::along(track, 1.0)
}

pub fn swivel(dice: &mut Dice, rest: Pose) -> Motion {
    let (hertz, size) = (dice.range(0.25, 0.8), dice.range(0.12, 0.6));
    let (gaze, rock) = (dice.range(0.0, 0.9), dice.offset(0.12, 0.0, 0.12));
    Motion::during(rest, (0.6, 4.5), move |time| {
        let now = swing(time * hertz);
        let mut pose = rest
            .leaning(rock * now)
            .looking(-Vec3::Y * size * now * gaze);
        match rest.is_seated() {
            true => pose.heading += size * now,
            false => pose.spine.y += size * now,
        }
        pose
    })
}

pub fn fold_arms(dice: &mut Dice, rest: Pose) -> Motion {
    let raised = dice.offset(0.02, 0.06, 0.02);
    hold(
        dice,
        rest,
        rest.arms(Arm::folded().map(|arm| arm.moved(raised))),
    )
}

pub fn hands_to_hips(dice: &mut Dice, rest: Pose) -> Motion {
    let arm = dice.pick(&[Arm::on_hip(), Arm::in_pocket()]);
    let pose = rest.arm_or_both(arm, dice.chance(0.75));
    hold(dice, rest, pose)
}

pub fn stretch(dice: &mut Dice, rest: Pose) -> Motion {
    let upper = dice.range(80.0, 165.0);
    let long = Arm::along(ray(upper, 0.0), ray(upper + dice.range(8.0, 50.0), 0.0));
    let ahead = Arm::towards(vec3(-0.25, 0.2, 1.0));
    let arm = dice.pick(&[long, long, ahead, Arm::behind_head()]);
    let back = vec3(-dice.range(0.0, 0.22), dice.about(0.2), dice.about(0.25));
    let pose = rest.arm_or_both(arm.open(0.3), dice.chance(0.8));
    let mut track = Track::new(rest);
    track.to(dice.range(0.9, 1.6), pose).hold(-0.2);
    track.to(dice.range(1.0, 2.0), pose.leaning(back).looking(back));
    Motion::along(track, dice.range(0.9, 1.5))
}

/// From foot to foot, or a shuffle in the chair.
pub fn shift_weight(dice: &mut Dice, rest: Pose) -> Motion {
    let hertz = dice.range(0.25, if rest.is_seated() { 1.1 } else { 0.6 });
    let (drift, size) = (Drift::new(dice, hertz), dice.range(0.03, 0.1));
    let rise = if rest.is_seated() { 0.3 } else { -0.12 };
    Motion::during(rest, (0.5, dice.range(1.5, 4.5)), move |time| {
        let by = drift.at(time) * size;
        rest.shifted(vec3(by.x, rise * by.x.abs(), by.z * 0.5))
            .leaning(vec3(by.y * 0.6, by.z * 1.5, by.x * 0.8))
    })
}

pub fn turn(dice: &mut Dice, rest: Pose) -> Motion {
    let angle = dice.pick(&[TAU, TAU, TAU / 2.0, TAU / 4.0]);
    let length = 0.8 + angle * dice.range(0.28, 0.5);
    let (steps, roam) = ((length * 0.9).round(), dice.range(0.0, 0.15));
    Motion::new(length, move |time| {
        let done = (time / length).clamp(0.0, 1.0);
        let busy = ease(done, 0.0, 0.2) - ease(done, 0.8, 1.0);
        let step = swing(done * steps) * busy;
        let mut pose = rest.looking(Vec3::Y * 0.4 * busy);
        pose.heading = angle * done * done * (3.0 - 2.0 * done);
        pose.place = vec3(1.0 - pose.heading.cos(), 0.0, pose.heading.sin()) * roam;
        pose.hips.x -= 0.03 * step;
        for (foot, sign) in pose.feet.iter_mut().zip([1.0, -1.0]) {
            foot.y += 0.05 * (step * sign).max(0.0);
            foot.z -= 0.08 * sign * busy * swing(done * steps + 0.25);
        }
        pose
    })
}

pub fn step(dice: &mut Dice, rest: Pose) -> Motion {
    let by = dice.within([0.0, 0.0, -0.3], [0.35, 0.0, 0.3]);
    let seconds = dice.range(0.25, 0.42);
    let (mut track, mut pose) = (Track::new(rest), rest);
    for (side, sign) in [(0, 1.0), (1, -1.0), (1, 1.0), (0, -1.0)] {
        // The first two moves step away, and the last two step back.
        let way = if (side == 0) == (sign > 0.0) {
            1.0
        } else {
            -1.0
        };
        for lift in [0.06, -0.06] {
            pose.feet[side] += vec3(by.x * sign, 0.0, by.z * way) / 2.0 + Vec3::Y * lift;
            pose.hips += by * way / 4.0;
            track.to(seconds * 1.3, pose).hold(-seconds * 0.5);
        }
        if side == 1 && way > 0.0 {
            track.hold(dice.range(1.0, 2.5));
        }
    }
    Motion::along(track, 0.5)
}

pub fn kick(dice: &mut Dice, rest: Pose) -> Motion {
    let height = dice.range(0.15, 0.8);
    let mut ready = rest.shifted(vec3(-0.06, -0.02, 0.0));
    ready.feet[0] += vec3(0.0, 0.1 + height * 0.3, dice.range(-0.3, 0.1));
    ready.toes[0] = 0.7;
    let balance = Arm::along(ray(dice.range(12.0, 45.0), -15.0), ray(25.0, 25.0));
    let mut out = ready.leaning(-Vec3::X * height * 0.35);
    out.arms = [
        balance,
        swung(dice.range(5.0, 35.0), dice.range(20.0, 80.0)),
    ];
    out.feet[0] = vec3(dice.range(0.05, 0.35), height, 0.5 + height * 0.4);
    out.toes[0] = -0.5;
    let mut track = Track::new(rest);
    track.to(dice.range(0.35, 0.6), ready).hold(-0.1);
    track.to(dice.range(0.25, 0.45), out);
    track.to(0.45, rest.mix(&ready, 0.6)).hold(-0.2);
    Motion::along(track, 0.5)
}
