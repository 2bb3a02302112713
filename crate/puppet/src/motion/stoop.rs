//! Going down and coming up again: squats at the knees and bends at the waist.

use super::{Motion, jump::swung};
use crate::{
    dice::Dice,
    pose::{Arm, Pose},
    timing::Track,
};
use glam::{Quat, vec3};

/// Goes from `top` to `bottom` and back `count` times, taking about `seconds` each way.
fn dips(
    dice: &mut Dice,
    [rest, top, bottom]: [Pose; 3],
    count: usize,
    seconds: f32,
    stay: f32,
) -> Motion {
    let mut track = Track::new(rest);
    if count > 1 {
        track.to(0.5, top).hold(-0.15);
    }
    let start = track.end();
    let mut beats = Vec::new();
    for _ in 0..count {
        let bottom = top.mix(&bottom, dice.range(0.9, 1.0));
        beats.push(track.to(seconds * dice.range(0.9, 1.15), bottom).end());
        track.hold(stay - 0.12 * seconds);
        track.to(seconds * dice.range(0.85, 1.1), top);
        track.hold(dice.range(-0.15, 0.2) * seconds);
    }
    let span = (start + 0.15 * seconds, track.end() - 0.15 * seconds);
    Motion::along(track, 0.5).counted(span, beats)
}

/// An arm that hangs towards the floor, and `ahead` of that, from a chest leaning by `lean`.
fn dangling(lean: f32, ahead: f32) -> Arm {
    let down = Quat::from_rotation_x(-lean) * vec3(-0.03, -1.0, ahead);
    Arm::towards(down).elbow(vec3(0.7, -0.6, -0.4))
}

pub fn squat(dice: &mut Dice, mut rest: Pose) -> Motion {
    let exercise = dice.chance(0.62);
    let width = dice.range(0.1, if exercise { 0.28 } else { 0.2 });
    rest.feet = rest.feet.map(|foot| foot.with_x(width));
    rest.hips.y -= width * width * 0.25;
    let depth = dice.range(0.22, 0.54) + if exercise { 0.0 } else { 0.1 };
    let lean = dice.range(0.25, 0.8);
    let forward = dangling(lean, dice.range(2.5, 12.0));
    let clasped = Arm::at(vec3(0.04, -0.08, 0.24)).open(0.2);
    let on_knee = Arm::at(vec3(0.14, -0.33, 0.3));
    let (up, down) = match exercise {
        true => dice.weighted(&[
            (4, (rest.arms[0], forward)),
            (2, (swung(80.0, 8.0), forward)),
            (2, (clasped, clasped)),
            (1, (rest.arms[0], clasped)),
            (2, (Arm::on_hip(), Arm::on_hip())),
            (2, (Arm::behind_head(), Arm::behind_head())),
        ]),
        false => (rest.arms[0], dice.pick(&[on_knee, dangling(lean, 0.25)])),
    };
    let back = if exercise { 0.12 + lean * 0.17 } else { 0.12 };
    let bottom = rest.arms([down; 2]).shifted(vec3(0.0, -depth, -back));
    let bottom = bottom.leaning(vec3(lean, 0.0, 0.0));
    let bottom = bottom.looking(vec3(-lean * dice.range(0.3, 0.9), 0.0, 0.0));
    let poses = [rest, rest.arms([up; 2]), bottom];
    let (count, seconds, stay) = match exercise {
        true => (3, dice.range(0.6, 1.7), dice.sometimes(0.4, 0.0, 0.3)),
        false => (1, dice.range(0.55, 1.35), dice.range(0.1, 1.2)),
    };
    dips(dice, poses, count, seconds, stay)
}

pub fn bend(dice: &mut Dice, rest: Pose) -> Motion {
    let knees = dice.sometimes(0.6, 0.04, 0.36);
    let lean = dice.range(1.35, 2.1) - knees;
    let arm = dangling(lean, dice.range(-0.05, 0.4));
    let mut bottom = rest.arms([arm; 2]).leaning(vec3(lean, 0.0, 0.0));
    bottom.hips += vec3(0.0, -knees - 0.015, -dice.range(0.08, 0.2));
    bottom.head.x += dice.range(-0.45, 0.15);
    if dice.chance(0.6) {
        // One hand picks something up, and the other stays on the thigh or by the side.
        let on_thigh = Arm::at(vec3(0.17, -0.38, 0.25));
        bottom.arms[1] = dice.pick(&[on_thigh, rest.arms[1], dangling(lean, -0.4)]);
        bottom.spine += vec3(0.0, dice.about(0.25), -dice.range(0.0, 0.2));
        bottom.feet[1].z += dice.sometimes(0.25, 0.1, 0.3);
    }
    let count = dice.weighted(&[(1, 2), (5, 1)]);
    let (seconds, stay) = (dice.range(0.65, 1.55), dice.range(0.0, 0.5));
    dips(dice, [rest, rest, bottom], count, seconds, stay)
}
