//! What a figure wears, and the greys of its skin and hair.

use crate::random::Rng;
use glam::Vec3;

/// A grey with a solid pattern of two waves, fixed to the part that wears it.
#[derive(Clone, Copy)]
pub struct Material {
    pub tone: f32,
    /// Cycles a metre across, along and through the part.
    pub waves: [Vec3; 2],
    pub contrast: [f32; 2],
    /// How far the second wave bends the first.
    pub warp: f32,
    /// 1 for a soft first wave; more for hard-edged bands.
    pub hardness: f32,
}

impl Material {
    pub const fn plain(tone: f32) -> Self {
        Self {
            tone,
            waves: [Vec3::ZERO; 2],
            contrast: [0.0; 2],
            warp: 0.0,
            hardness: 1.0,
        }
    }

    fn mottled(rng: &mut Rng, tone: f32, contrast: f32) -> Self {
        Self {
            tone,
            waves: [(); 2].map(|()| rng.direction() * rng.scale(4.0, 18.0)),
            contrast: [contrast, contrast * 0.6],
            warp: rng.range(0.15, 0.6),
            hardness: 1.0,
        }
    }

    fn cloth(rng: &mut Rng, tone: f32) -> Self {
        let folds = (3.0 + tone * 0.08) * rng.scale(0.15, 1.5);
        let folded = Self::mottled(rng, tone, folds);
        let bold = rng.range(12.0, 55.0);
        let printed = Self {
            tone: tone.clamp(bold + 10.0, 245.0 - bold),
            contrast: [bold, folds],
            hardness: rng.range(1.5, 5.0),
            ..folded
        };
        let pitch = rng.scale(6.0, 26.0);
        let striped = Self {
            waves: [rng.pick(&[Vec3::Y, Vec3::X]) * pitch, folded.waves[1]],
            warp: 0.06,
            ..printed
        };
        let checked = Self {
            waves: [Vec3::Y * pitch, Vec3::X * pitch],
            contrast: [bold * 0.5; 2],
            ..striped
        };
        rng.weighted(&[(14, folded), (3, printed), (2, striped), (1, checked)])
    }
}

pub struct Outfit {
    pub skin: Material,
    pub hair: Material,
    pub eyes: Material,
    pub lips: Material,
    pub top: Material,
    pub trousers: Material,
    pub shoes: Material,
    pub prop: Material,
    /// How many of the arm's two segments the sleeve covers.
    pub sleeves: usize,
    pub shorts: bool,
    /// How far a coat or skirt hangs down the thighs, and its cloth.
    pub hem: Option<(f32, Material)>,
    pub hair_length: f32,
    /// How much the clothes thicken the limbs.
    pub bulk: f32,
    /// How much brighter a hand is flat on than edge on.
    pub sheen: f32,
}

impl Outfit {
    /// Some outfits are close to `wall`, the grey of the background.
    pub fn random(rng: &mut Rng, wall: f32) -> Self {
        let camouflaged = rng.chance(0.15);
        let mut cloth = |dark: f32| {
            let tone = match camouflaged {
                true => (wall + rng.sign() * rng.range(10.0, 35.0)).clamp(15.0, 240.0),
                false if rng.chance(dark) => rng.range(15.0, 70.0),
                false => rng.range(60.0, 235.0),
            };
            Material::cloth(rng, tone)
        };
        let (top, trousers, shoes) = (cloth(0.4), cloth(0.65), cloth(0.6));
        let skin = rng.range(65.0, 215.0);
        let hair = rng.scale(15.0, 150.0);
        let hem = (rng.range(0.4, 1.0), rng.pick(&[top, trousers]));
        let bare = Material::mottled(rng, skin, skin * 0.03);
        let top = if rng.chance(0.05) { bare } else { top };
        Self {
            skin: bare,
            hair: Material::mottled(rng, hair, hair * 0.15),
            eyes: Material::plain(skin * rng.range(0.2, 0.5)),
            lips: Material::plain(skin * rng.range(0.45, 0.75)),
            top,
            trousers,
            shoes,
            prop: Material::plain(rng.range(15.0, 240.0)),
            sleeves: rng.weighted(&[(11, 2), (8, 1), (1, 0)]),
            shorts: rng.chance(0.15),
            hem: rng.chance(0.17).then_some(hem),
            hair_length: rng.sometimes(0.35, 0.05, 0.22),
            bulk: rng.range(1.0, 1.25),
            sheen: rng.sometimes(0.7, 0.1, 0.7),
        }
    }

    /// One plain grey all over, as under infrared light or against a bright window.
    pub fn in_one_grey(self, tone: f32) -> Self {
        let [skin, hair, eyes, lips, top, trousers, shoes, prop] = [Material::plain(tone); 8];
        let hem = self.hem.map(|(length, _)| (length, top));
        Self {
            skin,
            hair,
            eyes,
            lips,
            top,
            trousers,
            shoes,
            prop,
            hem,
            sheen: 0.0,
            ..self
        }
    }

    /// Darker than a light wall in every part, so that the whole figure stands out.
    pub fn neat(rng: &mut Rng) -> Self {
        let (top, skin) = (rng.range(70.0, 105.0), rng.range(140.0, 165.0));
        Self {
            skin: Material::plain(skin),
            hair: Material::plain(42.0),
            top: Material::mottled(rng, top, 5.0),
            trousers: Material::mottled(rng, 52.0, 4.0),
            shoes: Material::plain(30.0),
            ..Self::random(&mut Rng::typical(), 0.0)
        }
    }
}
