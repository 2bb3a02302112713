//! The streaming front end, which the trainer and the live recogniser share.

use serde::{Deserialize, Serialize};

use crate::describe::{self, Channel, Signature, Volume};
use crate::motion::{Focus, Motion};
use crate::plane::Plane;
use crate::points::{Finder, Site};
use crate::sampling::{Clock, Grid};
use crate::{Error, FeatureSettings, Frame, Region, Result};

/// A longer wait between two frames, in seconds, is a break in the video and not slow motion.
const LONGEST_GAP: f64 = 1.0;
/// Beyond this many seconds, an `f64` no longer tells one frame's time from the next.
const LATEST_TIME: f64 = 1e12;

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
        self.observation.strength = self.focus.strength;
        self.observation.signature = describe::signature(&self.volume, &self.focus);
        for (channel, out) in Channel::ALL
            .into_iter()
            .zip(&mut self.observation.descriptors)
        {
            out.clear();
            if settings.uses(channel) {
                channel.describe(&self.volume, &self.focus, &self.sites, settings.placed, out);
            }
        }
    }
}

/// What a frame leads to.
pub enum Step<'a> {
    /// Time jumped or the picture changed shape: what follows is a new video.
    Break,
    /// The tick at this time has been observed.
    Tick(f64, &'a Observer),
}

struct Video {
    grid: Grid,
    clock: Clock,
    observer: Observer,
    latest: f64,
}

pub struct FeatureStream {
    settings: FeatureSettings,
    region: Region,
    video: Option<Video>,
}

impl FeatureStream {
    pub fn new(settings: &FeatureSettings, region: Region) -> Self {
        Self {
            settings: settings.clone(),
            region,
            video: None,
        }
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn observer(&self) -> Option<&Observer> {
        self.video.as_ref().map(|video| &video.observer)
    }

    pub fn push(&mut self, frame: &Frame, time: f64, step: &mut dyn FnMut(Step)) -> Result<()> {
        if !(-LATEST_TIME..LATEST_TIME).contains(&time) {
            return Err(Error::Frame(
                "its timestamp is not a finite time; give the time at which it was filmed".into(),
            ));
        }
        let settings = &self.settings;
        let new_grid = || Grid::new(frame.layout, self.region, settings.grid_rows.into());
        if let Some(video) = &mut self.video {
            if time == video.latest {
                return Ok(());
            }
            let size = (video.grid.width, video.grid.height);
            if video.grid.layout != frame.layout {
                video.grid = new_grid();
            }
            let continues = (0.0..=LONGEST_GAP).contains(&(time - video.latest));
            if !continues || size != (video.grid.width, video.grid.height) {
                self.video = None;
                step(Step::Break);
            }
        }
        let Video {
            grid,
            clock,
            observer,
            latest,
        } = self.video.get_or_insert_with(|| {
            let grid = new_grid();
            Video {
                clock: Clock::new(grid.width, grid.height, settings.rate, time),
                observer: Observer::new(settings, grid.width, grid.height),
                grid,
                latest: time,
            }
        });
        *latest = time;
        clock.push(
            time,
            |plane| grid.resample(frame, plane),
            &mut |time, picture| {
                observer.observe(settings, picture);
                step(Step::Tick(time, observer));
            },
        );
        Ok(())
    }

    /// Ends the video, holding its last frame until a lagging detector has caught up.
    pub fn finish(&mut self, step: &mut dyn FnMut(Step)) {
        let Some(Video {
            mut clock,
            mut observer,
            ..
        }) = self.video.take()
        else {
            return;
        };
        for _ in 0..observer.finder.delay() {
            clock.hold(&mut |time, picture| {
                observer.observe(&self.settings, picture);
                step(Step::Tick(time, &observer));
            });
        }
    }
}
