//! Reaching for things and using them.

use super::{
    Motion, Prop,
    fidget::rub,
    talk::{hold, speaking},
};
use crate::{
    pose::{Arm, MOUTH, Pose},
    random::Rng,
    timing::{Drift, Track},
};
use glam::{Vec3, Vec3Swizzles, vec3};

fn at_table(rng: &mut Rng, rest: Pose) -> Pose {
    let wrist = rng.within([0.05, -0.33, 0.28], [0.45, -0.18, 0.45]);
    let towards = vec3(0.15, wrist.x - 0.1, -wrist.x * 0.3) * rng.range(0.2, 1.2);
    let pose = rest.arm(Arm::at(wrist).open(0.4));
    pose.leaning(towards * 0.6).looking(towards * 1.3)
}

fn at_mouth(rng: &mut Rng) -> Arm {
    Arm::at(MOUTH + vec3(0.09, -0.08, 0.08) + rng.offset(0.02, 0.02, 0.02))
        .elbow(vec3(rng.range(0.3, 1.0), -0.7, 0.2))
        .flex(vec3(-0.7, 0.0, 0.0))
        .open(0.25)
}

pub fn drink(rng: &mut Rng, rest: Pose) -> Motion {
    let (table, cup) = (at_table(rng, rest), at_mouth(rng));
    let tipped = rest.arm(cup.moved(Vec3::Y * rng.range(0.02, 0.08)));
    let mut track = Track::new(rest);
    track
        .to(rng.range(0.5, 1.0), table)
        .hold(rng.range(0.0, 0.2));
    track.to(rng.range(0.7, 1.2), rest.arm(cup)).hold(-0.15);
    track.to(0.6, tipped.looking(-Vec3::X * rng.range(0.05, 0.45)));
    track
        .hold(rng.range(0.1, 1.2))
        .to(rng.range(0.8, 1.2), table);
    Motion::along(track, 0.6).holding(Prop::Cup)
}

pub fn eat(rng: &mut Rng, rest: Pose) -> Motion {
    let mut track = Track::new(rest);
    while track.end() < 3.5 {
        let mut bite = rest.arm(at_mouth(rng));
        bite.mouth = 1.0;
        bite.spine.x += rng.range(0.0, 0.15);
        track.to(rng.range(0.6, 0.9), at_table(rng, rest));
        track
            .hold(rng.range(0.1, 0.7))
            .to(rng.range(0.6, 1.0), bite);
        track.hold(rng.range(0.1, 0.5));
    }
    Motion::along(track, 0.7).holding(Prop::Stick)
}

pub fn brush_teeth(rng: &mut Rng, rest: Pose) -> Motion {
    let arm = at_mouth(rng).moved(vec3(rng.range(0.0, 0.08), 0.03, 0.0));
    let arm = arm.elbow(vec3(1.0, -rng.range(0.1, 1.2), 0.2)).open(0.1);
    let stroke = rng.pick(&[Vec3::X, Vec3::X, Vec3::Y, vec3(0.6, 0.0, 0.8)]);
    let (stroke, hertz) = (stroke * rng.range(0.008, 0.045), rng.range(1.4, 5.0));
    let mut pose = rest.arm(arm).looking(rng.offset(0.3, 0.5, 0.2));
    pose.mouth = 0.6;
    if rng.chance(0.25) {
        pose.arms[1] = Arm::at(rng.within([0.0, -0.25, 0.15], [0.2, 0.05, 0.3])).open(0.2);
    }
    rub(rng, rest, pose, [stroke, Vec3::ZERO], hertz).holding(Prop::Stick)
}

pub fn type_keys(rng: &mut Rng, rest: Pose) -> Motion {
    let wrist = rng.within([0.08, -0.32, 0.25], [0.14, -0.18, 0.38]);
    let hands = [(); 2].map(|()| Drift::new(rng, 2.8));
    let (glance, size) = (Drift::new(rng, 0.4), rng.range(0.006, 0.022));
    let body = rest.looking(Vec3::X * rng.range(0.0, 0.35));
    Motion::during(rest, (0.5, 4.5), move |time| {
        let arms = hands.map(|hand| {
            let tap = hand.at(time);
            let arm = Arm::at(wrist + tap * size).palm(-Vec3::Y);
            arm.open(0.6 + 0.2 * tap.y)
        });
        body.arms(arms).looking(glance.at(time) * 0.1)
    })
}

/// Both hands are busy with something small, with no steady beat.
pub fn fiddle(rng: &mut Rng, rest: Pose) -> Motion {
    let wrist = rng.within([0.04, -0.28, 0.18], [0.16, 0.06, 0.36]);
    let (hertz, size) = (rng.scale(0.6, 2.2), rng.scale(0.015, 0.08));
    let hands = [(); 2].map(|()| (Drift::new(rng, hertz), rng.offset(0.06, 0.1, 0.05)));
    let body = rest.looking(Vec3::X * rng.range(0.0, 0.5));
    let (sway, swaying) = (Drift::new(rng, 0.4), rng.range(0.0, 0.2));
    let prop = rng.pick(&[None, Some(Prop::Stick), Some(Prop::Cup)]);
    Motion::during(rest, (0.5, rng.range(2.0, 4.5)), move |time| {
        let arms = hands.map(|(drift, place)| {
            let by = drift.at(time);
            let arm = Arm::at(wrist + place + by * size).flex(by.zxy() * 0.5);
            arm.open(0.4 + 0.3 * by.y)
        });
        body.arms(arms).leaning(sway.at(time) * swaying)
    })
    .holding(prop)
}

pub fn phone(rng: &mut Rng, rest: Pose) -> Motion {
    let motion = if rng.chance(0.6) {
        let arm = Arm::touching(vec3(0.1, 0.2, 0.03), vec3(0.0, 1.0, -0.45)).open(0.4);
        let pose = rest.arm(arm).looking(-Vec3::Z * rng.range(0.0, 0.2));
        let call = hold(rng, rest, pose);
        speaking(rng, rest, call)
    } else {
        let wrist = rng.within([0.04, -0.25, 0.22], [0.12, 0.02, 0.33]);
        let pose = rest.arm_or_both(Arm::at(wrist).open(0.4), rng.chance(0.5));
        hold(rng, rest, pose.looking(Vec3::X * 0.35))
    };
    motion.holding(Prop::Phone)
}

pub fn check_watch(rng: &mut Rng, rest: Pose) -> Motion {
    let wrist = rng.within([-0.02, -0.24, 0.22], [0.14, 0.05, 0.46]);
    let arm = Arm::at(wrist).elbow(vec3(1.0, -rng.range(0.1, 0.8), 0.1));
    let mut pose = rest.arm(arm.open(0.15).palm(-Vec3::Y));
    if rng.chance(0.25) {
        pose.arms[1] = Arm::at(wrist + vec3(0.02, -0.03, -0.06));
    }
    pose.head.x += rng.range(0.2, 0.55);
    hold(rng, rest, pose)
}

pub fn show_object(rng: &mut Rng, rest: Pose) -> Motion {
    let wrist = rng.within([0.03, -0.1, 0.22], [0.28, 0.12, 0.4]);
    let arm = Arm::at(wrist).flex(Vec3::Y * 0.6).open(0.3);
    let prop = rng.pick(&[Prop::Phone, Prop::Cup, Prop::Stick]);
    hold(rng, rest, rest.arm(arm)).holding(prop)
}

pub fn reach(rng: &mut Rng, rest: Pose) -> Motion {
    let mut track = Track::new(rest);
    while track.end() < 3.0 {
        let towards = rng.within([-0.6, -0.9, 0.15], [1.0, 0.7, 1.0]);
        let arm = Arm::towards(towards).open(rng.range(0.3, 0.9));
        let turn = vec3(towards.z * 0.2, towards.x * 0.3, -towards.x * 0.2) * rng.range(0.0, 1.2);
        let mut pose = rest.leaning(turn).looking(turn);
        let side = rng.weighted(&[(3, 0), (1, 1)]);
        pose.arms[side] = rest.arms[side].mix(&arm, rng.range(0.55, 1.0));
        track
            .to(rng.range(0.7, 1.4), pose)
            .hold(rng.range(0.15, 0.9));
    }
    Motion::along(track, rng.range(0.7, 1.2))
}
