//! Swiping: a raise, one stroke across, and a return. Only the stroke counts.

use super::Motion;
use crate::{
    pose::{Arm, Pose, REACH, SHOULDER, ray},
    random::Rng,
    timing::{Track, ease},
};
use glam::{FloatExt, Quat, Vec3, vec3};

/// The arm at each point of a stroke, from its outer end at 0 to its inner end at 1.
type Path = Box<dyn Fn(f32) -> Arm + Send + Sync>;

/// The whole arm swings about the shoulder.
fn from_shoulder(rng: &mut Rng, seated: bool) -> Path {
    let (outer, inner) = (rng.range(0.45, 1.45), -rng.range(0.3, 1.15));
    let lowest = if seated { -0.1 } else { -0.35 };
    let (level, slope, arch) = (
        rng.range(lowest, 0.4),
        rng.about(0.5),
        rng.range(-0.05, 0.3),
    );
    let lengths = [rng.range(0.6, 1.0), rng.range(0.55, 0.95)];
    Box::new(move |done| {
        let pitch = level + slope * (done - 0.5) + arch * 4.0 * done * (1.0 - done);
        let turn = Quat::from_rotation_y(outer.lerp(inner, done)) * Quat::from_rotation_x(-pitch);
        Arm::at(SHOULDER + turn * Vec3::Z * REACH * lengths[0].lerp(lengths[1], done))
    })
}

/// The forearm swings like a wiper, from an elbow that stays low.
fn from_elbow(rng: &mut Rng, seated: bool) -> Path {
    let (outer, inner) = (rng.range(110.0, 165.0), rng.range(210.0, 265.0));
    let (raised, carried) = (rng.range(10.0, 45.0), rng.range(5.0, 50.0));
    let forward = (
        rng.range(15.0, 65.0),
        rng.range(10.0, if seated { 45.0 } else { 62.0 }),
    );
    Box::new(move |done| {
        let upper = ray(raised - carried * done, forward.0 + 15.0 * done);
        Arm::along(upper, ray(outer.lerp(inner, done), forward.1))
    })
}

/// The hand slides along a line, as over a screen.
fn straight(rng: &mut Rng, seated: bool) -> Path {
    let middle = rng.within(
        [0.02, if seated { -0.1 } else { -0.2 }, 0.24],
        [0.22, 0.16, 0.46],
    );
    let half = vec3(rng.range(if seated { 0.1 } else { 0.17 }, 0.3), 0.0, 0.0);
    let half = half + rng.offset(0.0, 0.35, 0.4) * half.x;
    let arch = rng.range(-0.02, 0.06);
    Box::new(move |done| {
        Arm::at(middle + half * (1.0 - 2.0 * done) + Vec3::Y * arch * 4.0 * done * (1.0 - done))
    })
}

/// With limb 0, away from the body's middle or towards it.
fn swipe(rng: &mut Rng, rest: Pose, outwards: bool) -> Motion {
    let seated = rest.is_seated();
    let path = rng.pick(&[from_shoulder, from_shoulder, from_elbow, straight])(rng, seated);
    let (upright, whip) = (rng.sometimes(0.7, 0.2, 1.6), rng.sometimes(0.7, 0.1, 1.1));
    let palm = rng.pick(&[-Vec3::X, vec3(-0.7, 0.0, 0.7), Vec3::Z, -Vec3::Y]);
    let (open, pointing) = (rng.range(0.65, 1.0), rng.chance(0.1));
    let (twist, glance) = (rng.sometimes(0.6, 0.0, 0.4), rng.range(-1.0, 0.6));
    let at = move |done: f32| {
        let inwards = if outwards { 1.0 - done } else { done };
        let flex = vec3(whip * (1.0 - 2.0 * inwards), upright, 0.0);
        let arm = path(inwards).flex(flex).palm(palm).open(open);
        let turn = Vec3::Y * twist * (0.5 - inwards);
        let body = rest.leaning(turn).looking(turn * glance);
        body.arm(if pointing { arm.pointing() } else { arm })
    };

    let (seconds, count) = (
        rng.scale(0.25, 0.95),
        rng.weighted(&[(7, 1), (2, 2), (1, 3)]),
    );
    let (before, after) = (rng.sometimes(0.4, 0.1, 0.6), rng.sometimes(0.5, 0.1, 0.7));
    // Between strokes the hand drops, or draws in to the chest, or rests and goes back as it came.
    let (dropped, retraced) = (rng.range(0.35, 1.0), rng.chance(0.12));
    let mut track = Track::new(rest);
    let mut strokes = Vec::new();
    for number in 0..count {
        if rng.chance(0.45) {
            // The hand comes up near the middle and winds up, which looks like half a wave.
            let raised = rest.mix(&at(rng.range(0.15, 0.6)), rng.range(0.6, 1.0));
            track.to(rng.range(0.3, 0.6), raised).hold(-0.15);
            track.to(rng.range(0.3, 0.5), at(-rng.range(0.0, 0.15)));
            track.hold(-0.05).to(0.2, at(0.0)).hold(-0.1);
        } else {
            track.to(rng.range(0.35, 0.9), at(0.0));
        }
        track.hold(before + rng.range(-0.2, 0.0));
        let (start, length) = (track.end(), seconds * rng.range(0.88, 1.12));
        strokes.push((start, start + length));
        track.to(length, at(1.0));
        if retraced {
            track.hold(rng.range(0.3, 0.7));
            track.to(length * rng.range(1.1, 1.8), rest.mix(&at(0.2), 0.85));
        } else {
            track.hold(after + rng.range(-0.15, 0.0));
        }
        if number + 1 < count && !retraced {
            track.to(rng.range(0.35, 0.7), at(0.5).mix(&rest, dropped));
            track.hold(rng.range(-0.2, 0.1) + rng.sometimes(0.3, 0.1, 0.6));
        }
    }
    track.to(rng.range(0.4, 1.0), rest);
    let (span, length) = ((strokes[0].0, strokes[count - 1].1), track.end());
    // The hand has all but stopped a little before the stroke's last moment.
    let ends = strokes.iter().map(|(start, end)| start.lerp(*end, 0.87));
    let ends = ends.collect();
    let pose = move |time: f32| {
        // The track goes straight from end to end, and this bows it to the path.
        let mut pose = track.at(time);
        for &(start, end) in strokes
            .iter()
            .filter(|(start, end)| (*start..*end).contains(&time))
        {
            let done = ease(time, start, end);
            let chord = at(0.0).mix(&at(1.0), done).arms[0].wrist;
            pose.arms[0].wrist += at(done).arms[0].wrist - chord;
        }
        pose
    };
    Motion::new(length, pose).counted(span, ends)
}

/// Towards +x or −x, with either hand. Most people use the right.
fn towards(rng: &mut Rng, rest: Pose, sign: f32) -> Motion {
    if rng.chance(0.35) {
        return swipe(rng, rest, sign > 0.0).by_hand(0);
    }
    let motion = swipe(rng, rest.mirrored(), sign < 0.0);
    let pose = motion.pose;
    let motion = Motion {
        pose: Box::new(move |time| pose(time).mirrored()),
        ..motion
    };
    motion.by_hand(1)
}

/// To the person's own left.
pub fn left(rng: &mut Rng, rest: Pose) -> Motion {
    towards(rng, rest, 1.0)
}

pub fn right(rng: &mut Rng, rest: Pose) -> Motion {
    towards(rng, rest, -1.0)
}
