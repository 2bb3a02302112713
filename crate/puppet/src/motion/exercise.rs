//! Lunges and push-ups.

use super::{Motion, Prop, jump::swung, stoop::dips};
use crate::{
    pose::{Arm, Pose, REACH, SHOULDER, SIDES},
    random::Rng,
    timing::Track,
};
use glam::{Quat, Vec3, vec3};

/// Both arms and what they hold, for an exercise with a bar on the shoulders or overhead.
pub fn barbell(rng: &mut Rng) -> (Arm, Option<Prop>) {
    let wrist = rng.weighted(&[(4, vec3(0.4, 0.06, -0.05)), (1, vec3(0.36, 0.5, 0.0))]);
    let plates = rng.range(0.04, 0.22);
    let arm = Arm::at(wrist).elbow(vec3(0.5, -1.0, -0.2)).open(0.0);
    (arm, Some(Prop::Barbell { plates }))
}

/// A long step forwards or back, a dip, and a return. Or dips with the feet left apart.
pub fn lunge(rng: &mut Rng, rest: Pose) -> Motion {
    let arm = rng.pick(&[rest.arms[0], rest.arms[0], Arm::on_hip(), swung(10.0, 95.0)]);
    let (arm, prop) = if rng.chance(0.3) {
        barbell(rng)
    } else {
        (arm, None)
    };
    let rest = rest.arms(prop.map_or(rest.arms, |_| [arm; 2]));
    let (stride, depth) = (rng.range(0.45, 1.0), rng.range(0.12, 0.45));
    let (lean, seconds) = (rng.range(0.0, 0.35), rng.range(0.45, 1.4));
    let (backwards, alternating) = (rng.chance(0.2), rng.chance(0.6));
    // How far the hips go over towards the foot that steps.
    let over = rng.range(0.45, 0.8);
    let astride = |from: Pose, front: usize, drop: f32| {
        let mut pose = from.leaning(Vec3::X * lean * drop / depth);
        let way = if backwards { -1.0 } else { 1.0 };
        pose.feet[if backwards { 1 - front } else { front }].z += way * stride;
        pose.hips += vec3(0.0, -drop, way * stride * over);
        pose.feet[1 - front].y += 0.1;
        pose.toes[1 - front] = 0.9;
        pose
    };
    let mut top = rest.arms([arm; 2]);
    let (count, stay) = (rng.pick(&[2, 1, 1, 3]), rng.sometimes(0.5, 0.0, 1.0));
    if rng.chance(0.15) {
        let poses = [astride(top, 0, 0.1), astride(top, 0, depth)];
        return dips(rng, [poses[0], poses[0], poses[1]], 3, seconds, stay).holding(prop);
    }
    // Walking lunges go on from the front foot.
    let walking = !backwards && rng.chance(0.45);
    let mut track = Track::new(rest);
    let start = track.to(0.4, top).hold(-0.2).end();
    let (mut beats, mut marks) = (Vec::new(), Vec::new());
    for number in 0..count {
        let front = if alternating || walking {
            number % 2
        } else {
            0
        };
        let bottom = astride(top, front, depth);
        let stepping = |from: Pose, side: usize| {
            let mut pose = from.mix(&bottom, 0.45);
            pose.hips.y = from.hips.y - 0.06;
            pose.feet[side].y += 0.15;
            pose
        };
        let moved = if backwards { 1 - front } else { front };
        let began = track.end();
        track
            .to(0.6 * seconds, stepping(top, moved))
            .hold(-0.3 * seconds);
        let down = track.to(seconds, bottom).end();
        if walking {
            top.hips.z += stride;
            top.feet = top.feet.map(|foot| foot + Vec3::Z * stride);
        }
        let rising = stepping(top, if walking { 1 - front } else { moved });
        track
            .hold(stay)
            .to(0.7 * seconds, rising)
            .hold(-0.3 * seconds);
        let up = track.to(0.6 * seconds, top).end();
        let phases = [0.0, 0.5, 0.5, 1.0].map(|phase| number as f32 + phase);
        marks.extend(
            [began, down, down + stay, up - 0.1 * seconds]
                .into_iter()
                .zip(phases),
        );
        beats.push(down);
        track.hold(rng.range(-0.1, 0.6));
    }
    let (span, evident) = ((start, marks[marks.len() - 1].0), beats[0] - 0.2 * seconds);
    let motion = Motion::new(track.end() + 0.3, move |time| track.at(time));
    motion
        .counted(span, beats)
        .phased(marks)
        .evident_at(evident)
        .holding(prop)
}

/// From the toes or the knees. The figure is already on the floor, and stays there.
pub fn push_up(rng: &mut Rng, rest: Pose) -> Motion {
    let (on_knees, hands_apart) = (rng.chance(0.2), rng.range(0.18, 0.45));
    let (sag, chin, elbows) = (rng.about(0.25), rng.range(-0.6, 0.2), rng.range(0.3, 1.0));
    let legs = if on_knees { 0.42 } else { 0.83 };
    let plank = |shoulders: f32| {
        let rise = (shoulders - 0.1) / (legs + 0.51);
        let along = vec3(0.0, rise, (1.0 - rise * rise).sqrt());
        let pitch = libm::acosf(rise) + sag;
        let down = Quat::from_rotation_x(-pitch) * Vec3::NEG_Y * (shoulders - 0.03);
        let arm = Arm::at(down.with_x(hands_apart.max(SHOULDER.x))).palm(Vec3::Z);
        let mut pose = rest.arms([arm.elbow(vec3(elbows, -0.7, -0.5)).flex(Vec3::Y); 2]);
        pose.hips = along * legs + vec3(0.0, -0.8, -legs - 0.1);
        (pose.spine, pose.head) = (Vec3::X * pitch, Vec3::X * chin);
        let ankle = if on_knees {
            vec3(0.08, 0.12, -0.92)
        } else {
            vec3(0.08, 0.06, -0.93)
        };
        (pose.feet, pose.toes) = (SIDES.map(|_| ankle), [1.4; 2]);
        pose
    };
    let (top, bottom) = (plank(REACH), plank(rng.range(0.18, 0.36)));
    let (seconds, stay) = (rng.scale(0.3, 1.5), rng.sometimes(0.3, 0.0, 0.5));
    dips(
        rng,
        [top, top, bottom],
        (3.0 / seconds).clamp(2.0, 6.0) as usize,
        seconds,
        stay,
    )
}
