//! Describes one person's movement at each tick.

use serde::{Deserialize, Serialize};

use crate::describe::{self, Crop, Geometry, Signature};
use crate::motion::{Field, Focus, Swing, Target};
use crate::plane::Plane;
use crate::points::{Finder, Site, Spread};
use crate::settings::{Channel, Detector, FeatureSettings};

/// What one tick shows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Observation {
    /// From 0 for a still scene to 1 for clear movement.
    pub strength: f32,
    pub signature: Signature,
    pub geometry: Geometry,
    /// For each channel, its descriptors one after another.
    pub descriptors: [Vec<u8>; 3],
}

/// A region that is followed, and this tick's sites in it.
struct Followed {
    focus: Focus,
    finder: Finder,
    sites: Vec<Site>,
}

pub struct Follower {
    pub observation: Observation,
    swing: Swing,
    /// All of the person that moves, and then what swings, if the settings ask for it.
    regions: Vec<Followed>,
}

impl Follower {
    pub fn new(settings: &FeatureSettings, field: &Field) -> Self {
        let region = |target, finder, points: u16| Followed {
            focus: Focus::new(field, target),
            finder,
            sites: Vec::with_capacity(points.into()),
        };
        let [width, height] = field.size().map(|side| side as usize);
        let finder = Finder::new(settings, width, height);
        let mut regions = vec![region(Target::Whole, finder, settings.points)];
        if settings.swing_points > 0 {
            let finder = Finder::Spread(Spread::new(settings.swing_points.into()));
            regions.push(region(Target::Swing, finder, settings.swing_points));
        }
        Self {
            observation: Observation::default(),
            swing: Swing::new(field),
            regions,
        }
    }

    /// The frame of all of the person that moves.
    pub fn focus(&self) -> &Focus {
        &self.regions[0].focus
    }

    /// In the order of their descriptors.
    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        self.regions.iter().flat_map(|region| &region.sites)
    }

    /// The greatest age of a site, in ticks.
    pub fn delay(&self) -> usize {
        self.regions[0].finder.delay()
    }

    /// Turns to someone else.
    pub fn forget(&mut self) {
        self.regions
            .iter_mut()
            .for_each(|region| region.focus.forget());
    }

    /// `field` and `volume` hold this person's movement alone.
    pub fn observe(
        &mut self,
        settings: &FeatureSettings,
        picture: &Plane,
        field: &Field,
        volume: &Crop,
    ) {
        self.regions[0].focus.follow(field);
        if let [whole, swinging] = &mut self.regions[..] {
            self.swing.follow(field);
            swinging
                .focus
                .follow_swing(field, &self.swing, &whole.focus);
        }
        self.observation.strength = self.focus().strength;
        self.observation.signature = describe::signature(volume, self.focus());
        let swinging = &self.regions[self.regions.len() - 1].focus;
        // That of a square as large as the grid of a 4:3 picture.
        let side = f32::from(settings.grid_rows) * (4.0_f32 / 3.0).sqrt();
        self.observation.geometry = describe::geometry(field, side, self.focus(), swinging);
        self.observation.descriptors.iter_mut().for_each(Vec::clear);
        for Followed {
            focus,
            finder,
            sites,
        } in &mut self.regions
        {
            finder.find(picture, field, focus, sites);
            // The papers' detectors find points on everyone.
            if settings.detector != Detector::Motion {
                sites.retain(|site| volume.bounds.distance([site.x, site.y]) <= 0.0);
            }
            for channel in Channel::ALL
                .into_iter()
                .filter(|&channel| settings.uses(channel))
            {
                let out = &mut self.observation.descriptors[channel as usize];
                describe::describe(channel, settings, volume, focus, sites, out);
            }
        }
    }
}
