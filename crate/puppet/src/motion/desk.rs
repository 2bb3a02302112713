//! What people do in front of their own webcam, besides its actions.

use super::Motion;
use crate::{
    pose::{Arm, Pose},
    random::Rng,
    timing::{Drift, Track, ease, swing},
};
use glam::{Vec3, Vec4, vec3};

/// Held up between the face and the lens.
pub fn shown_hand(rng: &mut Rng) -> Arm {
    let wrist = rng.within([0.0, -0.14, 0.2], [0.32, 0.14, 0.48]);
    let fingers = vec3(rng.about(0.6), rng.range(0.8, 2.5), rng.about(0.5));
    Arm::at(wrist)
        .flex(fingers)
        .palm(Vec3::Z + rng.offset(0.7, 0.2, 0.0))
}

fn any_shape(rng: &mut Rng, arm: Arm) -> Arm {
    let arm = arm.open(rng.pick(&[1.0, 0.9, 0.7, 0.4, 0.05]));
    let fingers = Vec4::from([(); 4].map(|()| f32::from(rng.chance(0.4))));
    match rng.chance(0.4) {
        true => arm.open(0.1).fingers(fingers),
        false => arm,
    }
}

/// Shows a hand, and makes shapes with it: counting, pinching, a thumb up, a stop sign.
pub fn hand_signs(rng: &mut Rng, rest: Pose) -> Motion {
    let (hand, both) = (shown_hand(rng), rng.chance(0.15));
    let (travel, turning) = (rng.scale(0.01, 0.12), rng.sometimes(0.35, 0.2, 0.8));
    let mut track = Track::new(rest);
    for number in 0..=rng.below(4) {
        let moved = hand.moved(rng.offset(0.3, 0.7, 1.5) * travel);
        let moved = moved.flex(hand.flex + rng.offset(0.5, 1.0, 1.5) * turning);
        let turned = moved.palm(hand.palm + rng.direction() * turning);
        let arm = any_shape(rng, turned);
        let seconds = rng.range(0.25, 0.8) + if number == 0 { 0.15 } else { 0.0 };
        track.to(seconds, rest.arm_or_both(arm, both));
        track.hold(rng.range(-0.1, 0.8));
    }
    Motion::along(track, rng.range(0.35, 0.9))
}

/// Drums or wiggles the fingers of a raised hand.
pub fn wiggle_fingers(rng: &mut Rng, rest: Pose) -> Motion {
    let hand = shown_hand(rng);
    let hand = rng.pick(&[hand, hand.flex(vec3(-1.0, 0.0, 0.3)).palm(-Vec3::Y)]);
    let (hertz, lag) = (rng.range(1.2, 4.0), rng.pick(&[0.2, 0.2, 0.0]));
    let (drift, open) = (Drift::new(rng, 0.6), rng.range(0.2, 0.6));
    Motion::during(rest, (0.5, rng.range(1.5, 4.0)), move |time| {
        let straight = |finger: f32| 0.65 + 0.35 * swing(time * hertz - finger * lag);
        let fingers = Vec4::from([0.0, 1.0, 2.0, 3.0].map(straight));
        rest.arm(
            hand.open(open)
                .fingers(fingers)
                .moved(drift.at(time) * 0.012),
        )
    })
}

/// Leans in to read and sits back, slumps and straightens, or rocks.
pub fn lean_in(rng: &mut Rng, rest: Pose) -> Motion {
    let (mut track, pace) = (Track::new(rest), rng.scale(0.35, 1.3));
    while track.end() < 2.5 {
        let lean = vec3(rng.range(-0.25, 0.4), rng.about(0.3), rng.about(0.3));
        let pose = rest.leaning(lean).shifted(rng.offset(0.05, 0.1, 0.05));
        let pose = pose.looking(rng.offset(0.6, 0.4, 0.1) - lean * rng.range(0.0, 1.0));
        track.to(pace * rng.range(0.7, 1.3), pose);
        track.hold(rng.range(-0.2, 0.6) * pace);
    }
    Motion::along(track, pace)
}

/// Gets up and steps aside, and later comes back and sits down.
pub fn leave(rng: &mut Rng, rest: Pose) -> Motion {
    let rising = rest.leaning(Vec3::X * rng.range(0.1, 0.5));
    let mut standing = Pose::standing(rng);
    standing.feet = rest.feet.map(|foot| foot.with_z(0.1));
    let away = vec3(rng.range(0.0, 1.0), 0.0, -rng.range(0.0, 0.6));
    let (mut track, pace) = (Track::new(rest), rng.range(0.6, 1.2));
    track.to(0.5 * pace, rising).hold(-0.2);
    let up = track.to(pace, standing).end();
    let down = track.hold(rng.range(1.0, 2.5)).end();
    track.to(pace, rising).hold(-0.2).to(0.5 * pace, rest);
    let middle = up.midpoint(down);
    Motion::new(track.end(), move |time| {
        let gone = ease(time, up - 0.4, middle) - ease(time, middle, down + 0.4);
        let mut pose = track.at(time);
        (pose.place, pose.heading) = (away * gone, away.x * gone);
        pose
    })
}
