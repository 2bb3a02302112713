//! Turns each tick's picture into descriptors.

use serde::{Deserialize, Serialize};

use crate::describe::{self, Geometry, Signature, Volume};
use crate::motion::{Focus, Motion, Swing, Target};
use crate::plane::Plane;
use crate::points::{Finder, Site, Spread};
use crate::settings::{Channel, FeatureSettings};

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

/// Everything that depends on the grid's size and on the ticks so far.
pub struct Observer {
    pub size: (f32, f32),
    pub motion: Motion,
    pub observation: Observation,
    swing: Swing,
    volume: Volume,
    /// All that moves, and then what swings, if the settings ask for it.
    regions: Vec<Followed>,
}

impl Observer {
    pub fn new(settings: &FeatureSettings, width: usize, height: usize) -> Self {
        let motion = Motion::new(width, height);
        let region = |target, finder, points: u16| Followed {
            focus: Focus::new(motion.field(), target),
            finder,
            sites: Vec::with_capacity(points.into()),
        };
        let finder = Finder::new(settings, width, height);
        let longest_tau = settings
            .scales
            .tau2
            .iter()
            .fold(1.0_f32, |a, &b| a.max(b))
            .sqrt();
        let volume = Volume::new(width, height, finder.delay() + describe::reach(longest_tau));
        let mut regions = vec![region(Target::Whole, finder, settings.points)];
        if settings.swing_points > 0 {
            let finder = Finder::Spread(Spread::new(settings.swing_points.into()));
            regions.push(region(Target::Swing, finder, settings.swing_points));
        }
        Self {
            size: (width as f32, height as f32),
            swing: Swing::new(motion.field()),
            motion,
            observation: Observation::default(),
            volume,
            regions,
        }
    }

    /// The frame of all that moves.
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

    pub fn observe(&mut self, settings: &FeatureSettings, picture: &Plane) {
        self.motion.push(picture);
        self.volume.push(&self.motion);
        let field = self.motion.field();
        self.regions[0].focus.follow(field);
        if let [whole, swinging] = &mut self.regions[..] {
            self.swing.follow(field);
            swinging
                .focus
                .follow_swing(field, &self.swing, &whole.focus);
        }
        self.observation.strength = self.focus().strength;
        self.observation.signature = describe::signature(&self.volume, self.focus());
        let swinging = &self.regions[self.regions.len() - 1].focus;
        self.observation.geometry = describe::geometry(field, self.focus(), swinging);
        self.observation.descriptors.iter_mut().for_each(Vec::clear);
        for Followed {
            focus,
            finder,
            sites,
        } in &mut self.regions
        {
            finder.find(picture, field, focus, sites);
            for channel in Channel::ALL
                .into_iter()
                .filter(|&channel| settings.uses(channel))
            {
                let out = &mut self.observation.descriptors[channel as usize];
                describe::describe(channel, settings, &self.volume, focus, sites, out);
            }
        }
    }
}
