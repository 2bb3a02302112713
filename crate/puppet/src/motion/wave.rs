//! Waving, from a turn of the wrist to a sweep of both arms.

use super::Motion;
use crate::{
    dice::Dice,
    pose::{Arm, Pose, ray},
    timing::{Drift, Rhythm, swing},
};
use glam::{Quat, vec3};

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

fn beside_head(dice: &mut Dice) -> Style {
    Style {
        hertz: dice.scale(1.1, 3.0),
        upper: (dice.range(45.0, 105.0), dice.range(1.0, 9.0)),
        fore: (dice.range(160.0, 188.0), dice.range(14.0, 40.0)),
        hand: dice.range(3.0, 25.0),
        forward: (dice.range(10.0, 55.0), dice.range(0.0, 22.0)),
        both: 0.15,
    }
}

/// The elbow stays low, so the hand is at the shoulder or the cheek.
fn low_elbow(dice: &mut Dice) -> Style {
    Style {
        hertz: dice.scale(1.5, 3.8),
        upper: (dice.range(5.0, 45.0), dice.range(-5.0, 5.0)),
        fore: (dice.range(158.0, 192.0), dice.range(10.0, 32.0)),
        hand: dice.range(5.0, 28.0),
        forward: (dice.range(10.0, 70.0), dice.range(3.0, 45.0)),
        both: 0.12,
    }
}

fn wrist(dice: &mut Dice) -> Style {
    let arm = dice.pick(&[low_elbow, low_elbow, beside_head])(dice);
    Style {
        hertz: dice.range(2.0, 4.2),
        upper: (arm.upper.0, 0.5),
        fore: (arm.fore.0, dice.range(2.0, 8.0)),
        hand: dice.range(20.0, 40.0),
        ..arm
    }
}

fn overhead(dice: &mut Dice) -> Style {
    let upper = (dice.range(125.0, 160.0), dice.range(9.0, 27.0));
    Style {
        hertz: dice.scale(0.8, 2.1),
        upper,
        fore: (
            upper.0 + dice.range(10.0, 35.0),
            upper.1 + dice.range(3.0, 22.0),
        ),
        hand: dice.range(3.0, 18.0),
        forward: (dice.range(5.0, 30.0), dice.range(3.0, 20.0)),
        both: 0.35,
    }
}

/// From the sides or from shoulder level to overhead.
fn sweep(dice: &mut Dice) -> Style {
    let low = dice.weighted(&[(3, 80.0), (1, 55.0), (1, 25.0)]) + dice.about(20.0);
    let high = dice.range(135.0, 172.0);
    let (bent_low, bent_high) = (dice.range(4.0, 25.0), dice.range(12.0, 65.0));
    let between = |low: f32, high: f32| (low.midpoint(high), (high - low) / 2.0);
    Style {
        hertz: dice.scale(0.5, if low < 50.0 { 0.85 } else { 1.25 }),
        upper: between(low, high),
        fore: between(low + bent_low, high + bent_high),
        hand: dice.range(0.0, 14.0),
        forward: (dice.range(0.0, 22.0), dice.range(3.0, 22.0)),
        both: 0.68,
    }
}

pub fn wave(dice: &mut Dice, rest: Pose) -> Motion {
    let weights = match rest.is_seated() {
        true => [28, 42, 22, 4, 4],
        false => [27, 28, 17, 10, 18],
    };
    let styles = [beside_head, low_elbow, wrist, overhead, sweep];
    let style = styles[dice.weighted(&[0, 1, 2, 3, 4].map(|at| (weights[at], at)))](dice);
    let both = dice.chance(style.both);
    // Half a cycle apart, the arms lean the same way like wipers. Sweeps are always symmetric.
    let wipers = style.upper.1 < 25.0 && dice.chance(0.35);
    let delays = [0.0, dice.about(0.05) + if wipers { 0.5 } else { 0.0 }];
    let sizes = [1.0, 1.0 + dice.about(0.12)];
    // A greeting is over in two or three swings.
    let (raise, seconds) = (dice.range(0.3, 0.7), dice.scale(0.6, 4.0));
    let rhythm = Rhythm::new(dice, raise, style.hertz, seconds);
    let (fore_lag, hand_lag) = (dice.range(0.0, 0.08), dice.range(0.04, 0.2));
    let plane = Quat::from_rotation_y(dice.about(0.5));
    let (oval, palm_turn) = (dice.about(0.3), dice.about(0.6));
    let (open, wander) = (dice.range(0.75, 1.0), dice.range(0.0, 0.035));
    let drift = Drift::new(dice, 0.4);
    let body = rest.leaning(dice.offset(0.05, 0.1, 0.08));
    let body = body.looking(dice.offset(0.1, 0.1, 0.15));

    Motion::repeating(rest, rhythm, move |phase, strength, time| {
        let arm = |side: usize| {
            let phase = phase - 0.25 - delays[side];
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
    })
}
