//! A posture as targets that can be blended.
//!
//! Lengths are metres on a person 1.75 m tall; y is up and z is forward. Motions are written for
//! limb 0, on the +x side, and mirrored for the other hand.

use crate::random::Rng;
use glam::{FloatExt, Vec3, Vec4, vec3};

/// Arm targets are measured from midway between the shoulders, turn with the chest, and have x
/// pointing outwards on either side.
pub const SHOULDER: Vec3 = vec3(0.18, 0.0, 0.0);
pub const MOUTH: Vec3 = vec3(0.0, 0.14, 0.12);
pub const UPPER_ARM: f32 = 0.3;
pub const FOREARM: f32 = 0.26;
pub const REACH: f32 = UPPER_ARM + FOREARM;
/// The sign of x on each limb's side.
pub const SIDES: [f32; 2] = [1.0, -1.0];

/// The direction `raised` degrees from straight down, by way of the side, then tipped `forward`.
pub fn ray(raised: f32, forward: f32) -> Vec3 {
    let (out, down) = libm::sincosf(raised.to_radians());
    let (ahead, flat) = libm::sincosf(forward.to_radians());
    vec3(out * flat, -down * flat, ahead)
}

#[derive(Clone, Copy)]
pub struct Arm {
    pub wrist: Vec3,
    /// The way the elbow points.
    pub elbow: Vec3,
    /// Added to the forearm's direction to give the hand's.
    pub flex: Vec3,
    /// The way the palm faces.
    pub palm: Vec3,
    /// From a fist at 0 to spread fingers at 1.
    pub open: f32,
    /// How straight each finger is at least, from the index finger on.
    pub fingers: Vec4,
}

impl Arm {
    /// A relaxed hand with its wrist here.
    pub fn at(wrist: Vec3) -> Self {
        Self {
            wrist,
            elbow: vec3(0.45, -0.8, -0.35),
            flex: Vec3::ZERO,
            palm: vec3(-1.0, -0.2, -0.2),
            open: 0.6,
            fingers: Vec4::ZERO,
        }
    }

    /// From the directions of the upper arm and the forearm.
    pub fn along(upper: Vec3, fore: Vec3) -> Self {
        let elbow = (upper - fore - Vec3::Z * 0.03).normalize();
        Self::at(SHOULDER + upper * UPPER_ARM + fore * FOREARM).elbow(elbow)
    }

    /// Nearly straight, in this direction.
    pub fn towards(direction: Vec3) -> Self {
        Self::at(SHOULDER + direction.normalize() * REACH * 0.985)
    }

    /// With the fingers on `point` and running along `direction`.
    pub fn touching(point: Vec3, direction: Vec3) -> Self {
        let direction = direction.normalize();
        Self::at(point - direction * 0.13)
            .elbow(vec3(0.6, -0.7, 0.3))
            .flex(direction * 1.5)
            .palm(vec3(-point.x * 8.0 - 0.2, 0.0, -point.z * 8.0))
    }

    pub fn hanging(rng: &mut Rng) -> Self {
        let upper = ray(rng.range(5.0, 13.0), rng.range(-7.0, 3.0));
        Self::along(upper, ray(rng.range(1.0, 9.0), rng.range(6.0, 24.0)))
    }

    pub fn on_hip() -> Self {
        Self::at(vec3(0.2, -0.37, 0.02))
            .elbow(vec3(1.0, 0.0, -0.4))
            .open(0.3)
    }

    pub fn in_pocket() -> Self {
        Self::at(vec3(0.16, -0.48, 0.06))
            .elbow(vec3(0.7, 0.0, -0.7))
            .open(0.0)
    }

    pub fn behind_head() -> Self {
        Self::at(vec3(0.1, 0.21, -0.08)).elbow(vec3(1.0, 0.2, 0.3))
    }

    pub fn folded() -> [Self; 2] {
        [vec3(-0.07, -0.2, 0.18), vec3(-0.06, -0.26, 0.16)].map(|wrist| {
            let arm = Self::at(wrist).elbow(vec3(0.7, -0.7, 0.2));
            arm.flex(-Vec3::Z * 0.5).open(0.3)
        })
    }

    pub fn elbow(self, elbow: Vec3) -> Self {
        Self { elbow, ..self }
    }

    pub fn flex(self, flex: Vec3) -> Self {
        Self { flex, ..self }
    }

    pub fn palm(self, palm: Vec3) -> Self {
        Self { palm, ..self }
    }

    pub fn open(self, open: f32) -> Self {
        Self { open, ..self }
    }

    pub fn pointing(self) -> Self {
        self.open(0.1).fingers(Vec4::X)
    }

    pub fn fingers(self, fingers: Vec4) -> Self {
        Self { fingers, ..self }
    }

    pub fn moved(self, by: Vec3) -> Self {
        let wrist = self.wrist + by;
        Self { wrist, ..self }
    }

    pub fn mix(&self, other: &Self, share: f32) -> Self {
        // A straight path from low to high would pass through the shoulder, so bow it forwards.
        let wrist = self.wrist.lerp(other.wrist, share);
        let [from, to, now] = [self.wrist, other.wrist, wrist].map(|at| at.distance(SHOULDER));
        Self {
            wrist: wrist + vec3(0.15, 0.0, 0.85) * (from.lerp(to, share) - now),
            elbow: self.elbow.lerp(other.elbow, share),
            flex: self.flex.lerp(other.flex, share),
            palm: self.palm.lerp(other.palm, share),
            open: self.open.lerp(other.open, share),
            fingers: self.fingers.lerp(other.fingers, share),
        }
    }
}

/// Angles are radians of (pitch forwards, yaw towards +x, roll towards −x).
#[derive(Clone, Copy)]
pub struct Pose {
    /// Where on the floor the figure is.
    pub place: Vec3,
    pub heading: f32,
    /// The pelvis, from where it is when standing straight.
    pub hips: Vec3,
    pub spine: Vec3,
    pub head: Vec3,
    pub shrug: f32,
    pub mouth: f32,
    pub arms: [Arm; 2],
    /// The ankles, from standing height under the body's centre, with x pointing outwards.
    pub feet: [Vec3; 2],
    /// How far each foot points down.
    pub toes: [f32; 2],
}

impl Pose {
    pub fn standing(rng: &mut Rng) -> Self {
        let arms = [Arm::hanging(rng), Arm::hanging(rng)];
        let width = rng.range(0.07, 0.16);
        Self {
            place: Vec3::ZERO,
            heading: 0.0,
            hips: vec3(rng.about(0.03), -0.006, 0.0),
            spine: rng.offset(0.07, 0.08, 0.03),
            head: rng.offset(0.15, 0.25, 0.08),
            shrug: 0.0,
            mouth: 0.0,
            arms,
            feet: [(); 2].map(|()| vec3(width, 0.0, rng.about(0.07))),
            toes: [0.0; 2],
        }
    }

    /// With the hands on a desk or in the lap.
    pub fn seated(rng: &mut Rng) -> Self {
        let hand = |()| Arm::at(rng.within([0.07, -0.42, 0.22], [0.25, -0.27, 0.36]));
        Self {
            arms: [(); 2].map(hand).map(|arm| arm.palm(-Vec3::Y)),
            hips: vec3(0.0, -0.4, 0.0),
            spine: vec3(0.05, 0.0, 0.0) + rng.offset(0.22, 0.15, 0.08),
            feet: [vec3(0.14, 0.0, 0.4); 2],
            ..Self::standing(rng)
        }
    }

    pub fn is_seated(&self) -> bool {
        self.hips.y < -0.3
    }

    pub fn arms(self, arms: [Arm; 2]) -> Self {
        Self { arms, ..self }
    }

    pub fn arm(self, arm: Arm) -> Self {
        self.arms([arm, self.arms[1]])
    }

    /// Sets the leading arm, and the other as well if `both`.
    pub fn arm_or_both(self, arm: Arm, both: bool) -> Self {
        self.arms([arm, if both { arm } else { self.arms[1] }])
    }

    pub fn leaning(self, by: Vec3) -> Self {
        let spine = self.spine + by;
        Self { spine, ..self }
    }

    pub fn looking(self, by: Vec3) -> Self {
        let head = self.head + by;
        Self { head, ..self }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        let hips = self.hips + by;
        Self { hips, ..self }
    }

    pub fn mirrored(mut self) -> Self {
        self.place.x *= -1.0;
        self.heading *= -1.0;
        self.hips.x *= -1.0;
        self.spine *= vec3(1.0, -1.0, -1.0);
        self.head *= vec3(1.0, -1.0, -1.0);
        self.arms.reverse();
        self.feet.reverse();
        self.toes.reverse();
        self
    }

    pub fn mix(&self, other: &Self, share: f32) -> Self {
        Self {
            place: self.place.lerp(other.place, share),
            heading: self.heading.lerp(other.heading, share),
            hips: self.hips.lerp(other.hips, share),
            spine: self.spine.lerp(other.spine, share),
            head: self.head.lerp(other.head, share),
            shrug: self.shrug.lerp(other.shrug, share),
            mouth: self.mouth.lerp(other.mouth, share),
            arms: [0, 1].map(|side| self.arms[side].mix(&other.arms[side], share)),
            feet: [0, 1].map(|side| self.feet[side].lerp(other.feet[side], share)),
            toes: [0, 1].map(|side| self.toes[side].lerp(other.toes[side], share)),
        }
    }
}
