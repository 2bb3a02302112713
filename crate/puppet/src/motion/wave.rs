//! Waving, from a turn of the wrist to a sweep of both arms.

use super::{Motion, desk::shown_hand};
use crate::{
    pose::{Arm, Pose, ray},
    random::Rng,
    timing::{Drift, Rhythm, swing},
};
use glam::{Quat, Vec3, vec3};

/// Each segment's angle from straight down as (centre, swing), in degrees.
struct Style {
    hertz: f32,
    upper: (f32, f32),
    fore: (f32, f32),
    /// The hand's swing on top of the forearm's.
    hand: f32,
    /// How far the upper arm and the forearm tip forwards.
    forward: (f32, f32),
    /// The share of waves in this style that use both arms.
    both: f32,
}

fn beside_head(rng: &mut Rng) -> Style {
    Style {
        hertz: rng.range(0.9, 3.6),
        upper: (rng.range(45.0, 105.0), rng.range(1.0, 9.0)),
        fore: (rng.range(160.0, 188.0), rng.range(14.0, 40.0)),
        hand: rng.range(3.0, 25.0),
        forward: (rng.range(10.0, 55.0), rng.range(0.0, 22.0)),
        both: 0.15,
    }
}

/// The elbow stays low, so the hand is at the shoulder or the cheek.
fn low_elbow(rng: &mut Rng) -> Style {
    Style {
        hertz: rng.range(1.1, 4.3),
        upper: (rng.range(5.0, 45.0), rng.range(-5.0, 5.0)),
        fore: (rng.range(158.0, 192.0), rng.range(10.0, 32.0)),
        hand: rng.range(5.0, 28.0),
        forward: (rng.range(10.0, 70.0), rng.range(3.0, 45.0)),
        both: 0.12,
    }
}

/// The arm reaches towards whoever is greeted.
fn outstretched(rng: &mut Rng) -> Style {
    Style {
        hertz: rng.range(1.1, 3.4),
        upper: (rng.range(35.0, 125.0), rng.range(0.0, 10.0)),
        fore: (rng.range(140.0, 185.0), rng.range(10.0, 34.0)),
        hand: rng.range(8.0, 32.0),
        forward: (rng.range(40.0, 80.0), rng.range(15.0, 55.0)),
        both: 0.04,
    }
}

fn wrist(rng: &mut Rng) -> Style {
    let arm = rng.pick(&[low_elbow, low_elbow, beside_head, outstretched])(rng);
    Style {
        hertz: rng.range(1.6, 4.2),
        upper: (arm.upper.0, 0.5),
        fore: (arm.fore.0, rng.range(2.0, 8.0)),
        hand: rng.range(20.0, 40.0),
        ..arm
    }
}

fn overhead(rng: &mut Rng) -> Style {
    let upper = (rng.range(125.0, 160.0), rng.range(9.0, 27.0));
    Style {
        hertz: rng.scale(0.8, 2.1),
        upper,
        fore: (
            upper.0 + rng.range(10.0, 35.0),
            upper.1 + rng.range(3.0, 22.0),
        ),
        hand: rng.range(3.0, 18.0),
        forward: (rng.range(5.0, 30.0), rng.range(3.0, 20.0)),
        both: 0.35,
    }
}

/// From the sides or from shoulder level to overhead.
fn sweep(rng: &mut Rng) -> Style {
    let low = rng.weighted(&[(3, 80.0), (1, 55.0), (1, 25.0)]) + rng.about(20.0);
    let high = rng.range(135.0, 172.0);
    let (bent_low, bent_high) = (rng.range(4.0, 25.0), rng.range(12.0, 65.0));
    let between = |low: f32, high: f32| (low.midpoint(high), (high - low) / 2.0);
    Style {
        hertz: rng.scale(0.35, if low < 50.0 { 0.85 } else { 1.25 }),
        upper: between(low, high),
        fore: between(low + bent_low, high + bent_high),
        hand: rng.range(0.0, 14.0),
        forward: (rng.range(0.0, 22.0), rng.range(3.0, 22.0)),
        both: 0.68,
    }
}

/// The hand is held towards the camera. It tilts or turns at the wrist, or slides, or all three.
fn at_the_lens(rng: &mut Rng, rest: Pose) -> Motion {
    let (hand, both) = (shown_hand(rng).open(rng.range(0.8, 1.0)), rng.chance(0.08));
    let (tilt, slide, turn) = match rng.below(if rest.is_seated() { 8 } else { 3 }) {
        0 | 1 => (rng.range(0.2, 0.7), rng.scale(0.015, 0.13), rng.about(0.5)),
        2 => (rng.range(0.3, 0.9), rng.range(0.0, 0.02), rng.about(0.8)),
        3 => (
            rng.range(0.05, 0.25),
            rng.scale(0.012, 0.05),
            rng.about(0.3),
        ),
        _ => (
            rng.range(0.0, 0.5),
            rng.range(0.005, 0.04),
            rng.sign() * rng.range(0.4, 1.0),
        ),
    };
    // Only a wide wave can be slow and still be seen.
    let slowest = if tilt + 6.0 * slide + 0.5 * turn.abs() > 0.4 {
        0.75
    } else {
        1.6
    };
    let hertz = rng.scale(slowest, 4.2 - 14.0 * slide);
    let (raise, seconds) = (rng.range(0.3, 0.8), rng.scale(0.6, 3.2));
    let rhythm = Rhythm::new(rng, raise, hertz, seconds);
    // A slow wave pauses at each end, or rests at one and flicks to the other.
    let dwell = 0.3 + rng.sometimes(0.6, 0.5, 3.0) / hertz;
    let lopsided = rng.sometimes(0.5, 0.2, 0.9) * rng.sign();
    let (way, lag) = (
        vec3(1.0, rng.about(0.4), rng.about(0.5)),
        rng.range(0.0, 0.15),
    );
    let (start, drift, wander) = (
        rng.pick(&[0.25, 0.75]),
        Drift::new(rng, 0.5),
        rng.range(0.0, 0.03),
    );
    let (body, edge_on) = (rest.looking(rng.offset(0.1, 0.1, 0.15)), rng.about(1.2));
    // The fingers give a little as the hand turns.
    let curl = rng.sometimes(0.5, -0.2, 0.2);
    Motion::repeating(rest, rhythm, move |phase, strength, time| {
        let level = |swing: f32| libm::tanhf(dwell * (swing + lopsided));
        let at = |lag: f32| {
            let risen = level(swing(phase - start - lag)) - level(-1.0);
            strength * (2.0 * risen / (level(1.0) - level(-1.0)) - 1.0)
        };
        let tilted = Quat::from_rotation_z(-tilt * at(lag)) * (hand.flex + Vec3::Y * 0.7);
        let arm = hand.moved(way * slide * at(0.0) + drift.at(time) * wander);
        let arm = arm
            .flex(tilted * 1.5)
            .open(hand.open - curl.abs() + curl * at(lag))
            .palm(Quat::from_rotation_y(turn * (at(lag) + edge_on)) * hand.palm);
        body.arm_or_both(arm, both)
    })
    .sideways(start - 0.25)
}

pub fn wave(rng: &mut Rng, rest: Pose) -> Motion {
    if rng.chance(if rest.is_seated() { 0.7 } else { 0.2 }) {
        return at_the_lens(rng, rest);
    }
    let weights = match rest.is_seated() {
        true => [26, 38, 22, 4, 4, 6],
        false => [22, 24, 15, 8, 17, 14],
    };
    let styles = [beside_head, low_elbow, wrist, overhead, sweep, outstretched];
    let style = styles[rng.weighted(&[0, 1, 2, 3, 4, 5].map(|at| (weights[at], at)))](rng);
    let both = rng.chance(style.both);
    // Half a cycle apart, the arms lean the same way like wipers. Sweeps are always symmetric.
    let wipers = style.upper.1 < 25.0 && rng.chance(0.35);
    let delays = [0.0, rng.about(0.05) + if wipers { 0.5 } else { 0.0 }];
    let sizes = [1.0, 1.0 + rng.about(0.12)];
    // A greeting is over in two or three swings.
    let (raise, seconds) = (rng.range(0.25, 0.7), rng.scale(0.7, 3.5));
    let rhythm = Rhythm::new(rng, raise, style.hertz, seconds);
    let (fore_lag, hand_lag) = (rng.range(0.0, 0.08), rng.range(0.04, 0.2));
    let plane = Quat::from_rotation_y(rng.about(0.9));
    let (oval, palm_turn) = (rng.about(0.45), rng.about(0.9));
    let (open, wander) = (rng.range(0.75, 1.0), rng.range(0.0, 0.035));
    // A sweep begins low. A smaller wave begins at either end.
    let start = if style.upper.1 < 25.0 {
        rng.pick(&[0.25, 0.75])
    } else {
        0.25
    };
    let drift = Drift::new(rng, 0.4);
    let body = rest.leaning(rng.offset(0.05, 0.1, 0.08));
    let body = body.looking(rng.offset(0.1, 0.1, 0.15));

    let is_sweep = style.upper.1 >= 25.0;
    let motion = Motion::repeating(rest, rhythm, move |phase, strength, time| {
        let arm = |side: usize| {
            let phase = phase - start - delays[side];
            let angle = |(centre, size): (f32, f32), lag: f32| {
                // A big swing is bounded by the joint, so it varies no more than a small one.
                let size = size + (strength * sizes[side] - 1.0) * size.min(30.0);
                centre + size * swing(phase - lag)
            };
            let raised = angle(style.fore, fore_lag);
            let forward = style.forward.1 + angle((0.0, oval * style.fore.1.min(30.0)), 0.25);
            let upper = plane * ray(angle(style.upper, 0.0), style.forward.0);
            let fore = plane * ray(raised, forward);
            let hand = plane * ray(angle((raised, style.hand), hand_lag), forward * 0.3);
            Arm::along(upper, fore)
                .flex(hand - fore)
                .palm(vec3(palm_turn * swing(phase) - 0.15, 0.0, 1.0))
                .open(open)
                .moved(drift.at(time) * wander)
        };
        body.arms([arm(0), if both { arm(1) } else { rest.arms[1] }])
    });
    match is_sweep || (both && !wipers) {
        true => motion.advanced(0.25 - start),
        false => motion.sideways(start + 0.25),
    }
}
