//! Punching: one hard blow, repeated jabs, or shadow-boxing with both hands.

use super::Motion;
use crate::{
    dice::Dice,
    pose::{Arm, Pose, REACH, SHOULDER, SIDES},
    timing::{Track, ease, pulse},
};
use glam::{Quat, Vec3, vec3};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Alternating,
    Jabs,
    Mixed,
    Single,
}

fn fist(wrist: Vec3) -> Arm {
    Arm::at(wrist).open(0.0).elbow(vec3(0.3, -0.9, -0.3))
}

/// The pose at the end of a blow along `aim`, with the chest turned by `turn` behind it.
fn landed(guard: Pose, side: usize, aim: Vec3, turn: f32, reach: f32, hook: bool) -> Pose {
    let sign = SIDES[side];
    let aim = Quat::from_rotation_y(turn) * (aim * vec3(sign, 1.0, 1.0)).normalize();
    let arm = match hook {
        true => fist(vec3(0.04, aim.y * 0.3 + 0.05, 0.38)).elbow(vec3(1.0, 0.0, 0.2)),
        false => {
            fist(SHOULDER + (aim - Vec3::X * 0.15) * REACH * reach).elbow(vec3(0.7, -0.7, 0.0))
        }
    };
    let mut pose = guard.leaning(vec3(turn * 0.2, -sign * turn, 0.0));
    pose.arms[side] = arm.palm(vec3(-0.3, -1.0, 0.0));
    pose.head.y += sign * turn * 0.85;
    if !guard.is_seated() {
        pose.hips.z += turn * 0.08;
    }
    pose
}

/// The pose with the fist drawn back, or out to the side for a hook.
fn wound_up(dice: &mut Dice, guard: Pose, side: usize, hook: bool) -> Pose {
    let turn = SIDES[side] * dice.range(0.1, 0.5);
    let mut pose = guard.leaning(Vec3::Y * turn).looking(-Vec3::Y * turn);
    let lowest = if guard.is_seated() { -0.1 } else { -0.28 };
    pose.arms[side] = match hook {
        true => fist(dice.within([0.36, -0.1, 0.18], [0.48, 0.05, 0.3])),
        false => fist(dice.within([0.2, lowest, 0.06], [0.3, 0.05, 0.17])),
    }
    .elbow(vec3(0.6, -0.5, -0.7));
    pose
}

fn on_guard(dice: &mut Dice, rest: Pose, both: bool) -> Pose {
    let lowest = if rest.is_seated() { -0.1 } else { -0.32 };
    let hands = dice.within([0.08, lowest, 0.15], [0.2, 0.13, 0.27]);
    let mut guard = rest.leaning(vec3(dice.range(0.0, 0.12), dice.about(0.25), 0.0));
    for arm in &mut guard.arms[..if both { 2 } else { 1 }] {
        *arm = fist(hands + dice.offset(0.03, 0.05, 0.05));
    }
    if !rest.is_seated() {
        guard.hips.y -= dice.range(0.0, 0.05);
    }
    guard
}

pub fn punch(dice: &mut Dice, mut rest: Pose) -> Motion {
    use Style::*;
    let style = dice.weighted(&[(36, Alternating), (22, Jabs), (12, Mixed), (30, Single)]);
    let standing = !rest.is_seated();
    if standing && dice.chance(0.45) {
        let stagger = dice.range(0.08, 0.22) * dice.sign();
        rest.feet = SIDES.map(|sign| vec3(0.14, 0.0, stagger * sign));
        rest.hips.y -= 0.025;
    }
    let both = matches!(style, Alternating | Mixed) || dice.chance(0.55);
    let guard = on_guard(dice, rest, both);
    let aim = vec3(dice.about(if standing { 0.35 } else { 1.0 }), 0.06, 1.0);
    let aim = aim + Vec3::Y * dice.about(0.45);
    let mut track = Track::new(rest);
    if style == Single {
        return single(dice, track, guard, aim);
    }

    track.to(dice.range(0.3, 0.6), guard).hold(dice.about(0.12));
    let start = track.end();
    let end = start + dice.range(1.5, 4.7);
    let (out, turn) = (dice.scale(0.16, 0.5), dice.scale(0.04, 0.7));
    let (reach, pause) = (dice.range(0.74, 1.04), dice.sometimes(0.55, 0.0, 0.4));
    // Like pistons, one arm comes back while the other goes out.
    let pistons = style == Alternating && dice.chance(0.45);
    let hooks = dice.weighted(&[(7, 0.0), (2, 0.35), (1, 1.0)]);
    // Untrained arms come back lower than they went out, as if pedalling.
    let sag = dice.sometimes(0.35, 0.04, 0.18);
    let mut beats = Vec::new();
    while track.end() < end {
        let side = match style {
            Alternating => beats.len() % 2,
            Mixed => dice.below(2),
            _ => 0,
        };
        let (hook, out) = (dice.chance(hooks), out * dice.range(0.88, 1.12));
        if hook {
            track.to(out * 1.1, wound_up(dice, guard, side, hook));
            track.hold(-out * 0.35);
        }
        let (aim, turn) = (
            aim + dice.offset(0.12, 0.1, 0.0),
            turn * dice.range(0.8, 1.2),
        );
        let blow = landed(guard, side, aim, turn + f32::from(hook) * 0.2, reach, hook);
        track.to(if pistons { out * 1.5 } else { out }, blow);
        beats.push(track.end());
        if !pistons {
            let mut dropped = guard.mix(&blow, 0.3);
            dropped.arms[side].wrist.y -= sag;
            track.to(out * 1.2, dropped).hold(-out * 0.9);
            track.to(out * dice.range(1.05, 1.5), guard);
            track.hold(pause * dice.range(0.3, 1.4) - out * 0.2);
        }
    }
    let span = (start, track.end());
    track.to(0.35, guard);
    let motion = Motion::along(track, dice.range(0.4, 0.8)).counted(span, beats);
    let bob = dice.sometimes(if standing { 0.3 } else { 0.0 }, 0.01, 0.03);
    let (hertz, pose) = (dice.range(1.3, 2.2), motion.pose);
    let bobbing = move |time| {
        let depth = bob * (ease(time, 0.0, span.0) - ease(time, span.1, span.1 + 0.4));
        pose(time).shifted(-Vec3::Y * depth * pulse(time * hertz))
    };
    Motion {
        pose: Box::new(bobbing),
        ..motion
    }
}

fn single(dice: &mut Dice, mut track: Track, guard: Pose, aim: Vec3) -> Motion {
    let hook = dice.chance(0.2);
    let mut ready = wound_up(dice, guard, 0, hook);
    let mut blow = landed(guard, 0, aim, dice.range(0.25, 0.9), 1.0, hook);
    blow.spine.x += dice.range(0.0, 0.15);
    if !guard.is_seated() && dice.chance(0.4) {
        let step = dice.range(0.15, 0.4);
        ready.feet[1] += vec3(0.0, 0.04, step * 0.2);
        blow.feet[1].z += step;
        blow.hips += vec3(0.0, -0.12, 0.5) * step;
    }
    track.to(dice.range(0.4, 0.85), ready);
    track.hold(dice.range(-0.08, 0.25));
    let start = track.end() - 0.2;
    let landing = track.to(dice.range(0.16, 0.36), blow).end();
    track.hold(dice.sometimes(0.6, 0.0, 0.35));
    let end = track.end() + 0.35;
    if dice.chance(0.65) {
        track.to(dice.range(0.25, 0.5), guard);
        track.hold(dice.range(-0.1, 0.3));
    }
    Motion::along(track, dice.range(0.5, 0.9)).counted((start, end), vec![landing])
}
