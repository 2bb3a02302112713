//! Clapping, from quick applause to wide slow claps.

use super::Motion;
use crate::{
    pose::{Arm, Pose, SHOULDER},
    random::Rng,
    timing::{Drift, Rhythm, pulse},
};
use glam::{Quat, Vec3, vec3};

pub fn clap(rng: &mut Rng, rest: Pose) -> Motion {
    let seated = rest.is_seated();
    let wide = rng.chance(if seated { 0.06 } else { 0.35 });
    // Wider claps take longer.
    let size = rng.range(0.0, 1.0);
    let hertz = rng.range(0.85, 1.15)
        * if wide {
            1.5 - 0.75 * size
        } else {
            4.9 - 3.3 * size
        };
    let gap = 0.03 + 0.18 * size * size + rng.range(0.0, 0.04);
    let spread = 0.65 + 1.05 * size;
    let meeting = match (wide, seated) {
        (true, _) => rng.within([0.02, -0.22, 0.33], [0.02, 0.08, 0.5]),
        (_, true) => rng.within([0.025, -0.14, 0.17], [0.025, 0.1, 0.33]),
        _ => rng.within([0.025, -0.27, 0.17], [0.025, 0.12, 0.36]),
    };
    let off_centre = rng.about(0.06);
    // Many people beat one hand down on another that hardly moves.
    let uneven = rng.sometimes(if wide { 0.0 } else { 0.4 }, 0.2, 0.8);
    let slant = rng.sometimes(0.4, 0.1, 0.8);
    let (upright, straighten) = (rng.range(0.1, 1.6), rng.range(0.0, 0.25));
    let (sharp, skew) = (rng.range(0.55, 0.9), rng.range(0.0, 0.07));
    let (raise, seconds) = (rng.range(0.25, 0.65), rng.scale(0.9, 4.0));
    let rhythm = Rhythm::new(rng, raise, hertz, seconds);
    let (drift, wander) = (Drift::new(rng, 0.4), rng.range(0.0, 0.03));
    let open = rng.range(0.7, 0.9);

    Motion::repeating(rest, rhythm, move |phase, strength, time| {
        // The hands close faster than they part, and stop dead as they meet.
        let apart = libm::powf(pulse(phase + 0.5 - skew * pulse(phase + 0.5)), sharp) * strength;
        rest.arms([(0, 1.0), (1, -1.0)].map(|(side, sign): (usize, f32)| {
            let centre = drift.at(time) * wander + Vec3::X * off_centre;
            let met = meeting + centre * vec3(sign, 1.0, 1.0);
            let arm = if wide {
                let swung = Quat::from_rotation_y(spread * apart) * (met - SHOULDER);
                Arm::at(SHOULDER + swung * (1.0 + straighten * apart))
            } else {
                let away = vec3(1.0, slant * sign, -gap).normalize();
                Arm::at(met + away * gap * apart * (1.0 + uneven * sign))
            };
            let closed = 1.0 - apart * if side == 0 { 1.0 } else { 1.0 - uneven };
            let fingers = vec3(0.45 * closed + 0.25, upright, 0.4);
            arm.flex(fingers * if wide { closed * 0.6 } else { 1.0 })
                .palm(vec3(-1.0, -slant * sign, 0.2))
                .open(open)
        }))
    })
    // A clap is complete as the hands meet.
    .advanced(0.5)
}
