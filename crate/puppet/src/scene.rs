//! A clip: chooses who does what before which camera, and renders its frames.

use crate::{
    actor::Actor,
    backdrop::Backdrop,
    camera::{Camera, Look},
    effects::{Disturbance, Effects},
    framing::{Framing, in_frame, moments},
    motion::{self, Entry, Kind},
    random::Rng,
    raster::{Canvas, Stroke},
    staging::{Staging, companion, passer_by, stage},
    truth::{Act, Joints},
};
use glam::{Vec2, Vec3, vec2};
use std::cell::RefCell;

/// Pixels a metre from which fingers are drawn.
const FINGER_SCALE: f32 = 75.0;
/// Parts thinner than this cast no shadow worth drawing.
const SHADOW_RADIUS: f32 = 0.036;

const HAND_RADIUS: f32 = 0.08;

thread_local! {
    static CANVAS: RefCell<Canvas> = const { RefCell::new(Canvas::empty()) };
}

/// A short drawn video. Frames can be rendered in any order and from any thread.
pub struct Scene {
    pub(crate) size: Vec2,
    pub(crate) fps: f32,
    /// The part of the actors' time that the video shows.
    pub(crate) clip: (f32, f32),
    /// In the video's time.
    pub(crate) acts: Vec<Act>,
    pub(crate) framing: Framing,
    pub(crate) has_passer_by: bool,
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
        Some(Self::choose(motion::find(action)?, None, seed))
    }

    /// Like [`Self::random`], after the end of another movement if that suits the same framing.
    pub fn random_after(before: &str, action: &str, seed: u64) -> Option<Self> {
        Some(Self::choose(
            motion::find(action)?,
            Some(motion::find(before)?),
            seed,
        ))
    }

    fn choose(entry: &Entry, before: Option<&Entry>, seed: u64) -> Self {
        let rng = &mut Rng::new(entry.name, seed);
        let framing = Framing::random(rng, entry.kind);
        let is_whole = framing == Framing::WholeBody;
        let size = random_size(rng, is_whole);
        let rates = [
            (2, 7.5),
            (2, 10.0),
            (3, 12.0),
            (6, 15.0),
            (2, 19.0),
            (3, 25.0),
            (2, 30.0),
        ];
        let (fps, wall) = (rng.weighted(&rates), rng.range(30.0, 225.0));
        let suits = |before: &&Entry| match before.kind {
            Kind::Floor | Kind::Travel | Kind::Event(_) => false,
            _ if matches!(entry.kind, Kind::Floor | Kind::Travel | Kind::Event(_)) => false,
            Kind::Body => is_whole,
            Kind::Desk => framing.is_seated(),
            // The camera is only made sure to see the hand of the later one.
            Kind::Arms | Kind::Swipe => {
                before.kind == entry.kind || (is_whole && before.kind == Kind::Arms)
            }
            Kind::Anywhere | Kind::Face => true,
        };
        let Staging {
            mut actor,
            camera,
            acts,
            clip,
        } = stage(rng, (entry, before.filter(suits)), framing, size, wall);
        let mut acts = Vec::from_iter(acts.into_iter().map(|act| act.delayed(-clip.0)));
        let body = actor.skeleton(clip.0);
        let [leading, other] =
            [0, 1].map(|side| camera.seen(body.arms[side ^ actor.leading_side()].root).x);
        if leading < other {
            acts.iter_mut().for_each(Act::mirror);
        }
        if entry.kind == Kind::Travel {
            let seen = |time: &f32| in_frame(&camera, size, actor.skeleton(*time).waist);
            let times = moments(clip, 40).filter(seen);
            let span = times.fold((clip.1, clip.0), |(from, _), time| (from.min(time), time));
            let act = &mut acts[0];
            act.span = (span.0.max(act.span.0), span.1.min(act.span.1));
            act.evident = act.evident.max(span.0 + 0.4);
        }
        let mut effects = Effects::random(rng, size);
        if let Kind::Event(disturbance) = entry.kind {
            effects.disturb(rng, disturbance, 0.0);
        } else if rng.chance(0.06) {
            use Disturbance::{Bump, Curtain, Screen};
            let disturbance = rng.pick(&[Bump, Curtain, Screen]);
            effects.disturb(rng, disturbance, 0.0);
        }
        let is_exercise = matches!(entry.kind, Kind::Body | Kind::Floor | Kind::Travel);
        if rng.chance(if is_exercise { 0.2 } else { 0.04 }) {
            let [from, to] = [clip.0, clip.1].map(|at| camera.project(actor.skeleton(at).waist));
            effects.follow(rng, (to - from).truncate(), clip.1 - clip.0);
        }
        let mut look = Look::random(rng, is_whole, fps);
        let horizon = camera.project(-Vec3::Z * rng.range(1.0, 5.0)).y;
        let mut backdrop = Backdrop::random(rng, size, effects.margin(), wall, horizon);
        if rng.chance(0.12) {
            // Lit from the camera, or else a silhouette: either way there is no texture to follow.
            let (tone, behind) = rng.pick(&[(130.0, 50.0), (130.0, 50.0), (50.0, 200.0)]);
            actor.figure.outfit = actor.figure.outfit.in_one_grey(tone * rng.range(0.7, 1.3));
            backdrop = Backdrop::filled(size, effects.margin(), behind * rng.range(0.3, 1.2));
            look.light *= rng.range(0.1, 0.8);
            (look.falloff, look.shadow) = (rng.range(0.3, 1.8), None);
            look.shimmer = rng.range(0.0, 0.3);
        }
        let mut actors = Vec::from_iter((framing != Framing::Empty).then_some(actor));
        let has_passer_by =
            entry.kind != Kind::Travel && framing != Framing::Empty && rng.chance(0.08);
        if has_passer_by {
            let may_be_in_front = is_whole && camera.eye.z > 2.5;
            actors.push(passer_by(rng, wall, clip, may_be_in_front));
        } else if is_whole && rng.chance(if entry.kind.needs_hand() { 0.04 } else { 0.1 }) {
            actors.push(companion(rng, entry, wall, actors[0].heading));
        }
        Self {
            size,
            fps,
            clip,
            acts,
            framing,
            has_passer_by,
            actors,
            camera,
            look,
            backdrop,
            effects,
        }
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

    /// What the main figure does, in order.
    pub fn acts(&self) -> &[Act] {
        &self.acts
    }

    /// Whether someone else walks by.
    pub fn has_passer_by(&self) -> bool {
        self.has_passer_by
    }

    /// The figure, if it is alone, at each of these seconds of the video. Its sides keep one order.
    pub fn joints<const N: usize>(&self, seconds: [f32; N]) -> Option<[Joints; N]> {
        let [actor] = &self.actors[..] else {
            return None;
        };
        let bodies = seconds.map(|time| actor.skeleton(self.clip.0 + time));
        let [one, other] = bodies[0].arms.map(|arm| self.camera.seen(arm.root).x);
        Some(bodies.map(|body| Joints::new(&body, &self.camera, usize::from(other < one))))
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
        let strokes = self.strokes(&camera, frame, self.clip.0 + time);
        let hands = self.covered_by_hands(self.clip.0 + time - self.effects.pumping.1);
        CANVAS.with_borrow_mut(|canvas| {
            canvas.reset(self.width(), self.height());
            self.backdrop.paint(canvas, shift, zoom);
            self.effects.paint_patch(canvas, time);
            canvas.draw(&strokes);
            self.effects.develop(canvas, frame, time, hands, grey);
        });
    }

    /// About what share of the picture the hands cover.
    fn covered_by_hands(&self, time: f32) -> f32 {
        let Some(actor) = self.actors.first().filter(|_| self.framing.is_seated()) else {
            return 0.0;
        };
        let share = |hand: Vec3| {
            let pixel = self.camera.project(hand);
            let radius = HAND_RADIUS * self.camera.focal / pixel.z.max(2.0 * HAND_RADIUS);
            let [low, high] =
                [-radius, radius].map(|by| (pixel.truncate() + by).clamp(Vec2::ZERO, self.size));
            ((high - low) / self.size).element_product()
        };
        let arms = actor.skeleton(time).arms;
        arms.iter()
            .map(|arm| share(arm.extremity()))
            .sum::<f32>()
            .min(1.0)
    }

    /// Shadows first, then the parts of every actor from far to near.
    fn strokes(&self, camera: &Camera, frame: usize, time: f32) -> Vec<Stroke> {
        let rng = &mut Rng::new("shimmer", frame as u64);
        let (mut strokes, mut solids) = (Vec::with_capacity(96), Vec::with_capacity(64));
        for actor in &self.actors {
            let distance = self.camera.eye.distance(actor.place + Vec3::Y * 1.2);
            let detailed = self.camera.focal / distance > FINGER_SCALE;
            let [now, later] =
                [time, time + self.look.shutter].map(|at| actor.parts(at, camera.eye, detailed));
            // A step towards a lamp by the camera brightens the figure, until the exposure answers.
            let first = self.camera.seen(actor.skeleton(self.clip.0).chest).z;
            let chest = camera.seen(now[0].ends[0]).z;
            let chest = first.clamp(chest - 0.4, chest + 0.7);
            for (index, (part, later)) in now.iter().zip(&later).enumerate() {
                let stroke = camera.stroke([part, later], &self.look, index, chest);
                solids.extend(stroke.map(|stroke| {
                    Stroke {
                        radii: stroke.radii.map(|radius| {
                            (radius + rng.about(self.look.shimmer)).max(0.5 * radius)
                        }),
                        ..stroke
                    }
                }));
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

fn random_size(rng: &mut Rng, is_whole_body: bool) -> Vec2 {
    let crops = if is_whole_body { 4 } else { 0 };
    let shape = rng.weighted(&[
        (12, vec2(160.0, 120.0)),
        (5, vec2(184.0, 104.0)),
        (1, vec2(120.0, 160.0)),
        (1, vec2(104.0, 184.0)),
        (crops, vec2(48.0, 64.0)),
    ]);
    shape
        * if shape.y > 64.0 {
            rng.weighted(&[(5, 1.0), (1, 0.5)])
        } else {
            1.0
        }
}
