//! The streaming front end, which the trainer and the live recogniser share.

use serde::{Deserialize, Serialize};

use crate::describe::{self, Channel, Signature, Volume};
use crate::motion::{Focus, Motion, Swing};
use crate::plane::Plane;
use crate::points::{Finder, Site};
use crate::sampling::{Sampler, Step};
use crate::{FeatureSettings, Frame, Region, Result};

/// What one tick shows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Observation {
    /// From 0 for a still scene to 1 for clear movement.
    pub strength: f32,
    pub signature: Signature,
    /// For each channel, its descriptors one after another.
    pub descriptors: [Vec<u8>; 3],
}

/// Everything that depends on the grid's size and on the ticks so far.
pub struct Observer {
    pub size: (f32, f32),
    pub motion: Motion,
    pub focus: Focus,
    pub sites: Vec<Site>,
    pub observation: Observation,
    swing: Swing,
    hot: Focus,
    hot_finder: Finder,
    hot_sites: Vec<Site>,
    volume: Volume,
    finder: Finder,
}

impl Observer {
    fn new(settings: &FeatureSettings, width: usize, height: usize) -> Self {
        let motion = Motion::new(width, height);
        let finder = Finder::new(settings, width, height);
        let longest_tau = settings
            .scales
            .tau2
            .iter()
            .fold(1.0_f32, |a, &b| a.max(b))
            .sqrt();
        Self {
            size: (width as f32, height as f32),
            focus: Focus::new(motion.field()),
            swing: Swing::new(motion.field()),
            hot: Focus::new(motion.field()),
            hot_finder: Finder::new(
                &FeatureSettings {
                    points: crate::tune!("HOT", 5.0) as u16,
                    ..settings.clone()
                },
                width,
                height,
            ),
            hot_sites: Vec::new(),
            motion,
            sites: Vec::with_capacity(settings.points.into()),
            observation: Observation::default(),
            volume: Volume::new(width, height, finder.delay() + describe::reach(longest_tau)),
            finder,
        }
    }

    fn observe(&mut self, settings: &FeatureSettings, picture: &Plane) {
        self.motion.push(picture);
        self.focus.follow(self.motion.field());
        self.volume.push(&self.motion);
        self.finder
            .find(picture, self.motion.field(), &self.focus, &mut self.sites);
        if crate::tune!("HOT", 5.0) > 0.0 {
            self.swing.follow(self.motion.field());
            self.hot
                .follow_swing(self.motion.field(), &self.swing, &self.focus);
            self.hot_finder
                .find(picture, self.motion.field(), &self.hot, &mut self.hot_sites);
        }
        self.observation.strength = self.focus.strength;
        self.observation.signature = describe::signature(&self.volume, &self.focus);
        for (channel, out) in Channel::ALL
            .into_iter()
            .zip(&mut self.observation.descriptors)
        {
            out.clear();
            if settings.uses(channel) {
                channel.describe(&self.volume, &self.focus, &self.sites, settings.placed, out);
                if crate::tune!("HOT", 5.0) > 0.0 {
                    channel.describe(
                        &self.volume,
                        &self.hot,
                        &self.hot_sites,
                        settings.placed,
                        out,
                    );
                }
            }
        }
    }
}

pub struct FeatureStream {
    settings: FeatureSettings,
    sampler: Sampler,
    observer: Option<Observer>,
}

impl FeatureStream {
    pub fn new(settings: &FeatureSettings, region: Region) -> Self {
        Self {
            settings: settings.clone(),
            sampler: Sampler::new(settings, region),
            observer: None,
        }
    }

    pub fn region(&self) -> Region {
        self.sampler.region
    }

    pub fn observer(&self) -> Option<&Observer> {
        self.observer.as_ref()
    }

    pub fn push(
        &mut self,
        frame: &Frame,
        time: f64,
        step: &mut dyn FnMut(Step<Observer>),
    ) -> Result<()> {
        self.sampler.push(frame, time, &mut |sampled| {
            let Step::Tick(time, picture) = sampled else {
                self.observer = None;
                return step(Step::Break);
            };
            let new = || Observer::new(&self.settings, picture.width, picture.height);
            let observer = self.observer.get_or_insert_with(new);
            observer.observe(&self.settings, picture);
            step(Step::Tick(time, observer));
        })
    }

    /// Ends the video, holding its last frame until a lagging detector has caught up.
    pub fn finish(&mut self, step: &mut dyn FnMut(Step<Observer>)) {
        let Some(mut observer) = self.observer.take() else {
            return;
        };
        let delay = observer.finder.delay();
        self.sampler.finish(delay, &mut |time, picture| {
            observer.observe(&self.settings, picture);
            step(Step::Tick(time, &observer));
        });
    }
}
