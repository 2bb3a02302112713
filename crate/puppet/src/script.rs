//! One standing figure doing several things in turn, for demonstrations and fixtures.

use crate::{
    Framing, Scene,
    actor::Actor,
    backdrop::Backdrop,
    camera::{Camera, Look},
    effects::Effects,
    figure::Figure,
    motion::{self, ACTIONS, EVERYDAY, Kind, Motion},
    pose::Pose,
    random::Rng,
    skeleton::Build,
    timing::ease,
    truth::Act,
    wardrobe::Outfit,
};
use glam::{Vec3, vec2};
use std::{
    f32::consts::{PI, TAU},
    ops::RangeInclusive,
};

/// Seconds of rest before the first movement and after the last; twice this lies between two.
const REST: f32 = 0.9;
const SIDES: RangeInclusive<usize> = 16..=4096;
const RATES: RangeInclusive<u32> = 1..=240;

/// What to film, and in which format.
pub struct Script<'a> {
    /// Names from `ACTIONS` and `EVERYDAY`.
    pub actions: &'a [&'a str],
    pub seed: u64,
    pub width: usize,
    pub height: usize,
    pub fps: u32,
    /// The usual form of each action in a tidy, noiseless studio, not a random style and room.
    pub clean: bool,
}

impl Script<'_> {
    /// The scene.
    ///
    /// # Errors
    /// A message for the user, if a name, the size or the rate cannot be filmed.
    pub fn scene(&self) -> Result<Scene, String> {
        if !(SIDES.contains(&self.width) && SIDES.contains(&self.height)) {
            let (low, high) = SIDES.into_inner();
            return Err(format!("width and height must be from {low} to {high}"));
        }
        if !RATES.contains(&self.fps) {
            let (low, high) = RATES.into_inner();
            return Err(format!("the frame rate must be from {low} to {high}"));
        }
        let size = vec2(self.width as f32, self.height as f32);
        let rng = &mut Rng::new("script", self.seed);
        let (style, wall) = match self.clean {
            true => (&mut Rng::typical(), 230.0),
            false => (&mut Rng::new("style", self.seed), rng.range(60.0, 220.0)),
        };
        let mut effects = match self.clean {
            true => Effects::none(size),
            false => Effects::random(rng, size),
        };
        let (motion, acts) = self.perform(style, &mut effects)?;
        let figure = match self.clean {
            true => Figure {
                build: Build::random(style),
                outfit: Outfit::neat(rng),
            },
            false => Figure::random(rng, wall),
        };
        let mut actor = Actor::new(style, figure, motion, 0.0);
        actor.mirrored = false;

        // Leaves room for hands overhead at the top of a jump.
        let scale = (size.y / 2.55).min(size.x / 2.0);
        let mut camera = Camera::new(Vec3::Y * 1.12, 4.5, style.range(0.0, 0.2), 0.0, scale);
        camera.centre = size / 2.0;
        let (margin, horizon) = (effects.margin(), camera.project(-Vec3::Z * 3.0).y);
        let (look, backdrop) = match self.clean {
            true => (Look::studio(), Backdrop::studio(size, margin, horizon)),
            false => (
                Look::random(rng, true, self.fps as f32),
                Backdrop::random(rng, size, margin, wall, horizon),
            ),
        };
        Ok(Scene {
            size,
            fps: self.fps as f32,
            clip: (0.0, actor.motion.length),
            acts,
            framing: Framing::WholeBody,
            has_passer_by: false,
            actors: vec![actor],
            camera,
            look,
            backdrop,
            effects,
        })
    }

    /// Joins the movements into one, turning to each one's best side during the rest before it.
    fn perform(&self, rng: &mut Rng, effects: &mut Effects) -> Result<(Motion, Vec<Act>), String> {
        let rest = Pose::standing(rng);
        let (mut motions, mut acts, mut time) = (Vec::new(), Vec::new(), REST);
        for name in self.actions {
            let entry = motion::find(name).ok_or_else(|| {
                let known = [ACTIONS, EVERYDAY].concat().join(", ");
                format!("there is no action \"{name}\"; choose from {known}")
            })?;
            let motion = match entry.kind {
                Kind::Travel => motion::walk::round_trip(rng, rest),
                _ => (entry.make)(rng, rest),
            };
            if let Kind::Event(disturbance) = entry.kind {
                effects.disturb(rng, disturbance, time);
            }
            acts.push(Act::new(entry.name, &motion).delayed(time));
            let length = motion.length;
            motions.push((time, entry.best_heading, motion));
            time += length + 2.0 * REST;
        }
        if acts.is_empty() {
            return Err("name at least one action".into());
        }
        let pose = move |time: f32| {
            let at = |(start, heading, motion): &(f32, f32, Motion)| {
                let mut pose = (motion.pose)(time - start);
                pose.place = glam::Quat::from_rotation_y(*heading) * pose.place;
                pose.heading = (pose.heading + heading + PI).rem_euclid(TAU) - PI;
                pose
            };
            let current = motions.partition_point(|act| act.0 <= time).max(1) - 1;
            let pose = at(&motions[current]);
            motions.get(current + 1).map_or(pose, |next| {
                pose.mix(
                    &at(next),
                    ease(time, next.0 - 1.8 * REST, next.0 - 0.2 * REST),
                )
            })
        };
        Ok((Motion::new(time - REST, pose), acts))
    }
}
