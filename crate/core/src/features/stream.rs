//! The streaming front end, which the trainer and the live recogniser share.

use super::{Observer, Subject};
use crate::error::Result;
use crate::frame::{Frame, Region};
use crate::sampling::{Sampler, Step};
use crate::settings::FeatureSettings;

pub struct FeatureStream {
    settings: FeatureSettings,
    pub subject: Subject,
    sampler: Sampler,
    observer: Option<Observer>,
}

impl FeatureStream {
    pub fn new(settings: &FeatureSettings, region: Region, subject: Subject) -> Self {
        let mut sampler = Sampler::new(settings, region);
        if let Subject::People(people) = subject {
            sampler.people = people;
        }
        Self {
            settings: settings.clone(),
            subject,
            sampler,
            observer: None,
        }
    }

    pub fn region(&self) -> Region {
        self.sampler.region
    }

    pub fn observer(&self) -> Option<&Observer> {
        self.observer.as_ref()
    }

    /// Says whether the person in this place is in an action.
    pub fn set_acting(&mut self, place: usize, is_acting: bool) {
        if let Some(Observer {
            movers: Some(movers),
            ..
        }) = &mut self.observer
        {
            movers.set_acting(place, is_acting);
        }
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
            let new = || Observer::new(&self.settings, self.subject, picture.width, picture.height);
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
        let delay = observer.main().delay();
        self.sampler.finish(delay, &mut |time, picture| {
            observer.observe(&self.settings, picture);
            step(Step::Tick(time, &observer));
        });
    }
}
