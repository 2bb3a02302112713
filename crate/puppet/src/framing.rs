//! Where the camera stands, and whether it can see the action from there.

use crate::{
    actor::Actor,
    camera::{Camera, NEAREST},
    motion::Kind,
    random::Rng,
};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

const BODY_HEIGHT: f32 = 1.75;
const HEAD_HEIGHT: f32 = 0.24;

/// How much of the person is in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Framing {
    WholeBody,
    WaistUp,
    /// Seated at a webcam: head and shoulders, with hands entering from below.
    Laptop,
    /// At arm's length from a webcam. A hand can fill the picture, and the face may be out of it.
    Near,
    /// Little but the face.
    CloseUp,
    /// Nobody is there.
    Empty,
}

/// Evenly spread times over a span.
pub fn moments((from, to): (f32, f32), count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| from + (to - from) * (index as f32 + 0.5) / count as f32)
}

pub fn in_frame(camera: &Camera, size: Vec2, point: Vec3) -> bool {
    let seen = camera.project(point);
    seen.z > NEAREST && seen.xy().cmpge(Vec2::ZERO).all() && seen.xy().cmplt(size).all()
}

impl Framing {
    pub(crate) fn random(rng: &mut Rng, kind: Kind) -> Self {
        use Framing::*;
        rng.weighted(match kind {
            Kind::Body | Kind::Floor | Kind::Travel => &[(1, WholeBody)],
            Kind::Arms | Kind::Swipe | Kind::Anywhere => {
                &[(9, WholeBody), (3, WaistUp), (4, Laptop), (4, Near)]
            }
            Kind::Desk => &[(1, Laptop), (1, Near)],
            Kind::Face => &[
                (2, WholeBody),
                (2, WaistUp),
                (3, Laptop),
                (1, Near),
                (2, CloseUp),
            ],
            Kind::Event(_) => &[(1, WholeBody), (2, Laptop), (3, Empty)],
        })
    }

    pub(crate) fn is_seated(self) -> bool {
        matches!(self, Self::Laptop | Self::Near | Self::CloseUp)
    }

    /// A camera for what the actor does during `clip`.
    pub(crate) fn camera(
        self,
        rng: &mut Rng,
        kind: Kind,
        actor: &Actor,
        clip: (f32, f32),
        size: Vec2,
    ) -> Camera {
        let head = actor.skeleton(0.0).head;
        // In a portrait picture the width is what limits a close figure.
        let height = size.y.min(size.x * 1.15);
        let (scale, distance, elevation, head_level) = match self {
            Self::WholeBody | Self::Empty => return whole_body(rng, kind, actor, clip, size),
            Self::WaistUp => {
                let scale = height / rng.range(0.95, 1.45);
                let elevation = rng.range(-0.2, 0.35);
                (scale, rng.range(1.1, 3.0), elevation, rng.range(0.2, 0.42))
            }
            Self::Laptop => {
                let scale = height * rng.scale(0.25, 0.45) / HEAD_HEIGHT;
                let distance = height * rng.range(1.0, 1.55) / scale;
                (
                    scale,
                    distance,
                    rng.range(-0.35, 0.2),
                    rng.range(0.27, 0.55),
                )
            }
            Self::Near => {
                let distance = rng.range(0.42, 0.8);
                let scale = height * rng.range(0.8, 1.45) / distance;
                (
                    scale,
                    distance,
                    rng.range(-0.5, 0.15),
                    rng.range(-0.05, 0.65),
                )
            }
            Self::CloseUp => {
                let scale = height * rng.range(0.48, 0.85) / HEAD_HEIGHT;
                let elevation = rng.about(0.3);
                (
                    scale,
                    rng.range(0.45, 1.0),
                    elevation,
                    rng.range(0.35, 0.52),
                )
            }
        };
        let mut camera = Camera::new(head, distance, elevation, rng.about(0.06), scale);
        let aside = if self == Self::Near { 0.45 } else { 0.24 };
        camera.centre = size * vec2(0.5 + rng.about(aside), head_level);
        camera
    }
}

fn whole_body(rng: &mut Rng, kind: Kind, actor: &Actor, clip: (f32, f32), size: Vec2) -> Camera {
    let travels = kind == Kind::Travel;
    let distance = if travels {
        rng.range(3.5, 9.0)
    } else {
        rng.scale(2.2, 7.0)
    };
    let (floor_level, steepest) = (-0.8 / distance, rng.pick(&[0.15, 0.3, 0.61]));
    let elevation = match rng.chance(0.05) {
        // From the ceiling.
        true => rng.range(0.6, 1.45),
        false => rng.range(floor_level, steepest),
    };
    // A picture of few pixels is a crop around the person.
    let smallest = (26.0 / size.y).clamp(0.18, 0.6);
    let scale = size.y * (rng.range(smallest, 1.1) + rng.sometimes(0.12, 0.2, 0.8)) / BODY_HEIGHT;
    let scale = scale
        * if kind == Kind::Floor {
            rng.range(1.4, 3.2)
        } else {
            1.0
        };
    let mut camera = Camera::new(Vec3::Y * 0.9, distance, elevation, rng.about(0.05), scale);

    // A walker may enter and leave, so only the middle of the walk has to fit.
    let middle = clip.0.midpoint(clip.1);
    let fitted = if travels {
        (middle - 0.3, middle + 0.3)
    } else {
        clip
    };
    let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
    for body in moments(fitted, 20).map(|time| actor.skeleton(time)) {
        let tips = [body.arms, body.legs].map(|pair| pair.map(|limb| limb.extremity()));
        for point in tips
            .into_iter()
            .flatten()
            .chain([body.head + Vec3::Y * 0.1])
        {
            let pixel = camera.project(point).xy();
            (low, high) = (low.min(pixel), high.max(pixel));
        }
    }
    // Hands and feet often leave the picture.
    let tight = match kind {
        Kind::Floor => 0.5,
        _ => f32::from(!kind.needs_hand()) * 0.2,
    };
    let overflow = rng.range(0.95, 1.25) + rng.sometimes(tight, 0.2, 0.7);
    let shrink = (size * overflow / (high - low)).min_element().min(1.0);
    let slack = size - (high - low) * shrink;
    camera.focal *= shrink;
    camera.centre = slack * vec2(0.5 + rng.about(0.5), rng.range(0.1, 0.9)) - low * shrink;
    camera
}

/// Whether the leading hand is in view for most of `span`, and never at the lens.
pub fn shows_hand(camera: &Camera, size: Vec2, actor: &Actor, span: (f32, f32)) -> bool {
    const SAMPLES: usize = 23;
    let mut seen = 0;
    for body in moments(span, SAMPLES).map(|time| actor.skeleton(time)) {
        let depths = body.arms.map(|arm| camera.project(arm.extremity()).z);
        if depths[0].min(depths[1]) < NEAREST + 0.06 {
            return false;
        }
        let hand = body.arms[actor.leading_side()].extremity();
        let pixel = camera.project(hand);
        let hidden = [body.chest, body.chest.midpoint(body.waist)]
            .iter()
            .any(|&at| {
                let trunk = camera.project(at);
                pixel.z > trunk.z && pixel.xy().distance(trunk.xy()) < 0.17 * camera.focal / trunk.z
            });
        seen += usize::from(in_frame(camera, size, hand) && !hidden);
    }
    seen * 10 >= SAMPLES * 6
}
