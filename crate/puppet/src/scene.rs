//! A clip: chooses who does what before which camera, and renders its frames.

use crate::{
    actor::Actor,
    backdrop::Backdrop,
    camera::{Camera, Look},
    dice::Dice,
    effects::Effects,
    figure::Figure,
    framing::{Framing, in_frame, moments, shows_hand},
    motion::{self, ACTIONS, Entry, Kind, Motion},
    pose::{Arm, Pose},
    raster::{Canvas, Stroke},
    skeleton::Build,
    wardrobe::Outfit,
};
use glam::{Vec2, Vec3, vec2, vec3};
use std::{
    cell::RefCell,
    f32::consts::{FRAC_PI_2, PI},
};

/// Pixels a metre from which fingers are drawn.
const FINGER_SCALE: f32 = 75.0;
/// Parts thinner than this cast no shadow worth drawing.
const SHADOW_RADIUS: f32 = 0.036;

thread_local! {
    static CANVAS: RefCell<Canvas> = const { RefCell::new(Canvas::empty()) };
}

/// A short drawn video. Frames can be rendered in any order and from any thread.
pub struct Scene {
    pub(crate) size: Vec2,
    pub(crate) fps: f32,
    /// The part of the actors' time that the video shows.
    pub(crate) clip: (f32, f32),
    /// In the actors' time.
    pub(crate) span: (f32, f32),
    pub(crate) repetitions: usize,
    pub(crate) framing: Framing,
    pub(crate) actors: Vec<Actor>,
    pub(crate) camera: Camera,
    pub(crate) look: Look,
    pub(crate) backdrop: Backdrop,
    pub(crate) effects: Effects,
}

impl Scene {
    /// A clip of a name from `ACTIONS` or `EVERYDAY`, the same for the same seed.
    /// Returns `None` for any other name.
    pub fn random(action: &str, seed: u64) -> Option<Self> {
        let entry = motion::find(action)?;
        let dice = &mut Dice::new(action, seed);
        let size = dice.weighted(&[
            (14, vec2(160.0, 120.0)),
            (4, vec2(184.0, 104.0)),
            (1, vec2(120.0, 160.0)),
            (1, vec2(104.0, 184.0)),
        ]) * dice.weighted(&[(4, 1.0), (1, 0.5)]);
        let fps = dice.pick(&[15.0, 25.0, 30.0]);
        let framing = Framing::random(dice, entry.kind);
        let wall = dice.range(45.0, 225.0);
        let (actor, camera, clip) = stage(dice, entry, framing, size, wall);

        let mut span = overlap(actor.motion.span, clip);
        if entry.kind == Kind::Travel {
            let seen = |time: &f32| in_frame(&camera, size, actor.skeleton(*time).waist);
            let times = moments(clip, 40).filter(seen);
            span = times.fold((clip.1, clip.0), |(from, _), time| (from.min(time), time));
        }
        let beats = actor.motion.beats.iter();
        let beats = beats
            .filter(|beat| (span.0..=span.1).contains(beat))
            .count();
        let mut effects = Effects::random(dice, size);
        if let Kind::Event(disturbance) = entry.kind {
            effects.disturb(dice, disturbance, 0.0);
            span = clip;
        }
        let mut actors = Vec::from_iter((framing != Framing::Empty).then_some(actor));
        if matches!(entry.kind, Kind::Arms | Kind::Body)
            && ACTIONS.contains(&action)
            && dice.chance(0.1)
        {
            actors.push(passer_by(dice, wall, clip));
        }
        let horizon = camera.project(-Vec3::Z * dice.range(1.0, 5.0)).y;
        Some(Self {
            size,
            fps,
            clip,
            span,
            repetitions: if ACTIONS.contains(&action) { beats } else { 0 },
            framing,
            actors,
            camera,
            look: Look::random(dice, framing == Framing::WholeBody),
            backdrop: Backdrop::random(dice, size, effects.margin(), wall, horizon),
            effects,
        })
    }

    pub fn width(&self) -> usize {
        self.size.x as usize
    }

    pub fn height(&self) -> usize {
        self.size.y as usize
    }

    pub fn fps(&self) -> f64 {
        self.fps.into()
    }

    pub fn frames(&self) -> usize {
        ((self.clip.1 - self.clip.0) * self.fps).ceil() as usize
    }

    /// The seconds of the video in which the action goes on, without raising and lowering the arms.
    pub fn span(&self) -> (f64, f64) {
        let [from, to] = [self.span.0, self.span.1].map(|time| (time - self.clip.0).into());
        (from, to)
    }

    /// Swings to and fro, blows, claps, jumps, dips or steps in the span; 0 for everyday movement.
    pub fn repetitions(&self) -> usize {
        self.repetitions
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// Replaces the contents of `grey` with a frame, row by row, in the full range 0 to 255.
    pub fn render(&self, frame: usize, grey: &mut Vec<u8>) {
        let time = frame as f32 / self.fps;
        let (shift, zoom) = self.effects.view(time);
        let mut camera = self.camera;
        camera.focal *= zoom;
        camera.centre += (camera.centre - self.size / 2.0) * (zoom - 1.0) + shift;
        let strokes = self.strokes(&camera, self.clip.0 + time);
        CANVAS.with_borrow_mut(|canvas| {
            canvas.reset(self.width(), self.height());
            self.backdrop.paint(canvas, shift, zoom);
            self.effects.paint_patch(canvas, time);
            canvas.draw(&strokes);
            self.effects.develop(canvas, frame, time, grey);
        });
    }

    /// Shadows first, then the parts of every actor from far to near.
    fn strokes(&self, camera: &Camera, time: f32) -> Vec<Stroke> {
        let (mut strokes, mut solids) = (Vec::with_capacity(96), Vec::with_capacity(64));
        for actor in &self.actors {
            let distance = self.camera.eye.distance(actor.place + Vec3::Y * 1.2);
            let detailed = self.camera.focal / distance > FINGER_SCALE;
            let [now, later] =
                [time, time + self.look.shutter].map(|at| actor.parts(at, camera.eye, detailed));
            for (index, (part, later)) in now.iter().zip(&later).enumerate() {
                solids.extend(camera.stroke(part, later, &self.look, index));
                let shadow = self.look.shadow.as_ref();
                let shadow = shadow.filter(|_| part.radii[0] > SHADOW_RADIUS);
                strokes.extend(shadow.and_then(|shadow| camera.shadow(part, shadow)));
            }
        }
        let depth = |stroke: &Stroke| stroke.ends[0].z + stroke.ends[1].z;
        solids.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        strokes.append(&mut solids);
        strokes
    }
}

fn overlap(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.max(b.0), a.1.min(b.1))
}

pub(crate) fn random_figure(dice: &mut Dice, wall: f32) -> Figure {
    Figure {
        build: Build::random(dice),
        outfit: Outfit::random(dice, wall),
    }
}

/// Draws performances and cameras until the action can be seen.
fn stage(
    dice: &mut Dice,
    entry: &Entry,
    framing: Framing,
    size: Vec2,
    wall: f32,
) -> (Actor, Camera, (f32, f32)) {
    loop {
        let rest = resting_pose(dice, entry.kind, framing);
        let motion = (entry.make)(dice, rest);
        let clip = choose_clip(dice, entry, &motion);
        let heading = choose_heading(dice, entry, framing);
        let figure = random_figure(dice, wall);
        let actor = Actor::new(dice, figure, motion, heading);
        let span = overlap(actor.motion.span, clip);
        // Several cameras for each performance, so that wide styles are not weeded out.
        for _ in 0..5 {
            let camera = framing.camera(dice, entry.kind, &actor, clip, size);
            if entry.kind != Kind::Arms || shows_hand(&camera, size, &actor, span) {
                return (actor, camera, clip);
            }
        }
    }
}

fn resting_pose(dice: &mut Dice, kind: Kind, framing: Framing) -> Pose {
    let seated = match framing {
        Framing::Laptop | Framing::CloseUp => true,
        Framing::WaistUp => dice.chance(0.3),
        _ => false,
    };
    let rest = if seated {
        Pose::seated(dice)
    } else {
        Pose::standing(dice)
    };
    if seated || kind == Kind::Body || dice.chance(0.8) {
        return rest;
    }
    let clasped = Arm::at(vec3(0.06, -0.43, 0.17));
    rest.arms([dice.pick(&[Arm::on_hip(), Arm::in_pocket(), clasped]); 2])
}

fn choose_heading(dice: &mut Dice, entry: &Entry, framing: Framing) -> f32 {
    match framing {
        Framing::Laptop | Framing::CloseUp => {
            dice.weighted(&[(4, 0.4), (1, 1.0)]) * dice.about(1.0)
        }
        _ if entry.kind == Kind::Travel && dice.chance(0.4) => {
            dice.sign() * FRAC_PI_2 + dice.about(0.3)
        }
        _ if dice.chance(entry.frontal) => dice.about(0.6),
        Framing::WaistUp => dice.range(-1.7, 1.7),
        _ => dice.range(-PI, PI),
    }
}

/// The stretch of a motion to show: from rest, or from the middle of one that goes on long enough.
fn choose_clip(dice: &mut Dice, entry: &Entry, motion: &Motion) -> (f32, f32) {
    let (from, to) = motion.span;
    let seconds = dice.range(2.0, 4.0);
    if entry.kind == Kind::Travel {
        return motion.span;
    }
    let once = motion.beats.len() == 1;
    if !once && to - from > 2.4 && dice.chance(0.6) {
        let start = dice.range(from, (to - seconds * 0.8).max(from + 0.2));
        return (start, start + seconds);
    }
    let start = -dice.range(0.0, 0.4);
    // A lone action is shown whole, and a repeated one up to its second beat.
    let needed = if once { Some(&to) } else { motion.beats.get(1) };
    let end = needed
        .map_or(0.0, |time| time + 0.2)
        .max((start + seconds).min(motion.length + 0.3));
    (start.max(end - 4.5), end)
}

fn passer_by(dice: &mut Dice, wall: f32, clip: (f32, f32)) -> Actor {
    let rest = Pose::standing(dice);
    let walk = motion::walk::walk(dice, rest);
    let delay = dice.range(clip.0, clip.1) - walk.length / 2.0;
    let delayed = Motion::new(walk.length, move |time| (walk.pose)(time - delay));
    let heading = dice.sign() * FRAC_PI_2 + dice.about(0.25);
    let figure = random_figure(dice, wall);
    let mut actor = Actor::new(dice, figure, delayed, heading);
    actor.place = vec3(dice.about(0.8), 0.0, -dice.range(3.0, 5.5));
    actor
}
