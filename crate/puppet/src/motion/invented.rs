//! Movement that has no name: the hands visit random places, and the body may join in. It shows a
//! model where its actions end, so whatever happens to be one of them is left out.

use super::{Motion, talk::any_hand};
use crate::{
    pose::{Arm, Pose, REACH, SHOULDER, ray},
    random::Rng,
    timing::{Drift, Track},
};
use glam::{Vec3, vec3};

/// A pose that is reached in `seconds`, and left after `pause`.
struct Step {
    pose: Pose,
    seconds: f32,
    pause: f32,
}

#[derive(Clone, Copy)]
enum OtherArm {
    Resting,
    Mirroring,
    /// The two hands stay together.
    Following,
    Independent,
}

fn anywhere(rng: &mut Rng, seated: bool) -> Vec3 {
    let raised = rng.range(
        if seated { 60.0 } else { 20.0 },
        if seated { 290.0 } else { 330.0 },
    );
    let forward = rng.range(if raised < 190.0 { -5.0 } else { 25.0 }, 80.0);
    SHOULDER + ray(raised, forward) * REACH * rng.range(0.45, 1.0)
}

/// Moves a wrist out of the body, and into the arm's reach.
fn possible(wrist: Vec3) -> Vec3 {
    let front = if wrist.x < 0.22 && wrist.y < 0.3 {
        0.18
    } else {
        -0.1
    };
    SHOULDER + (wrist.with_z(wrist.z.max(front)) - SHOULDER).clamp_length(0.18, REACH)
}

fn poses(rng: &mut Rng, rest: Pose, count: usize) -> Vec<Pose> {
    use OtherArm::*;
    let seated = rest.is_seated();
    let other = rng.weighted(&[
        (11, Resting),
        (3, Mirroring),
        (3, Following),
        (3, Independent),
    ]);
    let (centres, roaming) = ([(); 2].map(|()| anywhere(rng, seated)), rng.chance(0.4));
    let size = rng.scale(0.04, 0.35);
    // Many movements keep to a plane.
    let axes = rng.pick(&[
        Vec3::ONE,
        Vec3::ONE,
        vec3(1.0, 1.0, 0.2),
        vec3(0.2, 1.0, 1.0),
    ]);
    // A hand that stays in one place and turns to and fro would be waving.
    let changing = rng.range(0.0, (8.0 * size).min(1.0));
    let shape = any_hand(rng, [0.0; 3], [0.0; 3]);
    let (twist, body) = (rng.sometimes(0.5, 0.2, 1.4), rng.sometimes(0.3, 0.2, 1.0));
    let pose = |_| {
        let [first, second] = centres.map(|centre| {
            let wrist = match roaming {
                true => anywhere(rng, seated),
                false => centre + rng.direction() * axes * size * rng.range(0.6, 1.2),
            };
            let hand = shape.mix(&any_hand(rng, [0.0; 3], [0.0; 3]), changing);
            Arm {
                wrist: possible(wrist),
                ..hand
            }
        });
        let beside = possible(first.wrist * vec3(-1.0, 1.0, 1.0) + vec3(0.1, -0.04, 0.0));
        let second = match other {
            Resting => rest.arms[1],
            Mirroring => first.moved(Vec3::X * (0.06 - first.wrist.x).max(0.0)),
            Following => Arm {
                wrist: beside,
                ..first
            },
            Independent => second,
        };
        let turn = Vec3::Y * twist * (first.wrist.x - 0.15) + rng.offset(0.35, 0.5, 0.25) * body;
        let mut pose = rest
            .arms([first, second])
            .leaning(turn)
            .looking(-0.6 * turn);
        if !seated {
            let sunk = Vec3::Y * rng.sometimes(0.4, 0.0, 0.13);
            pose.hips += (rng.offset(0.15, 0.0, 0.15) - sunk) * body;
            pose.feet[rng.below(2)] += rng.within([0.0, 0.0, -0.25], [0.15, 0.08, 0.25]) * body;
        }
        pose
    };
    (0..count).map(pose).collect()
}

fn steps(rng: &mut Rng, rest: Pose) -> Vec<Step> {
    let (count, rounds) = match rng.chance(0.35) {
        true => (2 + rng.below(4), 2 + rng.below(3)),
        false => (2 + rng.below(5), 1),
    };
    let poses = poses(rng, rest, count);
    let (slowness, halting) = (rng.scale(0.25, 1.5), rng.sometimes(0.5, 0.1, 0.8));
    let (rounding, mut last) = (rng.range(0.0, 0.65), rest);
    let step = |&pose: &Pose| {
        let distance = pose.arms[0].wrist.distance(last.arms[0].wrist);
        let seconds = (0.17 + distance * slowness) * rng.range(0.8, 1.3);
        last = pose;
        Step {
            pose,
            seconds,
            pause: rng.sometimes(halting, 0.1, 0.6) - rounding * seconds,
        }
    };
    poses
        .iter()
        .cycle()
        .take((count * rounds).min(12))
        .map(step)
        .collect()
}

/// Whether this hand swipes, waves or punches on its way. The first step only raises it.
fn does_an_action(steps: &[Step], side: usize) -> bool {
    let wrist = |index: usize| steps[index].pose.arms[side].wrist;
    let stroke = |index: usize| wrist(index) - wrist(index - 1);
    let mut earlier_strokes = 0;
    (1..steps.len()).any(|index| {
        let (this, next) = (
            stroke(index),
            (index + 1 < steps.len()).then(|| stroke(index + 1)),
        );
        let (size, height) = (this.abs(), wrist(index).y.midpoint(wrist(index - 1).y));
        let stops = steps[index].pause > 0.05 || next.is_none_or(|next| next.y < -0.25);
        let across = size.x > 0.17 && size.y < 0.55 * size.x && size.z < size.x;
        let swipes = across && stops && height > -0.35 && earlier_strokes < 2;
        let sideways = size.x > size.y.max(size.z) || (wrist(index).x > 0.3 && size.y > 0.2);
        let comes_back =
            next.is_some_and(|next| next.dot(this) < -0.8 * next.length() * this.length());
        let waves = sideways && comes_back && height > -0.2;
        let punches = this.z > 0.16 && size.y < 0.6 * this.z && steps[index].seconds < 0.55;
        earlier_strokes += usize::from(this.length() > 0.15);
        swipes || waves || punches
    })
}

fn claps(steps: &[Step]) -> bool {
    let gap = |step: &Step| {
        let [first, second] = step.pose.arms.map(|arm| arm.wrist);
        first.distance(second * vec3(-1.0, 1.0, 1.0))
    };
    let closes = |pair: &[Step]| gap(&pair[1]) < 0.18 && gap(&pair[0]) > gap(&pair[1]) + 0.07;
    steps.windows(2).any(closes)
}

/// The hand roams along a smooth, irregular curve. It never stops, as it does after a swipe.
fn roaming(rng: &mut Rng, rest: Pose) -> Motion {
    let body = poses(rng, rest, 1)[0];
    let centre = rng.within([0.05, -0.1, 0.25], [0.3, 0.15, 0.42]);
    let size = vec3(1.0, rng.range(0.9, 1.3), rng.range(0.1, 0.8)) * rng.scale(0.12, 0.4);
    let (hertz, raise) = (rng.scale(0.35, 0.9), rng.range(0.35, 0.8));
    let (drift, span) = (Drift::new(rng, hertz), (raise, raise + rng.range(1.0, 3.0)));
    let body = rest
        .mix(&body, rng.sometimes(0.3, 0.3, 1.0))
        .arm(body.arms[0]);
    Motion::during(rest, span, move |time| {
        let wrist = possible(centre + drift.at(time) * size);
        body.arm(Arm {
            wrist,
            ..body.arms[0]
        })
    })
}

pub fn invented(rng: &mut Rng, rest: Pose) -> Motion {
    if rng.chance(0.3) {
        return roaming(rng, rest);
    }
    let is_new =
        |steps: &Vec<Step>| !(does_an_action(steps, 0) || does_an_action(steps, 1) || claps(steps));
    // Typical choices would draw the same steps for ever.
    let rng = &mut rng.fork();
    let steps = std::iter::repeat_with(|| steps(rng, rest)).find(is_new);
    let mut track = Track::new(rest);
    for (index, step) in steps.iter().flatten().enumerate() {
        let raising = if index == 0 { 0.2 } else { 0.0 };
        track.to(step.seconds + raising, step.pose).hold(step.pause);
    }
    Motion::along(track, rng.range(0.4, 1.0))
}
