//! The whole pipeline behind one `push`.

use serde::Serialize;

use super::hints::HintDetector;
use super::{Event, Hint, Options, Person, PersonEvent, Reading, Spotter};
use crate::coding::Encoder;
use crate::error::Result;
use crate::features::{FeatureStream, Observer, Subject};
use crate::frame::{Frame, Region};
use crate::model::Model;
use crate::motion::Bounds;
use crate::sampling::Step;

/// An interest point, for drawing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Point {
    /// A fraction of the frame's width.
    pub x: f32,
    /// A fraction of the frame's height.
    pub y: f32,
    /// A fraction of the frame's height.
    pub radius: f32,
}

/// Recognises actions in one video stream, in bounded memory.
pub struct Recognizer {
    stream: FeatureStream,
    back_end: BackEnd,
}

struct BackEnd {
    model: Model,
    /// One for each person who may be followed.
    lanes: Vec<Lane>,
    /// The main person's.
    main: usize,
    events: Vec<PersonEvent>,
    hints: HintDetector,
    points: Vec<Point>,
}

/// From one person's descriptors to their events.
struct Lane {
    encoder: Encoder,
    spotter: Spotter,
    bounds: Option<Region>,
}

impl Recognizer {
    /// A recogniser that has seen nothing yet.
    pub fn new(model: &Model, options: &Options) -> Result<Self> {
        let mut recognizer = Self {
            stream: FeatureStream::new(
                &model.settings().features,
                Region::WHOLE,
                Subject::Everything,
            ),
            back_end: BackEnd {
                model: model.clone(),
                lanes: Vec::new(),
                main: 0,
                events: Vec::new(),
                hints: HintDetector::default(),
                points: Vec::new(),
            },
        };
        recognizer.set_options(options)?;
        Ok(recognizer)
    }

    /// Changes the options. A new region or number of people closes open actions. After an error
    /// nothing has changed.
    pub fn set_options(&mut self, options: &Options) -> Result<()> {
        let model = self.back_end.model.clone();
        options.check(model.actions())?;
        for lane in &mut self.back_end.lanes {
            lane.spotter.set_options(options)?;
        }
        let (region, people) = (
            options.region.unwrap_or(Region::WHOLE),
            options.people as usize,
        );
        if region != self.stream.region() || people != self.back_end.lanes.len() {
            self.flush();
            let features = &model.settings().features;
            self.stream = FeatureStream::new(features, region, Subject::People(people));
            let back_end = &mut self.back_end;
            back_end
                .points
                .reserve(people * usize::from(features.points + features.swing_points));
            back_end.lanes.truncate(people);
            while back_end.lanes.len() < people {
                back_end.lanes.push(Lane {
                    encoder: Encoder::new(model.codebook()),
                    spotter: Spotter::new(&model, options)?,
                    bounds: None,
                });
            }
        }
        Ok(())
    }

    /// Takes the next frame and the time, in seconds, at which it was filmed.
    ///
    /// A frame with the same time as the last is skipped. If time runs backwards or jumps by more
    /// than a second, or the picture changes shape, an open action is closed and a new video begins.
    pub fn push(&mut self, frame: &Frame, seconds: f64) -> Result<()> {
        let region = self.stream.region();
        (self.stream).push(frame, seconds, &mut |step| self.back_end.take(step, region))?;
        for (place, lane) in self.back_end.lanes.iter().enumerate() {
            self.stream
                .set_acting(place, lane.spotter.current().is_some());
        }
        Ok(())
    }

    /// Ends the video and closes an open action. The next frame begins a new video.
    pub fn flush(&mut self) {
        let region = self.stream.region();
        self.stream
            .finish(&mut |step| self.back_end.take(step, region));
        self.back_end.take(Step::Break, region);
    }

    /// Hands over the events since the last call.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.person_events().map(|each| each.event)
    }

    /// Like [`Self::events`], with whose each one is.
    pub fn person_events(&mut self) -> impl Iterator<Item = PersonEvent> {
        self.back_end.events.drain(..)
    }

    /// Everyone who is followed. The other methods tell of the main person alone.
    pub fn people(&self) -> impl Iterator<Item = Person<'_>> {
        (1..)
            .zip(&self.back_end.lanes)
            .filter_map(|(number, lane)| {
                Some(Person {
                    number,
                    bounds: lane.bounds?,
                    scores: lane.spotter.scores(),
                    current: lane.spotter.current(),
                    count: lane.spotter.count(),
                })
            })
    }

    fn spotter(&self) -> &Spotter {
        &self.back_end.lanes[self.back_end.main].spotter
    }

    /// A score for each of the model's actions, and last for `none`. They sum to 1.
    pub fn scores(&self) -> &[f32] {
        self.spotter().scores()
    }

    /// What the latest tick has to say to a [`crate::Fusion`], if there has been one.
    pub fn reading(&self) -> Option<Reading> {
        self.spotter().reading()
    }

    /// The `count` of the current action's latest repetition; 0 before its first, or with no action.
    pub fn count(&self) -> u32 {
        self.spotter().count()
    }

    /// The action that has begun and not yet ended.
    pub fn current(&self) -> Option<&str> {
        self.spotter().current()
    }

    /// The interest points of the latest tick.
    pub fn points(&self) -> &[Point] {
        &self.back_end.points
    }

    /// The moving region that the pipeline follows.
    pub fn focus(&self) -> Option<Region> {
        let observer = self.stream.observer()?;
        let focus = observer.main().focus();
        let (centre, spread) = ([focus.x, focus.y], [focus.spread.0, focus.spread.1]);
        let edge = |side: f32| [0, 1].map(|axis| centre[axis] + side * (2.0 * spread[axis] + 4.0));
        let (low, high) = (edge(-1.0), edge(1.0));
        (focus.is_live()).then(|| in_frame(Bounds { low, high }, observer, self.stream.region()))
    }

    /// What is wrong with the picture, if anything.
    pub fn hint(&self) -> Option<Hint> {
        self.back_end.hints.hint()
    }
}

impl BackEnd {
    fn take(&mut self, step: Step<Observer>, region: Region) {
        self.points.clear();
        let Step::Tick(time, observer) = step else {
            (self.hints, self.main) = (HintDetector::default(), 0);
            return (0..self.lanes.len()).for_each(|place| self.release(place));
        };
        self.main = observer.main;
        self.hints
            .watch(observer, self.model.settings().features.rate);
        for (place, follower) in observer.followers.iter().enumerate() {
            if let Some(movers) = &observer.movers {
                if movers.places[place].is_taken_over {
                    self.release(place);
                }
                let lane = &mut self.lanes[place];
                lane.spotter.is_doubtful = movers.is_fixture(place);
                // An action that is still open needs a box for its end.
                let last = lane.bounds.filter(|_| lane.spotter.current().is_some());
                lane.bounds = movers
                    .bounds(place)
                    .map(|bounds| in_frame(bounds, observer, region))
                    .or(last);
            }
            let Lane {
                encoder, spotter, ..
            } = &mut self.lanes[place];
            spotter.tick(time, |code| encoder.encode(&follower.observation, code));
            self.collect(place);
            let (width, height) = observer.size;
            self.points.extend(follower.sites().map(|site| {
                let (x, y) = region.locate(site.x / width, site.y / height);
                Point {
                    x,
                    y,
                    radius: 2.0 * site.sigma / height * region.height,
                }
            }));
        }
    }

    /// Lets go of the person in this place, and closes their action.
    fn release(&mut self, place: usize) {
        self.lanes[place].encoder.finish();
        self.lanes[place].spotter.finish();
        self.collect(place);
        self.lanes[place].bounds = None;
    }

    fn collect(&mut self, place: usize) {
        let person = (self.lanes.len() > 1).then_some(place as u32 + 1);
        let lane = &mut self.lanes[place];
        let bounds = person.map(|_| lane.bounds.unwrap_or(Region::WHOLE));
        let events = lane.spotter.events();
        self.events.extend(events.map(|event| PersonEvent {
            event,
            person,
            bounds,
        }));
    }
}

/// A box on the grid of `region`, in fractions of the frame.
fn in_frame(bounds: Bounds, observer: &Observer, region: Region) -> Region {
    let share =
        |[x, y]: [f32; 2]| [x / observer.size.0, y / observer.size.1].map(|at| at.clamp(0.0, 1.0));
    let ([x, y], [right, bottom]) = (share(bounds.low), share(bounds.high));
    region.within(Region {
        x,
        y,
        width: right - x,
        height: bottom - y,
    })
}
