//! Puts flesh and clothes on a skeleton, as a list of tapered capsules.

use crate::{
    motion::Prop,
    pose::{Arm, Pose, SIDES},
    random::Rng,
    skeleton::{Build, Limb, Skeleton},
    wardrobe::{Material, Outfit},
};
use glam::{FloatExt, Vec3, vec3};

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
    /// A direction across the part that turns with it and carries the pattern round.
    pub across: Vec3,
    /// Thickness along the line of sight, as a share of the width.
    pub depth: f32,
    /// A factor on its grey. A flat hand darkens as it turns edge on, which round parts cannot show.
    pub shade: f32,
    pub material: &'a Material,
}

pub struct Figure {
    pub build: Build,
    pub outfit: Outfit,
}

struct Modeller<'a> {
    build: &'a Build,
    outfit: &'a Outfit,
    parts: Vec<Part<'a>>,
    across: Vec3,
    depth: f32,
    shade: f32,
}

impl Figure {
    /// `wall` is the grey of the background.
    pub fn random(rng: &mut Rng, wall: f32) -> Self {
        Self {
            build: Build::random(rng),
            outfit: Outfit::random(rng, wall),
        }
    }

    /// Fingers are left out unless `detailed`. `prop` is held on the given side.
    pub fn parts(
        &self,
        pose: &Pose,
        eye: Vec3,
        prop: Option<(Prop, usize)>,
        detailed: bool,
    ) -> Vec<Part<'_>> {
        let skeleton = Skeleton::new(pose, &self.build);
        let mut modeller = Modeller {
            build: &self.build,
            outfit: &self.outfit,
            parts: Vec::with_capacity(64),
            across: Vec3::X,
            depth: 1.0,
            shade: 1.0,
        };
        modeller.trunk(&skeleton, eye);
        modeller.head(&skeleton, pose.mouth);
        for (side, sign) in SIDES.into_iter().enumerate() {
            let (arm, palm) = (&skeleton.arms[side], skeleton.palms[side]);
            modeller.leg(&skeleton.legs[side]);
            modeller.arm(&skeleton, arm);
            let facing = palm.dot((eye - arm.end).normalize()).abs();
            modeller.shade = 1.0 + self.outfit.sheen * (facing - 0.7);
            modeller.hand(arm, palm, sign, &pose.arms[side], detailed);
            modeller.shade = 1.0;
        }
        if let Some((prop, side)) = prop {
            modeller.prop(prop, &skeleton, side);
        }
        modeller.parts
    }
}

impl<'a> Modeller<'a> {
    fn add(&mut self, ends: [Vec3; 2], radii: [f32; 2], material: &'a Material) {
        self.parts.push(Part {
            ends,
            radii,
            across: self.across,
            depth: self.depth,
            shade: self.shade,
            material,
        });
    }

    fn trunk(&mut self, body: &Skeleton, eye: Vec3) {
        let (outfit, girth) = (self.outfit, self.build.girth);
        self.across = body.chest_turn * Vec3::X;
        // The trunk is oval, so its outline is narrower from the side.
        let side_on = self.across.dot((eye - body.waist).normalize()).powi(2);
        let seen = |wide: f32, deep: f32| (wide * wide).lerp(deep * deep, side_on).sqrt();
        let chest = seen(0.16 * self.build.shoulders * girth.sqrt(), 0.11 * girth);
        let waist = seen(0.14 * girth, 0.105 * girth);
        let hips = seen(0.16 * girth, 0.115 * girth);
        self.depth = 0.68_f32.lerp(1.4, side_on);
        let (up, pelvis_up) = (body.chest_turn * Vec3::Y, body.pelvis_turn * Vec3::Y);
        let top = body.chest + up * (0.055 - chest);
        let belt = body.pelvis + pelvis_up * waist;
        self.add([top, body.waist], [chest, waist], &outfit.top);
        self.add([body.waist, belt], [waist, waist * 1.05], &outfit.top);
        let seat = body.pelvis + pelvis_up * (hips - 0.1);
        self.add([seat; 2], [hips * 0.95; 2], &outfit.trousers);
        if let Some((length, cloth)) = &outfit.hem {
            let [left, right] = body.legs.map(|leg| leg.root.lerp(leg.joint, length * 0.8));
            let flare = hips * 1.08 + (left.distance(right) - 0.17).max(0.0) * 0.3;
            self.add([belt, left.midpoint(right)], [hips, flare], cloth);
        }
        self.depth = 1.0;
    }

    fn head(&mut self, body: &Skeleton, mouth: f32) {
        let (outfit, size) = (self.outfit, self.build.head);
        self.across = body.head_turn * Vec3::X;
        let at = |x, y, z| body.head + body.head_turn * vec3(x, y, z) * size;
        let neck = [body.chest, at(0.0, -0.05, -0.015)];
        self.add(neck, [0.054, 0.047], &outfit.skin);
        let mut add = |ends, radii: [f32; 2], material| {
            self.add(ends, radii.map(|radius| radius * size), material);
        };
        let face = [at(0.0, 0.025, 0.008), at(0.0, -0.058 - 0.01 * mouth, 0.03)];
        add(face, [0.078, 0.055], &outfit.skin);
        let hair = [at(0.0, 0.042, -0.006), at(0.0, -outfit.hair_length, -0.04)];
        let fullness = 0.066 + outfit.hair_length * 0.12;
        add(hair, [0.085, fullness], &outfit.hair);
        let nose = [at(0.0, 0.005, 0.083), at(0.0, -0.025, 0.092)];
        add(nose, [0.008, 0.014], &outfit.skin);
        let lips = SIDES.map(|x| at(x * (0.018 - 0.007 * mouth), -0.062, 0.085));
        add(lips, [0.006 + 0.009 * mouth; 2], &outfit.lips);
        for x in SIDES {
            let eye = [at(x * 0.025, 0.01, 0.08), at(x * 0.039, 0.01, 0.074)];
            add(eye, [0.007; 2], &outfit.eyes);
            let brow = [at(x * 0.018, 0.031, 0.085), at(x * 0.048, 0.031, 0.072)];
            add(brow, [0.004; 2], &outfit.hair);
        }
    }

    fn leg(&mut self, leg: &Limb) {
        let outfit = self.outfit;
        self.across = leg.hinge;
        let [hip, knee, ankle] = [0.083, 0.058, 0.04].map(|radius| radius * self.build.girth);
        self.add([leg.root, leg.joint], [hip, knee], &outfit.trousers);
        let (shin, bulk) = match outfit.shorts {
            true => (&outfit.skin, 0.9),
            false => (&outfit.trousers, outfit.bulk),
        };
        self.add([leg.joint, leg.end], [knee, ankle * bulk], shin);
        let heel = leg.end - Vec3::Y * 0.03;
        let foot = [heel - leg.tip * 0.02, heel + leg.tip * 0.15];
        self.add(foot, [0.043, 0.034], &outfit.shoes);
    }

    fn arm(&mut self, body: &Skeleton, arm: &Limb) {
        let (outfit, girth) = (self.outfit, self.build.girth.sqrt());
        self.across = body.chest_turn * Vec3::Z;
        let collar = body.chest.lerp(arm.root, 0.3) + body.chest_turn * vec3(0.0, 0.02, -0.01);
        let shoulder = 0.049 * girth * outfit.bulk;
        self.add([collar, arm.root], [0.055, shoulder], &outfit.top);
        self.across = arm.hinge;
        let segments = [
            ([arm.root, arm.joint], [0.049, 0.039]),
            ([arm.joint, arm.end.lerp(arm.joint, 0.06)], [0.039, 0.027]),
        ];
        for (index, (ends, radii)) in segments.into_iter().enumerate() {
            let (material, bulk) = match index < outfit.sleeves {
                true => (&outfit.top, outfit.bulk),
                false => (&outfit.skin, 0.97),
            };
            self.add(ends, radii.map(|radius| radius * girth * bulk), material);
        }
    }

    fn hand(&mut self, arm: &Limb, palm: Vec3, sign: f32, shape: &Arm, detailed: bool) {
        let (skin, size, spread) = (&self.outfit.skin, self.build.hands, self.build.spread);
        let thumbwards = arm.tip.cross(palm) * sign;
        self.across = thumbwards;
        let at = |v: Vec3| arm.end + (thumbwards * v.x + arm.tip * v.y + palm * v.z) * size;
        let mut add = |ends: [Vec3; 2], radii: [f32; 2]| {
            self.add(ends.map(at), radii.map(|radius| radius * size), skin);
        };
        let open = shape.open.clamp(0.0, 1.0);
        if !detailed {
            for x in SIDES {
                let tip = vec3(x * 0.02, 0.075 + 0.085 * open, 0.03 * (1.0 - open));
                add(
                    [vec3(x * 0.01, 0.025, 0.0), tip],
                    [0.026, 0.033 - 0.013 * open],
                );
            }
            return;
        }
        for x in SIDES {
            let half = [vec3(x * 0.009, 0.015, 0.0), vec3(x * 0.019, 0.075, 0.0)];
            add(half, [0.025, 0.023]);
        }
        let fingers = [(0.03, 0.042), (0.01, 0.046), (-0.01, 0.043), (-0.03, 0.034)];
        for ((x, length), least) in fingers.into_iter().zip(shape.fingers.to_array()) {
            let open = open.max(least);
            let (curl, straight) = libm::sincosf((1.0 - open) * 1.55);
            let fan = x * spread * open.powi(4);
            let knuckle = vec3(x, 0.092, 0.0);
            let middle = knuckle + vec3(fan, straight, curl) * length;
            let last = vec3(fan, 1.0 - 2.0 * curl * curl, 2.0 * curl * straight);
            add([knuckle, middle], [0.0115, 0.0105]);
            add([middle, middle + last * length * 0.85], [0.0105, 0.009]);
        }
        let thumb = vec3(0.02, 0.08, 0.04).lerp(vec3(0.08, 0.085, 0.012), open);
        add([vec3(0.025, 0.025, 0.008), thumb], [0.017, 0.0105]);
    }

    fn prop(&mut self, prop: Prop, body: &Skeleton, side: usize) {
        let (arm, palm) = (&body.arms[side], body.palms[side]);
        let grip = arm.extremity() + palm * 0.035;
        let (ends, radius) = match prop {
            Prop::Barbell { plates } => return self.barbell(body, plates),
            Prop::Cup => ([-Vec3::Y * 0.02, Vec3::Y * 0.035], 0.04),
            Prop::Phone => ([-arm.tip * 0.02, arm.tip * 0.07], 0.032),
            Prop::Stick => ([Vec3::ZERO, (arm.tip + palm) * 0.08], 0.007),
        };
        self.add(ends.map(|end| grip + end), [radius; 2], &self.outfit.prop);
    }

    fn barbell(&mut self, body: &Skeleton, plates: f32) {
        let [one, other] = body.arms.map(|arm| arm.end);
        let (middle, half) = (one.midpoint(other), (one - other).normalize() * 0.8);
        self.add(
            [middle - half, middle + half],
            [0.016; 2],
            &self.outfit.prop,
        );
        for end in [middle - half, middle + half] {
            self.add([end; 2], [plates; 2], &self.outfit.prop);
        }
    }
}
