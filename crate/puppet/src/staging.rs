//! Chooses a performance, the part of it to show, and a camera that can see it.

use crate::{
    actor::Actor,
    camera::Camera,
    figure::Figure,
    framing::{Framing, shows_hand},
    motion::{self, Entry, Kind, Motion},
    pose::{Arm, Pose},
    random::Rng,
    truth::Act,
};
use glam::{Vec2, vec3};
use std::f32::consts::{FRAC_PI_2, PI};

pub struct Staging {
    pub actor: Actor,
    pub camera: Camera,
    /// In the actor's time, as the clip is.
    pub acts: Vec<Act>,
    pub clip: (f32, f32),
}

/// Draws performances and cameras until the actions can be seen. The first entry decides the
/// framing and the heading, and `before` is done just before it.
pub fn stage(
    rng: &mut Rng,
    (entry, before): (&Entry, Option<&Entry>),
    framing: Framing,
    size: Vec2,
    wall: f32,
) -> Staging {
    loop {
        let rest = resting_pose(rng, entry.kind, framing);
        let mut motion = (entry.make)(rng, rest);
        let mut clip = choose_clip(rng, entry, &motion);
        let mut acts = vec![Act::new(entry.name, &motion)];
        if let Some(before) = before {
            let earlier = (before.make)(rng, rest);
            // Without a pause, one begins before the other has settled.
            let delay = match rng.chance(0.4) {
                true => earlier.span.1 - motion.span.0 + rng.range(0.3, 0.7),
                false => earlier.length + rng.range(-0.2, 0.8),
            };
            let start = (delay - rng.range(1.5, 3.0)).max(0.0);
            clip = (start, delay + clip.1.min(motion.evident + 2.0));
            acts = vec![
                Act::new(before.name, &earlier),
                acts.remove(0).delayed(delay),
            ];
            motion = earlier.then(motion, delay);
        }
        let heading = choose_heading(rng, entry, framing);
        let figure = Figure::random(rng, wall);
        let actor = Actor::new(rng, figure, motion, heading);
        let span = acts[acts.len() - 1].span;
        let span = (span.0.max(clip.0), span.1.min(clip.1));
        // Several cameras for each performance, so that wide styles are not weeded out.
        for _ in 0..5 {
            let camera = framing.camera(rng, entry.kind, &actor, clip, size);
            if !entry.kind.needs_hand() || shows_hand(&camera, size, &actor, span) {
                return Staging {
                    actor,
                    camera,
                    acts,
                    clip,
                };
            }
        }
    }
}

fn resting_pose(rng: &mut Rng, kind: Kind, framing: Framing) -> Pose {
    let seated = match framing {
        _ if framing.is_seated() => true,
        Framing::WaistUp => rng.chance(0.3),
        _ => false,
    };
    let rest = if seated {
        Pose::seated(rng)
    } else {
        Pose::standing(rng)
    };
    if seated || kind == Kind::Body || rng.chance(0.8) {
        return rest;
    }
    let clasped = Arm::at(vec3(0.06, -0.43, 0.17));
    rest.arms([rng.pick(&[Arm::on_hip(), Arm::in_pocket(), clasped]); 2])
}

fn choose_heading(rng: &mut Rng, entry: &Entry, framing: Framing) -> f32 {
    match framing {
        _ if entry.kind == Kind::Swipe => rng.about(0.55),
        _ if framing.is_seated() => rng.weighted(&[(4, 0.4), (1, 1.0)]) * rng.about(1.0),
        _ if entry.kind == Kind::Travel && rng.chance(0.4) => {
            rng.sign() * FRAC_PI_2 + rng.about(0.3)
        }
        _ if rng.chance(entry.frontal) => rng.about(0.6),
        Framing::WaistUp => rng.range(-1.7, 1.7),
        _ => rng.range(-PI, PI),
    }
}

/// The stretch of a motion to show: from rest, or from the middle of one that goes on long enough.
fn choose_clip(rng: &mut Rng, entry: &Entry, motion: &Motion) -> (f32, f32) {
    let (from, to) = motion.span;
    let seconds = rng.range(2.0, 4.0);
    if entry.kind == Kind::Travel {
        return (0.0, motion.length);
    }
    let repeats = motion.beats.len() != 1 && entry.kind != Kind::Swipe;
    if repeats && to - from > 2.4 && rng.chance(0.45) {
        let start = rng.range(from, (to - seconds * 0.8).max(from + 0.2));
        return (start, start + seconds);
    }
    // Some clips begin when the figure is already getting ready.
    let start = rng.range(-0.4, 0.0) + rng.sometimes(0.25, 0.0, from + 0.3).min(from + 0.2);
    let end = (motion.length + 0.2).min(start + rng.range(3.0, 6.0));
    (start, end.max(motion.evident + 0.5))
}

/// Someone beside or behind the main figure, who does the same or only stands there.
pub fn companion(rng: &mut Rng, entry: &Entry, wall: f32, heading: f32) -> Actor {
    let joins_in = matches!(entry.kind, Kind::Body | Kind::Travel) && rng.chance(0.6);
    let idle = motion::find(rng.pick(&["talk", "shift-weight", "look-around"]));
    let (entry, rest) = (
        idle.filter(|_| !joins_in).unwrap_or(entry),
        Pose::standing(rng),
    );
    let (motion, figure) = ((entry.make)(rng, rest), Figure::random(rng, wall));
    let heading = heading + rng.about(0.6);
    let mut actor = Actor::new(rng, figure, motion, heading);
    actor.place = vec3(rng.sign() * rng.range(0.8, 1.8), 0.0, -rng.range(0.0, 2.0));
    actor
}

/// Someone who walks across, usually behind the main figure.
pub fn passer_by(rng: &mut Rng, wall: f32, clip: (f32, f32), may_be_in_front: bool) -> Actor {
    let rest = Pose::standing(rng);
    let walk = motion::walk::walk(rng, rest);
    let delay = rng.range(clip.0, clip.1) - walk.length / 2.0;
    let delayed = Motion::new(walk.length, move |time| (walk.pose)(time - delay));
    let heading = rng.sign() * FRAC_PI_2 + rng.about(0.25);
    let figure = Figure::random(rng, wall);
    let mut actor = Actor::new(rng, figure, delayed, heading);
    let depth = match may_be_in_front && rng.chance(0.3) {
        true => rng.range(0.5, 0.9),
        false => -rng.range(1.2, 5.5),
    };
    actor.place = vec3(rng.about(0.8), 0.0, depth);
    actor
}
