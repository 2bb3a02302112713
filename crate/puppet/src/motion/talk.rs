//! Conversation: the head, gestures, and hand movement like that of sign languages.

use super::Motion;
use crate::{
    pose::{Arm, Pose, ray},
    random::Rng,
    timing::{Drift, Rhythm, Track, pulse, swing},
};
use glam::{Vec3, vec3};

/// Adds the head and mouth movement of speech to `body`.
pub fn speaking(rng: &mut Rng, rest: Pose, body: Motion) -> Motion {
    let (slow, quick) = (Drift::new(rng, 0.45), Drift::new(rng, 1.7));
    let liveliness = rng.scale(0.3, 1.8);
    let syllables = rng.range(3.0, 5.0);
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

pub fn talk(rng: &mut Rng, rest: Pose) -> Motion {
    speaking(rng, rest, Motion::new(5.0, move |_| rest))
}

fn wag_head(rng: &mut Rng, rest: Pose, by: Vec3) -> Motion {
    let (hertz, seconds) = (rng.scale(0.5, 3.0), rng.range(1.0, 3.5));
    let rhythm = Rhythm::new(rng, 0.25, hertz, seconds);
    let carried = rng.scale(0.04, 0.4);
    Motion::repeating(rest, rhythm, move |phase, strength, _| {
        let turn = by * strength * swing(phase) / hertz.sqrt();
        rest.looking(turn).leaning(turn * carried)
    })
}

pub fn nod(rng: &mut Rng, rest: Pose) -> Motion {
    let by = Vec3::X * rng.range(0.08, 0.5);
    wag_head(rng, rest, by)
}

pub fn shake_head(rng: &mut Rng, rest: Pose) -> Motion {
    let by = rng.pick(&[Vec3::Y, Vec3::Y, Vec3::Z * 0.5]) * rng.range(0.15, 0.6);
    wag_head(rng, rest, by)
}

pub fn look_around(rng: &mut Rng, rest: Pose) -> Motion {
    let mut track = Track::new(rest);
    while track.end() < 3.5 {
        let look = rng.offset(0.6, 1.4, 0.25);
        let pose = rest.looking(look).leaning(look * rng.range(0.0, 0.35));
        track
            .to(rng.range(0.3, 0.9), pose)
            .hold(rng.range(0.0, 0.8));
    }
    Motion::along(track, 0.6)
}

pub fn laugh(rng: &mut Rng, rest: Pose) -> Motion {
    let rock = vec3(rng.about(0.4), 0.0, rng.about(0.15));
    let (hertz, size) = (rng.range(3.0, 5.0), rng.range(0.004, 0.014));
    let drift = Drift::new(rng, 0.6);
    Motion::during(rest, (0.4, rng.range(1.5, 3.5)), move |time| Pose {
        mouth: 0.8,
        shrug: size * pulse(time * hertz),
        ..rest
            .leaning(rock + drift.at(time) * 0.07)
            .looking(rock + Vec3::X * size * 3.0 * swing(time * hertz))
    })
}

/// A hand of any shape, somewhere in a box.
pub fn any_hand(rng: &mut Rng, low: [f32; 3], high: [f32; 3]) -> Arm {
    let arm = Arm::at(rng.within(low, high))
        .flex(rng.offset(0.6, 0.7, 0.5) + Vec3::Y * 0.25)
        .palm(rng.direction() + vec3(-0.7, 0.2, 0.0));
    match rng.chance(0.2) {
        true => arm.pointing(),
        false => arm.open(rng.pick(&[0.9, 1.0, 0.7, 0.4, 0.05])),
    }
}

/// Moves one hand or both from shape to shape inside a box.
fn hand_shapes(rng: &mut Rng, rest: Pose, low: [f32; 3], high: [f32; 3], pace: f32) -> Motion {
    let (both, symmetric) = (rng.chance(0.6), rng.chance(0.5));
    let boldness = rng.range(0.35, 1.0);
    let mut track = Track::new(rest);
    let mut pose = rest;
    let end = rng.range(1.5, 4.5);
    while track.end() < end {
        let first = track.end() == 0.0;
        let share = if first { 1.0 } else { boldness };
        pose.arms[0] = pose.arms[0].mix(&any_hand(rng, low, high), share);
        if both && symmetric {
            pose.arms[1] = pose.arms[0].moved(rng.offset(0.03, 0.05, 0.03));
        } else if both && (first || rng.chance(0.5)) {
            pose.arms[1] = pose.arms[1].mix(&any_hand(rng, low, high), share);
        }
        track.to(pace * rng.range(0.7, 1.4) + f32::from(first) * 0.2, pose);
        track.hold(rng.range(-0.25, 0.2) * pace + rng.sometimes(0.3, 0.1, 0.6));
    }
    Motion::along(track, rng.range(0.5, 0.8))
}

pub fn gesture(rng: &mut Rng, rest: Pose) -> Motion {
    let (height, pace) = (rng.range(-0.18, 0.1), rng.range(0.35, 0.7));
    let (low, high) = ([0.06, height - 0.2, 0.17], [0.4, height, 0.38]);
    let hands = hand_shapes(rng, rest, low, high, pace);
    speaking(rng, rest, hands)
}

/// Hands held out, beating time to speech or rolling as it runs on.
pub fn explain(rng: &mut Rng, rest: Pose) -> Motion {
    let hand = any_hand(rng, [0.1, -0.27, 0.22], [0.3, -0.02, 0.36]);
    let (both, hertz) = (rng.chance(0.5), rng.range(1.0, 2.6));
    let (size, roll) = (rng.range(0.02, 0.08), rng.sometimes(0.3, 0.5, 1.0));
    let (drift, stress) = (Drift::new(rng, 0.4), Drift::new(rng, 0.7));
    let hands = Motion::during(rest, (0.5, rng.range(2.0, 4.5)), move |time| {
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
    speaking(rng, rest, hands)
}

pub fn sign(rng: &mut Rng, rest: Pose) -> Motion {
    let pace = rng.range(0.25, 0.55);
    let hands = hand_shapes(rng, rest, [0.0, -0.27, 0.16], [0.28, 0.14, 0.36], pace);
    speaking(rng, rest, hands)
}

/// A small tap, circle or rub before the chest or the face.
pub fn sign_repeat(rng: &mut Rng, rest: Pose) -> Motion {
    let hand = any_hand(rng, [0.0, -0.22, 0.15], [0.13, 0.12, 0.28]);
    let (tap, rub) = (vec3(0.0, -0.4, 1.0), vec3(0.2, 1.0, 0.0));
    let (along, across) = rng.pick(&[
        (tap, Vec3::ZERO),
        (rub, Vec3::ZERO),
        (Vec3::Y, Vec3::X),
        (Vec3::Y, Vec3::Z),
    ]);
    let size = rng.range(0.015, 0.055);
    let base = Arm::at(hand.wrist.with_x(0.05) + vec3(0.0, -0.08, 0.03)).palm(Vec3::Y);
    let (other, delay) = (rng.below(4), rng.pick(&[0.0, 0.5]));
    let (raise, hertz) = (rng.range(0.35, 0.7), rng.range(1.3, 3.4));
    let seconds = rng.range(0.6, 2.6);
    let rhythm = Rhythm::new(rng, raise, hertz, seconds);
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
pub fn hold(rng: &mut Rng, rest: Pose, pose: Pose) -> Motion {
    let mut track = Track::new(rest);
    let settled = rest.mix(&pose, rng.range(0.93, 1.0));
    // The hands seldom arrive by the straight way, or together.
    let (seconds, mut halfway) = (rng.scale(0.35, 1.2), rest.mix(&pose, 0.6));
    for (arm, idle) in halfway.arms.iter_mut().zip(rest.arms) {
        let detour = rng.within([-0.1, -0.15, 0.0], [0.35, 0.15, 0.35]);
        arm.wrist += detour * arm.wrist.distance(idle.wrist) * f32::from(rng.chance(0.6));
    }
    track.to(0.65 * seconds, halfway).hold(-0.35 * seconds);
    track.to(0.7 * seconds, pose);
    track.to(rng.scale(0.4, 2.6), settled);
    Motion::along(track, rng.scale(0.45, 1.2))
}

pub fn point(rng: &mut Rng, rest: Pose) -> Motion {
    let towards = rng.within([-0.5, -0.3, 0.2], [1.2, 0.7, 1.0]);
    let pose = rest.arm(Arm::towards(towards).pointing().palm(-Vec3::Y));
    hold(rng, rest, pose.looking(Vec3::Y * towards.x * 0.6))
}

pub fn raise_hand(rng: &mut Rng, rest: Pose) -> Motion {
    let upper = ray(rng.range(15.0, 165.0), rng.range(15.0, 50.0));
    let arm = Arm::along(upper, ray(rng.range(168.0, 188.0), rng.range(0.0, 20.0)));
    let arm = arm.palm(Vec3::Z).open(rng.pick(&[1.0, 0.9, 0.7, 0.1]));
    let pose = rest.arm_or_both(arm, rng.chance(0.12));
    hold(rng, rest, pose)
}

pub fn shrug(rng: &mut Rng, rest: Pose) -> Motion {
    let mut pose = rest.looking(rng.offset(0.1, 0.1, 0.3));
    pose.shrug = rng.range(0.03, 0.07);
    if rng.chance(0.65) {
        let wrist = rng.within([0.28, -0.28, 0.15], [0.42, -0.08, 0.28]);
        pose.arms = [Arm::at(wrist).palm(Vec3::Y).open(1.0); 2];
    }
    let mut track = Track::new(rest);
    track
        .to(rng.range(0.3, 0.6), pose)
        .hold(rng.range(0.1, 0.9));
    Motion::along(track, rng.range(0.4, 0.8))
}
