//! Going down and coming up again: squats at the knees and bends at the waist.

use super::{Motion, exercise::barbell, jump::swung};
use crate::{
    pose::{Arm, Pose},
    random::Rng,
    timing::Track,
};
use glam::{Quat, vec3};

/// Goes from `top` to `bottom` and back `count` times, taking about `seconds` each way.
pub fn dips(
    rng: &mut Rng,
    [rest, top, bottom]: [Pose; 3],
    count: usize,
    seconds: f32,
    stay: f32,
) -> Motion {
    let mut track = Track::new(rest);
    if count > 1 {
        track.to(0.5, top).hold(-0.15);
    }
    let start = track.end();
    let (mut beats, mut marks) = (Vec::new(), Vec::new());
    let resting = rng.sometimes(0.25, 0.2, 1.0);
    for number in 0..count {
        let bottom = top.mix(&bottom, rng.range(0.9, 1.0));
        let began = track.end();
        let down = track.to(seconds * rng.range(0.9, 1.15), bottom).end();
        track.hold(stay - 0.12 * seconds);
        let up = track.to(seconds * rng.range(0.85, 1.1), top).end();
        // A move is all but still in its first and last sixth.
        let slack = 0.15 * seconds;
        let times = [began + slack, down - slack, down + stay, up - slack];
        marks.extend(
            times
                .into_iter()
                .zip([0.0, 0.5, 0.5, 1.0].map(|phase| number as f32 + phase)),
        );
        beats.push(down);
        track.hold(rng.range(-0.15, 0.2) * seconds + resting);
    }
    let span = (marks[0].0, marks[marks.len() - 1].0);
    Motion::along(track, 0.5)
        .counted(span, beats)
        .phased(marks)
        .evident_at(start + 0.7 * seconds)
}

/// An arm that hangs towards the floor, and `ahead` of that, from a chest leaning by `lean`.
fn dangling(lean: f32, ahead: f32) -> Arm {
    let down = Quat::from_rotation_x(-lean) * vec3(-0.03, -1.0, ahead);
    Arm::towards(down).elbow(vec3(0.7, -0.6, -0.4))
}

pub fn squat(rng: &mut Rng, mut rest: Pose) -> Motion {
    let exercise = rng.chance(0.62);
    let width = rng.range(0.1, if exercise { 0.34 } else { 0.2 });
    rest.feet = rest.feet.map(|foot| foot.with_x(width));
    rest.hips.y -= width * width * 0.25;
    let depth = rng.range(0.22, 0.54) + if exercise { 0.0 } else { 0.1 };
    let lean = rng.range(0.15, 0.9);
    let forward = dangling(lean, rng.range(2.5, 12.0));
    let clasped = Arm::at(vec3(0.04, -0.08, 0.24)).open(0.2);
    let on_knee = Arm::at(vec3(0.14, -0.33, 0.3));
    let (up, down) = match exercise {
        true => rng.weighted(&[
            (4, (rest.arms[0], forward)),
            (2, (swung(80.0, 8.0), forward)),
            (2, (clasped, clasped)),
            (1, (rest.arms[0], clasped)),
            (2, (Arm::on_hip(), Arm::on_hip())),
            (2, (Arm::behind_head(), Arm::behind_head())),
        ]),
        false => (rest.arms[0], rng.pick(&[on_knee, dangling(lean, 0.25)])),
    };
    let (lifting, prop) = barbell(rng);
    let prop = prop.filter(|_| exercise && rng.chance(0.12));
    let (up, down) = prop.map_or((up, down), |_| (lifting, lifting));
    let back = if exercise { 0.12 + lean * 0.17 } else { 0.12 };
    let bottom = rest.arms([down; 2]).shifted(vec3(0.0, -depth, -back));
    let bottom = bottom.leaning(vec3(lean, 0.0, 0.0));
    let bottom = bottom.looking(vec3(-lean * rng.range(0.3, 0.9), 0.0, 0.0));
    let poses = [rest, rest.arms([up; 2]), bottom];
    let (count, seconds, stay) = match exercise {
        true => (
            2 + rng.below(2),
            rng.scale(0.4, 1.8),
            rng.sometimes(0.5, 0.0, 1.0) * rng.range(0.0, 2.0),
        ),
        false => (1, rng.range(0.45, 1.35), rng.range(0.0, 1.5)),
    };
    dips(rng, poses, count, seconds, stay).holding(prop)
}

pub fn bend(rng: &mut Rng, rest: Pose) -> Motion {
    // Many people crouch to reach the floor, with the back still bent well forwards.
    let (knees, lean) = match rng.chance(0.25) {
        true => (rng.range(0.3, 0.52), rng.range(1.05, 1.45)),
        false => {
            let knees = rng.sometimes(0.6, 0.04, 0.36);
            (knees, rng.range(1.35, 2.1) - knees)
        }
    };
    let arm = dangling(lean, rng.range(-0.05, 0.4));
    let mut bottom = rest.arms([arm; 2]).leaning(vec3(lean, 0.0, 0.0));
    bottom.hips += vec3(0.0, -knees - 0.015, -rng.range(0.08, 0.2));
    bottom.head.x += rng.range(-0.45, 0.15);
    if rng.chance(0.6) {
        // One hand picks something up, and the other stays on the thigh or by the side.
        let on_thigh = Arm::at(vec3(0.17, -0.38, 0.25));
        bottom.arms[1] = rng.pick(&[on_thigh, rest.arms[1], dangling(lean, -0.4)]);
        bottom.spine += vec3(0.0, rng.about(0.25), -rng.range(0.0, 0.2));
        bottom.feet[1].z += rng.sometimes(0.25, 0.1, 0.3);
    }
    let count = rng.weighted(&[(1, 2), (5, 1)]);
    let (seconds, stay) = (rng.range(0.65, 1.55), rng.range(0.0, 0.5));
    dips(rng, [rest, rest, bottom], count, seconds, stay)
}
