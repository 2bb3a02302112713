//! Punching: one hard blow, repeated jabs, or shadow-boxing with both hands.

use super::Motion;
use crate::{
    pose::{Arm, Pose, REACH, SHOULDER, SIDES},
    random::Rng,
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
fn wound_up(rng: &mut Rng, guard: Pose, side: usize, hook: bool) -> Pose {
    let turn = SIDES[side] * rng.range(0.1, 0.5);
    let mut pose = guard.leaning(Vec3::Y * turn).looking(-Vec3::Y * turn);
    let lowest = if guard.is_seated() { -0.1 } else { -0.28 };
    pose.arms[side] = match hook {
        true => fist(rng.within([0.36, -0.1, 0.18], [0.48, 0.05, 0.3])),
        false => fist(rng.within([0.2, lowest, 0.06], [0.3, 0.05, 0.17])),
    }
    .elbow(vec3(0.6, -0.5, -0.7));
    pose
}

fn on_guard(rng: &mut Rng, rest: Pose, both: bool) -> Pose {
    let lowest = if rest.is_seated() { -0.1 } else { -0.32 };
    let hands = rng.within([0.08, lowest, 0.15], [0.2, 0.13, 0.27]);
    let mut guard = rest.leaning(vec3(rng.range(0.0, 0.12), rng.about(0.25), 0.0));
    for arm in &mut guard.arms[..if both { 2 } else { 1 }] {
        *arm = fist(hands + rng.offset(0.03, 0.05, 0.05));
    }
    if !rest.is_seated() {
        guard.hips.y -= rng.range(0.0, 0.05);
    }
    guard
}

pub fn punch(rng: &mut Rng, mut rest: Pose) -> Motion {
    use Style::*;
    let style = rng.weighted(&[(28, Alternating), (17, Jabs), (10, Mixed), (45, Single)]);
    let standing = !rest.is_seated();
    if standing && rng.chance(0.45) {
        let stagger = rng.range(0.08, 0.22) * rng.sign();
        rest.feet = SIDES.map(|sign| vec3(0.14, 0.0, stagger * sign));
        rest.hips.y -= 0.025;
    }
    let both = matches!(style, Alternating | Mixed) || rng.chance(0.55);
    let guard = on_guard(rng, rest, both);
    let aim = vec3(rng.about(if standing { 0.35 } else { 1.0 }), 0.06, 1.0);
    let aim = aim + Vec3::Y * rng.about(0.45);
    let mut track = Track::new(rest);
    if style == Single {
        return single(rng, track, guard, aim);
    }

    track.to(rng.range(0.3, 0.6), guard).hold(rng.about(0.12));
    let start = track.end();
    let end = start + rng.range(1.5, 4.7);
    let (out, turn) = (rng.scale(0.16, 0.5), rng.scale(0.04, 0.7));
    let (reach, pause) = (rng.range(0.74, 1.04), rng.sometimes(0.55, 0.0, 0.4));
    // Like pistons, one arm comes back while the other goes out.
    let pistons = style == Alternating && rng.chance(0.45);
    let hooks = rng.weighted(&[(7, 0.0), (2, 0.35), (1, 1.0)]);
    // Untrained arms come back lower than they went out, as if pedalling.
    let sag = rng.sometimes(0.35, 0.04, 0.18);
    let (mut beats, mut marks) = (Vec::new(), Vec::new());
    while track.end() < end {
        let side = match style {
            Alternating => beats.len() % 2,
            Mixed => rng.below(2),
            _ => 0,
        };
        let (hook, out) = (rng.chance(hooks), out * rng.range(0.88, 1.12));
        if hook {
            track.to(out * 1.1, wound_up(rng, guard, side, hook));
            track.hold(-out * 0.35);
        }
        let (aim, turn) = (aim + rng.offset(0.12, 0.1, 0.0), turn * rng.range(0.8, 1.2));
        let blow = landed(guard, side, aim, turn + f32::from(hook) * 0.2, reach, hook);
        let number = beats.len() as f32;
        marks.push((
            track.end() + if pistons { 0.6 * out } else { 0.0 },
            number + 0.5,
        ));
        track.to(if pistons { out * 1.5 } else { out }, blow);
        beats.push(track.end());
        marks.push((track.end() - 0.15 * out, number + 1.0));
        if !pistons {
            marks.push((track.end() + out, number + 1.5));
            let mut dropped = guard.mix(&blow, 0.3);
            dropped.arms[side].wrist.y -= sag;
            track.to(out * 1.2, dropped).hold(-out * 0.9);
            track.to(out * rng.range(1.05, 1.5), guard);
            track.hold(pause * rng.range(0.3, 1.4) - out * 0.2);
        }
    }
    let span = (start, track.end());
    track.to(0.35, guard);
    let motion = Motion::along(track, rng.range(0.4, 0.8))
        .counted(span, beats)
        .phased(marks);
    let bob = rng.sometimes(if standing { 0.3 } else { 0.0 }, 0.01, 0.03);
    let (hertz, pose) = (rng.range(1.3, 2.2), motion.pose);
    let bobbing = move |time| {
        let depth = bob * (ease(time, 0.0, span.0) - ease(time, span.1, span.1 + 0.4));
        pose(time).shifted(-Vec3::Y * depth * pulse(time * hertz))
    };
    Motion {
        pose: Box::new(bobbing),
        ..motion
    }
}

fn single(rng: &mut Rng, mut track: Track, guard: Pose, aim: Vec3) -> Motion {
    let hook = rng.chance(0.2);
    let mut ready = wound_up(rng, guard, 0, hook);
    let mut blow = landed(guard, 0, aim, rng.range(0.25, 0.9), 1.0, hook);
    // The whole body may follow the blow, while the fist still goes out level.
    let lunge = rng.range(0.0, 0.15) + rng.sometimes(0.4, 0.1, 0.5) * f32::from(!guard.is_seated());
    blow.spine += vec3(lunge, 0.0, rng.about(0.6) * lunge);
    blow.arms[0].wrist = SHOULDER + Quat::from_rotation_x(-lunge) * (blow.arms[0].wrist - SHOULDER);
    if rng.chance(0.4) {
        // An untrained blow comes over the top, with the elbow high and the trunk tipped away.
        let tipped = rng.range(0.05, 0.4);
        ready.arms[0] = fist(rng.within([0.18, -0.08, 0.05], [0.34, 0.14, 0.22]));
        ready.arms[0].elbow = vec3(1.0, rng.about(0.4), -0.5);
        blow.arms[0].elbow = vec3(1.0, 0.2, 0.0);
        blow.spine.z += tipped;
        blow.shrug += 0.1 * tipped;
    }
    if rng.chance(0.3) {
        // The other arm goes out first, and pulls back as the blow goes out.
        ready.arms[1] = fist(rng.within([0.05, -0.25, 0.3], [0.2, 0.05, 0.45]));
        blow.arms[1] = fist(rng.within([0.18, -0.35, 0.0], [0.28, -0.15, 0.12]));
    }
    if !guard.is_seated() && rng.chance(0.4) {
        let step = rng.range(0.15, 0.4);
        ready.feet[1] += vec3(0.0, 0.04, step * 0.2);
        blow.feet[1].z += step;
        blow.hips += vec3(0.0, -0.12, 0.5) * step;
    }
    track.to(rng.range(0.35, 0.85), ready);
    track.hold(rng.range(-0.08, 0.25));
    let start = track.end() - 0.2;
    let landing = track.to(rng.range(0.16, 0.52), blow).end();
    track.hold(rng.sometimes(0.65, 0.0, 0.7));
    let end = track.end().min(landing + 0.3) + 0.45;
    if rng.chance(0.55) {
        track.to(rng.range(0.25, 0.5), guard);
        track.hold(rng.range(-0.1, 0.3));
    }
    Motion::along(track, rng.range(0.5, 0.9))
        .counted((start, end), vec![landing])
        .phased(vec![(start + 0.2, 0.5), (landing - 0.04, 1.0), (end, 1.4)])
}
