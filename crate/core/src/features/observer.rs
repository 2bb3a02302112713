//! Turns each tick's picture into descriptors, for each person who is followed.

use super::Follower;
use crate::describe::{self, Volume};
use crate::motion::{Bounds, Field, Motion};
use crate::movers::Movers;
use crate::plane::Plane;
use crate::settings::{Detector, FeatureSettings};

/// What is described.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// All that moves, as one.
    Everything,
    /// Up to this many people, each apart.
    People(usize),
}

/// Everything that depends on the grid's size and on the ticks so far.
pub struct Observer {
    pub size: (f32, f32),
    pub motion: Motion,
    /// One for each place of `movers`, or one for everything.
    pub followers: Vec<Follower>,
    pub movers: Option<Movers>,
    /// The place of the main person.
    pub main: usize,
    volume: Volume,
    /// The flow that is being worked on.
    isolated: Field,
}

impl Observer {
    pub fn new(settings: &FeatureSettings, subject: Subject, width: usize, height: usize) -> Self {
        let motion = Motion::new(width, height, settings.tracks_movers());
        let people = match subject {
            Subject::People(1) if !settings.tracks_movers() => None,
            // The papers' detectors look at the whole picture.
            Subject::People(1) if settings.detector != Detector::Motion => None,
            Subject::People(people) => Some(people),
            Subject::Everything => None,
        };
        let followers = Vec::from_iter(
            (0..people.unwrap_or(1)).map(|_| Follower::new(settings, motion.field())),
        );
        let longest_tau = settings
            .scales
            .tau2
            .iter()
            .fold(1.0_f32, |a, &b| a.max(b))
            .sqrt();
        Self {
            size: (width as f32, height as f32),
            volume: Volume::new(
                width,
                height,
                followers[0].delay() + describe::reach(longest_tau),
            ),
            followers,
            movers: people.map(|people| Movers::new(motion.field(), people)),
            main: 0,
            isolated: motion.field().clone(),
            motion,
        }
    }

    pub fn main(&self) -> &Follower {
        &self.followers[self.main]
    }

    pub fn observe(&mut self, settings: &FeatureSettings, picture: &Plane) {
        self.motion.push(picture);
        let field = self.motion.field();
        let Some(movers) = &mut self.movers else {
            self.volume.push(&self.motion, field);
            let whole = self.volume.crop(Bounds::of_size(field.size()));
            return self.followers[0].observe(settings, picture, field, &whole);
        };
        movers.follow(field);
        self.main = movers.main(self.main);
        movers.isolate(None, field, &mut self.isolated);
        self.volume.push(&self.motion, &self.isolated);
        for (place, follower) in self.followers.iter_mut().enumerate() {
            if movers.places[place].is_taken_over {
                follower.forget();
            }
            movers.isolate(Some(place), field, &mut self.isolated);
            let territory = self.volume.crop(movers.territory(place, field));
            follower.observe(settings, picture, &self.isolated, &territory);
        }
    }
}
