//! Leaving the ground: hops, skipping, leaps and jumping jacks.

use super::Motion;
use crate::{
    pose::{Arm, Pose, ray},
    random::Rng,
    timing::{Rhythm, Track, ease, pulse, swing},
};
use glam::{FloatExt, Vec3, vec3};
use std::f32::consts::PI;

const GRAVITY: f32 = 9.8;

/// A spring on the ground and free fall above it, lowest at whole phases.
#[derive(Clone, Copy)]
struct Bounce {
    period: f32,
    /// The share of the period spent in the air.
    flight: f32,
}

impl Bounce {
    fn height(self, phase: f32) -> f32 {
        let from_top = (phase.rem_euclid(1.0) - 0.5).abs() * self.period;
        let rise = self.flight * self.period / 2.0;
        if from_top < rise {
            return GRAVITY / 2.0 * (rise * rise - from_top * from_top);
        }
        let contact = self.period - 2.0 * rise;
        -GRAVITY * rise * contact / PI * libm::sinf(PI * (from_top - rise) / contact)
    }
}

/// Raises the body by `height` from the moment of take-off; below zero the knees give.
fn lifted(mut pose: Pose, height: f32) -> Pose {
    let (sunk, tiptoe) = (-height.min(0.0), ease(height, -0.12, 0.02));
    pose.hips += vec3(0.0, height + 0.045, -0.3 * sunk);
    pose.spine.x += sunk * 1.3;
    pose.head.x -= sunk * 0.8;
    for side in 0..2 {
        pose.feet[side].y += height.max(0.0) * 1.1 + 0.06 * tiptoe;
        pose.toes[side] = 0.6 * tiptoe;
    }
    pose
}

/// An arm swung `angle` degrees forwards from hanging, with the elbow bent by `bend`.
pub fn swung(angle: f32, bend: f32) -> Arm {
    Arm::along(ray(9.0, angle), ray(3.0, angle + bend)).open(0.4)
}

pub fn jump(rng: &mut Rng, rest: Pose) -> Motion {
    if rng.chance(0.22) {
        return leap(rng, rest);
    }
    let high = rng.chance(0.3);
    let (period, flight) = match high {
        true => (rng.range(0.65, 0.95), rng.range(0.38, 0.5)),
        false => (rng.range(0.34, 0.66), rng.range(0.33, 0.56)),
    };
    let bounce = Bounce { period, flight };
    let rope = !high && rng.chance(0.4);
    let (bend, flap) = (rng.scale(10.0, 100.0), rng.scale(2.0, 14.0));
    let flap = flap * if high { rng.range(1.0, 4.5) } else { 1.0 };
    let (flare, circle) = (rng.range(35.0, 80.0), rng.range(6.0, 24.0));
    let on_hips = !rope && rng.chance(0.12);
    let tuck = rng.sometimes(0.3, 0.2, 1.2);
    let roam = vec3(rng.about(0.05), 0.0, rng.about(0.05));
    // Skippers also hop from foot to foot, and cross their arms.
    let (running, crossing) = (rng.sometimes(0.3, 0.1, 0.3), rng.sometimes(0.25, 0.5, 1.0));
    let seconds = rng.range(1.8, 5.0);
    let rhythm = Rhythm::new(rng, 0.35, 1.0 / period, seconds);
    let cycles = rhythm.cycles();

    Motion::repeating(rest, rhythm, move |phase, strength, _| {
        let phase = phase.clamp(0.0, cycles);
        let arm = if rope {
            let raised = flare + circle * swing(phase);
            let fore = ray(raised, 40.0 + circle * swing(phase + 0.25));
            let arm = Arm::along(ray(16.0 + 3.0 * swing(phase), -8.0), fore).open(0.0);
            arm.mix(
                &Arm::at(vec3(-0.1, -0.36, 0.2)),
                crossing * pulse(phase / 2.0),
            )
        } else if on_hips {
            Arm::on_hip()
        } else {
            swung(flap * (2.0 * pulse(phase + 0.05) - 0.7) * strength, bend)
        };
        let height = bounce.height(phase) * strength.sqrt();
        let mut pose = lifted(rest.arms([arm; 2]), height);
        pose.place += roam * swing(phase / cycles);
        for (side, foot) in pose.feet.iter_mut().enumerate() {
            let lifted = f32::from(rope) * running * pulse((phase + side as f32) / 2.0);
            *foot += vec3(0.0, lifted, -0.8 * lifted);
            *foot += vec3(0.0, 1.0, -0.8) * tuck * height.max(0.0);
        }
        pose
    })
    .evident_at(0.35 + 0.7 * period)
}

/// One jump, with a dip before it and another to land.
fn leap(rng: &mut Rng, rest: Pose) -> Motion {
    let (dip, flight) = (rng.range(0.16, 0.34), rng.range(0.32, 0.52));
    let speed = GRAVITY * flight / 2.0;
    // Even acceleration covers the dip in this time.
    let push = 2.0 * dip / speed;
    let crouched = rng.range(0.35, 0.65);
    let (take_off, landing) = (crouched + push, crouched + push + flight);
    let end = landing + push + rng.range(0.4, 0.7);
    let (lift, bend) = (rng.range(20.0, 155.0), rng.range(12.0, 60.0));
    let mut arms = Track::new(rest);
    arms.to(crouched, rest.arms([swung(-lift * 0.3, 15.0); 2]));
    arms.to(push + flight * 0.4, rest.arms([swung(lift, bend); 2]));
    arms.to(flight * 0.6 + push, rest.arms([swung(15.0, bend); 2]));
    arms.to(end - arms.end(), rest);
    let pose = move |time: f32| {
        let outside = (take_off - time).max(time - landing);
        let height = match outside < 0.0 {
            true => GRAVITY / 2.0 * (time - take_off) * (landing - time),
            false => -dip * (1.0 - (1.0 - (outside / push).min(1.0)).powi(2)),
        };
        let share = ease(time, 0.0, crouched) - ease(time, landing + push, end);
        let body = arms.at(time);
        body.mix(&lifted(body, height), share)
    };
    let span = (crouched * 0.5, landing + push + 0.15);
    Motion::new(end, pose)
        .counted(span, vec![take_off + flight / 2.0])
        .phased(vec![(crouched, 0.0), (landing + push, 1.0)])
}

pub fn jack(rng: &mut Rng, mut rest: Pose) -> Motion {
    let hertz = rng.range(0.72, 1.25);
    let bounce = Bounce {
        period: 0.5 / hertz,
        flight: rng.range(0.32, 0.52),
    };
    let (low, high) = (
        rng.range(6.0, 24.0),
        160.0 - rng.sometimes(0.4, -12.0, 50.0),
    );
    let (bent, forward) = (rng.range(10.0, 60.0), rng.range(2.0, 22.0));
    let (stride, lag) = (rng.range(0.14, 0.36), rng.about(0.07));
    let seconds = rng.range(2.5, 5.5);
    let rhythm = Rhythm::new(rng, 0.3, hertz, seconds);
    let cycles = rhythm.cycles();
    rest.feet = rest.feet.map(|foot| foot.with_x(foot.x.min(0.1)));

    Motion::repeating(rest, rhythm, move |phase, strength, _| {
        let phase = phase.clamp(0.0, cycles);
        let up = pulse(phase - lag);
        let upper = low.lerp(high + 25.0 * (strength - 1.0), up);
        let fore = upper + 6.0 + bent * pulse(phase - lag - 0.04).powi(2);
        let arm = Arm::along(ray(upper, forward), ray(fore, forward + 5.0));
        let body = rest.arms([arm.open(0.8).palm(vec3(-0.3, 0.0, 1.0)); 2]);
        let mut pose = lifted(body, bounce.height(phase * 2.0));
        let apart = stride * ease(0.5 - (phase.fract() - 0.5).abs(), 0.07, 0.43);
        pose.feet = pose.feet.map(|foot| foot + Vec3::X * apart);
        pose.hips.y -= apart * apart * 0.5;
        pose
    })
    .evident_at(0.3 + 0.45 / hertz)
}
