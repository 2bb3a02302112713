//! Changes of posture, in a chair or on the feet.

use super::{Motion, jump::swung, talk::hold};
use crate::{
    pose::{Arm, Pose, ray},
    random::Rng,
    timing::{Drift, Track, ease, swing},
};
use glam::{Vec3, vec3};
use std::f32::consts::TAU;

pub fn still(_: &mut Rng, rest: Pose) -> Motion {
    Motion::new(3.0, move |_| rest)
}

pub fn lean(rng: &mut Rng, rest: Pose) -> Motion {
    let size = if rest.is_seated() { 1.0 } else { 0.55 };
    let mut track = Track::new(rest);
    while track.end() < 3.0 {
        let lean = rng.offset(0.5, 0.4, 0.4) * size;
        let pose = rest.leaning(lean).looking(-lean * rng.range(0.2, 0.9));
        track
            .to(rng.range(0.5, 1.5), pose)
            .hold(rng.range(-0.15, 1.0));
    }
    Motion::along(track, 1.0)
}

pub fn swivel(rng: &mut Rng, rest: Pose) -> Motion {
    let (hertz, size) = (rng.range(0.25, 0.8), rng.range(0.12, 0.6));
    let (gaze, rock) = (rng.range(0.0, 0.9), rng.offset(0.12, 0.0, 0.12));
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

pub fn fold_arms(rng: &mut Rng, rest: Pose) -> Motion {
    let raised = rng.offset(0.02, 0.06, 0.02);
    hold(
        rng,
        rest,
        rest.arms(Arm::folded().map(|arm| arm.moved(raised))),
    )
}

pub fn hands_to_hips(rng: &mut Rng, rest: Pose) -> Motion {
    let arm = rng.pick(&[Arm::on_hip(), Arm::in_pocket()]);
    let pose = rest.arm_or_both(arm, rng.chance(0.75));
    hold(rng, rest, pose)
}

pub fn stretch(rng: &mut Rng, rest: Pose) -> Motion {
    let upper = rng.range(80.0, 165.0);
    let long = Arm::along(ray(upper, 0.0), ray(upper + rng.range(8.0, 50.0), 0.0));
    let ahead = Arm::towards(vec3(-0.25, 0.2, 1.0));
    let arm = rng.pick(&[long, long, ahead, Arm::behind_head()]);
    let back = vec3(-rng.range(0.0, 0.22), rng.about(0.2), rng.about(0.25));
    let pose = rest.arm_or_both(arm.open(0.3), rng.chance(0.8));
    let mut track = Track::new(rest);
    track.to(rng.range(0.9, 1.6), pose).hold(-0.2);
    track.to(rng.range(1.0, 2.0), pose.leaning(back).looking(back));
    Motion::along(track, rng.range(0.9, 1.5))
}

/// From foot to foot, or a shuffle in the chair.
pub fn shift_weight(rng: &mut Rng, rest: Pose) -> Motion {
    let hertz = rng.range(0.25, if rest.is_seated() { 1.1 } else { 0.6 });
    let (drift, size) = (Drift::new(rng, hertz), rng.range(0.03, 0.1));
    let rise = if rest.is_seated() { 0.3 } else { -0.12 };
    Motion::during(rest, (0.5, rng.range(1.5, 4.5)), move |time| {
        let by = drift.at(time) * size;
        rest.shifted(vec3(by.x, rise * by.x.abs(), by.z * 0.5))
            .leaning(vec3(by.y * 0.6, by.z * 1.5, by.x * 0.8))
    })
}

pub fn turn(rng: &mut Rng, rest: Pose) -> Motion {
    let angle = rng.pick(&[TAU, TAU, TAU / 2.0, TAU / 4.0]);
    let length = 0.8 + angle * rng.range(0.28, 0.5);
    let (steps, roam) = ((length * 0.9).round(), rng.range(0.0, 0.15));
    Motion::new(length, move |time| {
        let done = (time / length).clamp(0.0, 1.0);
        let busy = ease(done, 0.0, 0.2) - ease(done, 0.8, 1.0);
        let step = swing(done * steps) * busy;
        let mut pose = rest.looking(Vec3::Y * 0.4 * busy);
        pose.heading = angle * done * done * (3.0 - 2.0 * done);
        pose.place = vec3(
            1.0 - libm::cosf(pose.heading),
            0.0,
            libm::sinf(pose.heading),
        ) * roam;
        pose.hips.x -= 0.03 * step;
        for (foot, sign) in pose.feet.iter_mut().zip([1.0, -1.0]) {
            foot.y += 0.05 * (step * sign).max(0.0);
            foot.z -= 0.08 * sign * busy * swing(done * steps + 0.25);
        }
        pose
    })
}

pub fn step(rng: &mut Rng, rest: Pose) -> Motion {
    let by = rng.within([0.0, 0.0, -0.3], [0.35, 0.0, 0.3]);
    let seconds = rng.range(0.25, 0.42);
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
            track.hold(rng.range(1.0, 2.5));
        }
    }
    Motion::along(track, 0.5)
}

pub fn kick(rng: &mut Rng, rest: Pose) -> Motion {
    let height = rng.range(0.15, 0.8);
    let mut ready = rest.shifted(vec3(-0.06, -0.02, 0.0));
    ready.feet[0] += vec3(0.0, 0.1 + height * 0.3, rng.range(-0.3, 0.1));
    ready.toes[0] = 0.7;
    let balance = Arm::along(ray(rng.range(12.0, 45.0), -15.0), ray(25.0, 25.0));
    let mut out = ready.leaning(-Vec3::X * height * 0.35);
    out.arms = [balance, swung(rng.range(5.0, 35.0), rng.range(20.0, 80.0))];
    out.feet[0] = vec3(rng.range(0.05, 0.35), height, 0.5 + height * 0.4);
    out.toes[0] = -0.5;
    let mut track = Track::new(rest);
    track.to(rng.range(0.35, 0.6), ready).hold(-0.1);
    track.to(rng.range(0.25, 0.45), out);
    track.to(0.45, rest.mix(&ready, 0.6)).hold(-0.2);
    Motion::along(track, 0.5)
}
