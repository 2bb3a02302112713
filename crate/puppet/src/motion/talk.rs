//! Conversation: the head, gestures, and hand movement like that of sign languages.

use super::Motion;
use crate::{
    dice::Dice,
    pose::{Arm, Pose, ray},
    timing::{Drift, Rhythm, Track, pulse, swing},
};
use glam::{Vec3, vec3};

/// Adds the head and mouth movement of speech to `body`.
pub fn speaking(dice: &mut Dice, rest: Pose, body: Motion) -> Motion {
    let (slow, quick) = (Drift::new(dice, 0.45), Drift::new(dice, 1.7));
    let liveliness = dice.scale(0.3, 1.8);
    let syllables = dice.range(3.0, 5.0);
    let speech = Motion::during(rest, (0.25, body.length - 0.3), move |time| {
        let (slow, quick) = (slow.at(time), quick.at(time));
        let head = slow * vec3(0.08, 0.17, 0.08) + quick * vec3(0.05, 0.025, 0.015);
        let mut pose = (body.pose)(time).looking(head * liveliness);
        pose.mouth = pulse(time * syllables + quick.y * 0.3) * (0.5 + 0.4 * quick.z);
        pose.leaning(vec3(slow.z, slow.x, slow.y) * 0.03 * liveliness)
    });
    Motion {
        prop: body.prop,
        ..speech
    }
}

pub fn talk(dice: &mut Dice, rest: Pose) -> Motion {
    speaking(dice, rest, Motion::new(5.0, move |_| rest))
}

fn wag_head(dice: &mut Dice, rest: Pose, by: Vec3) -> Motion {
    let (hertz, seconds) = (dice.range(1.0, 3.0), dice.range(1.0, 3.5));
    let rhythm = Rhythm::new(dice, 0.25, hertz, seconds);
    Motion::repeating(rest, rhythm, move |phase, strength, _| {
        let turn = by * strength * swing(phase) / hertz.sqrt();
        rest.looking(turn).leaning(turn * 0.08)
    })
}

pub fn nod(dice: &mut Dice, rest: Pose) -> Motion {
    let by = Vec3::X * dice.range(0.08, 0.35);
    wag_head(dice, rest, by)
}

pub fn shake_head(dice: &mut Dice, rest: Pose) -> Motion {
    let by = dice.pick(&[Vec3::Y, Vec3::Y, Vec3::Z * 0.5]) * dice.range(0.15, 0.6);
    wag_head(dice, rest, by)
}

pub fn look_around(dice: &mut Dice, rest: Pose) -> Motion {
    let mut track = Track::new(rest);
    while track.end() < 3.5 {
        let look = dice.offset(0.6, 1.4, 0.25);
        let pose = rest.looking(look).leaning(look * dice.range(0.0, 0.35));
        track
            .to(dice.range(0.3, 0.9), pose)
            .hold(dice.range(0.0, 0.8));
    }
    Motion::along(track, 0.6)
}

pub fn laugh(dice: &mut Dice, rest: Pose) -> Motion {
    let rock = vec3(dice.about(0.4), 0.0, dice.about(0.15));
    let (hertz, size) = (dice.range(3.0, 5.0), dice.range(0.004, 0.014));
    let drift = Drift::new(dice, 0.6);
    Motion::during(rest, (0.4, dice.range(1.5, 3.5)), move |time| Pose {
        mouth: 0.8,
        shrug: size * pulse(time * hertz),
        ..rest
            .leaning(rock + drift.at(time) * 0.07)
            .looking(rock + Vec3::X * size * 3.0 * swing(time * hertz))
    })
}

/// A hand of any shape, somewhere in a box.
fn any_hand(dice: &mut Dice, low: [f32; 3], high: [f32; 3]) -> Arm {
    let arm = Arm::at(dice.within(low, high))
        .flex(dice.offset(0.6, 0.7, 0.5) + Vec3::Y * 0.25)
        .palm(dice.direction() + vec3(-0.7, 0.2, 0.0));
    match dice.chance(0.2) {
        true => arm.pointing(),
        false => arm.open(dice.pick(&[0.9, 1.0, 0.7, 0.4, 0.05])),
    }
}

/// Moves one hand or both from shape to shape inside a box.
fn hand_shapes(dice: &mut Dice, rest: Pose, low: [f32; 3], high: [f32; 3], pace: f32) -> Motion {
    let (both, symmetric) = (dice.chance(0.6), dice.chance(0.5));
    let boldness = dice.range(0.35, 1.0);
    let mut track = Track::new(rest);
    let mut pose = rest;
    let end = dice.range(1.5, 4.5);
    while track.end() < end {
        let first = track.end() == 0.0;
        let share = if first { 1.0 } else { boldness };
        pose.arms[0] = pose.arms[0].mix(&any_hand(dice, low, high), share);
        if both && symmetric {
            pose.arms[1] = pose.arms[0].moved(dice.offset(0.03, 0.05, 0.03));
        } else if both && (first || dice.chance(0.5)) {
            pose.arms[1] = pose.arms[1].mix(&any_hand(dice, low, high), share);
        }
        track.to(pace * dice.range(0.7, 1.4) + f32::from(first) * 0.2, pose);
        track.hold(dice.range(-0.25, 0.2) * pace + dice.sometimes(0.3, 0.1, 0.6));
    }
    Motion::along(track, dice.range(0.5, 0.8))
}

pub fn gesture(dice: &mut Dice, rest: Pose) -> Motion {
    let (height, pace) = (dice.range(-0.18, 0.1), dice.range(0.35, 0.7));
    let (low, high) = ([0.06, height - 0.2, 0.17], [0.4, height, 0.38]);
    let hands = hand_shapes(dice, rest, low, high, pace);
    speaking(dice, rest, hands)
}

/// Hands held out, beating time to speech or rolling as it runs on.
pub fn explain(dice: &mut Dice, rest: Pose) -> Motion {
    let hand = any_hand(dice, [0.1, -0.27, 0.22], [0.3, -0.02, 0.36]);
    let (both, hertz) = (dice.chance(0.5), dice.range(1.0, 2.6));
    let (size, roll) = (dice.range(0.02, 0.08), dice.sometimes(0.3, 0.5, 1.0));
    let (drift, stress) = (Drift::new(dice, 0.4), Drift::new(dice, 0.7));
    let hands = Motion::during(rest, (0.5, dice.range(2.0, 4.5)), move |time| {
        let stress = stress.at(time);
        let phase = time * hertz + stress.y * 0.3;
        let beat = vec3(
            0.0,
            swing(phase),
            roll * swing(phase + 0.25) - 0.3 * swing(phase),
        );
        let beat = beat * size * (0.6 + stress.x).max(0.0);
        let hand = hand.moved(beat + drift.at(time) * 0.06);
        rest.arm_or_both(hand.flex(hand.flex + beat * 5.0), both)
    });
    speaking(dice, rest, hands)
}

pub fn sign(dice: &mut Dice, rest: Pose) -> Motion {
    let pace = dice.range(0.25, 0.55);
    let hands = hand_shapes(dice, rest, [0.0, -0.27, 0.16], [0.28, 0.14, 0.36], pace);
    speaking(dice, rest, hands)
}

/// A small tap, circle or rub before the chest or the face.
pub fn sign_repeat(dice: &mut Dice, rest: Pose) -> Motion {
    let hand = any_hand(dice, [0.0, -0.22, 0.15], [0.13, 0.12, 0.28]);
    let (tap, rub) = (vec3(0.0, -0.4, 1.0), vec3(0.2, 1.0, 0.0));
    let (along, across) = dice.pick(&[
        (tap, Vec3::ZERO),
        (rub, Vec3::ZERO),
        (Vec3::Y, Vec3::X),
        (Vec3::Y, Vec3::Z),
    ]);
    let size = dice.range(0.015, 0.055);
    let base = Arm::at(hand.wrist.with_x(0.05) + vec3(0.0, -0.08, 0.03)).palm(Vec3::Y);
    let (other, delay) = (dice.below(4), dice.pick(&[0.0, 0.5]));
    let (raise, hertz) = (dice.range(0.35, 0.7), dice.range(1.3, 3.4));
    let seconds = dice.range(0.6, 2.6);
    let rhythm = Rhythm::new(dice, raise, hertz, seconds);
    Motion::repeating(rest, rhythm, move |phase, strength, _| {
        let at = |phase: f32| {
            let by = (along * swing(phase) + across * swing(phase + 0.25)) * size * strength;
            hand.moved(by).flex(hand.flex + by * 4.0)
        };
        let second = match other {
            0 => base,
            // Two hands circling towards each other would be a clap.
            1 if across != Vec3::X => at(phase + delay).moved(Vec3::X * 0.04),
            _ => rest.arms[1],
        };
        rest.arms([at(phase), second])
    })
}

/// Moves unhurriedly to a pose, stays there and comes back.
pub fn hold(dice: &mut Dice, rest: Pose, pose: Pose) -> Motion {
    let mut track = Track::new(rest);
    let settled = rest.mix(&pose, dice.range(0.93, 1.0));
    track.to(dice.scale(0.4, 1.2), pose);
    track.to(dice.scale(0.4, 2.6), settled);
    Motion::along(track, dice.scale(0.45, 1.2))
}

pub fn point(dice: &mut Dice, rest: Pose) -> Motion {
    let towards = dice.within([-0.5, -0.3, 0.2], [1.2, 0.7, 1.0]);
    let pose = rest.arm(Arm::towards(towards).pointing().palm(-Vec3::Y));
    hold(dice, rest, pose.looking(Vec3::Y * towards.x * 0.6))
}

pub fn raise_hand(dice: &mut Dice, rest: Pose) -> Motion {
    let upper = ray(dice.range(15.0, 165.0), dice.range(15.0, 50.0));
    let arm = Arm::along(upper, ray(dice.range(168.0, 188.0), dice.range(0.0, 20.0)));
    let arm = arm.palm(Vec3::Z).open(dice.pick(&[1.0, 0.9, 0.7, 0.1]));
    let pose = rest.arm_or_both(arm, dice.chance(0.12));
    hold(dice, rest, pose)
}

pub fn shrug(dice: &mut Dice, rest: Pose) -> Motion {
    let mut pose = rest.looking(dice.offset(0.1, 0.1, 0.3));
    pose.shrug = dice.range(0.03, 0.07);
    if dice.chance(0.65) {
        let wrist = dice.within([0.28, -0.28, 0.15], [0.42, -0.08, 0.28]);
        pose.arms = [Arm::at(wrist).palm(Vec3::Y).open(1.0); 2];
    }
    let mut track = Track::new(rest);
    track
        .to(dice.range(0.3, 0.6), pose)
        .hold(dice.range(0.1, 0.9));
    Motion::along(track, dice.range(0.4, 0.8))
}
