//! Tells apart the things that move, and chooses which of them are the people to follow.

mod claim;
mod gait;
mod mover;
mod profile;
mod tracker;

use claim::{hold, rank, standing};
use mover::Mover;
use tracker::Tracker;

use crate::motion::{Bounds, Field, Movement};

/// The ticks of clear movement after which a mover may have a free place, and someone else's.
const NOTICED: f32 = 1.0;
const CHALLENGING: f32 = 2.0;
/// Descriptors reach this many ticks back.
const LATELY: f32 = 20.0;

/// One of the people who can be followed at once.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Its mover's id, or 0.
    id: u32,
    /// Whether it was taken from another mover in this tick.
    pub is_taken_over: bool,
}

pub struct Movers {
    tracker: Tracker,
    pub places: Vec<Place>,
}

impl Movers {
    pub fn new(field: &Field, people: usize) -> Self {
        Self {
            tracker: Tracker::new(field, people > 1),
            places: vec![Place::default(); people],
        }
    }

    pub fn follow(&mut self, field: &Field) {
        self.tracker.follow(field);
        self.inherit();
        self.note_bystanders();
        self.choose();
    }

    /// A place stays with its mover, or goes to the one that took it in.
    fn inherit(&mut self) {
        for index in 0..self.places.len() {
            let mut id = self.places[index].id;
            for &(absorbed, heir) in &self.tracker.heirs {
                id = if id == absorbed { heir } else { id };
            }
            let is_kept = self.tracker.get(id).is_some()
                && (id == self.places[index].id || !self.is_followed(id));
            self.places[index] = Place {
                id: if is_kept { id } else { 0 },
                is_taken_over: false,
            };
        }
    }

    fn note_bystanders(&mut self) {
        let moving = self
            .followed()
            .filter(|mover| mover.idle == 0.0 && !mover.is_fixture())
            .count();
        for mover in &mut self.tracker.movers {
            let is_followed = self.places.iter().any(|place| place.id == mover.id);
            mover.is_acting &= is_followed;
            mover.beside += f32::from(moving > 0 && !is_followed && mover.idle == 0.0);
            mover.beside *= f32::from(!is_followed || !mover.is_acting);
        }
    }

    /// Gives the strongest claim a free place, or the place of a mover with a weaker hold.
    fn choose(&mut self) {
        let is_open = self.followed().count() < self.places.len()
            || self
                .followed()
                .any(|held| held.habit() > 0.2 || held.is_passing());
        let is_waiting = |mover: &&Mover| {
            let is_noticed = mover.moved > CHALLENGING || (is_open && mover.moved >= NOTICED);
            mover.idle == 0.0 && is_noticed && !self.is_followed(mover.id)
        };
        let waiting = self.tracker.iter().filter(is_waiting);
        let Some(claimant) = waiting.max_by(|one, other| rank(one).total_cmp(&rank(other))) else {
            return;
        };
        let holds = self.places.iter().map(|place| {
            self.tracker
                .get(place.id)
                .map_or(0.0, |mover| hold(mover, claimant))
        });
        if let Some((index, hold)) = holds
            .enumerate()
            .min_by(|one, other| one.1.total_cmp(&other.1))
            && standing(claimant) > hold
        {
            self.places[index] = Place {
                id: claimant.id,
                is_taken_over: hold > 0.0,
            };
        }
    }

    fn is_followed(&self, id: u32) -> bool {
        self.places.iter().any(|place| place.id == id)
    }

    fn followed(&self) -> impl Iterator<Item = &Mover> {
        self.places
            .iter()
            .filter_map(|place| self.tracker.get(place.id))
    }

    fn at(&self, place: usize) -> Option<&Mover> {
        self.tracker.get(self.places[place].id)
    }

    /// The place of the person who matters most. `before` keeps that role unless clearly outdone.
    pub fn main(&self, before: usize) -> usize {
        let is_greater = |one: &Mover, place| {
            self.at(place)
                .is_none_or(|other| standing(one) > hold(other, one))
        };
        (0..self.places.len()).fold(before, |main, place| match self.at(place) {
            Some(mover) if mover.idle == 0.0 && is_greater(mover, main) => place,
            _ => main,
        })
    }

    pub fn bounds(&self, place: usize) -> Option<Bounds> {
        Some(self.at(place)?.bounds)
    }

    pub fn is_fixture(&self, place: usize) -> bool {
        self.at(place).is_some_and(Mover::is_fixture)
    }

    /// Someone whose action is open is never tuned out, however long it lasts.
    pub fn set_acting(&mut self, place: usize, is_acting: bool) {
        let id = self.places[place].id;
        if let Some(mover) = self.tracker.movers.iter_mut().find(|mover| mover.id == id) {
            mover.is_acting = is_acting;
        }
    }

    fn is_distinct(&self, mover: &Mover) -> bool {
        mover.is_established() || self.is_followed(mover.id)
    }

    /// Where anything but this place's mover has lately moved, unless the two are crossing.
    pub fn others(&self, place: usize) -> impl Iterator<Item = Bounds> {
        let own = self.at(place).filter(|own| !own.is_crossing);
        let is_other = move |other: &&Mover| {
            own.is_some_and(|own| own.id != other.id)
                && self.is_distinct(other)
                && other.idle < LATELY
                && !other.is_crossing
        };
        self.tracker
            .iter()
            .filter(is_other)
            .map(|other| other.bounds)
    }

    /// The part of the picture in which nothing else has lately moved.
    pub fn territory(&self, place: usize, field: &Field) -> Bounds {
        let mut territory = Bounds::of_size(field.size());
        if let Some(own) = self.at(place) {
            (self.others(place)).for_each(|other| territory.exclude(&other, &own.bounds));
        }
        territory
    }

    /// Writes the flow of one place, or of all: its mover's, and any stray flow in its territory.
    pub fn isolate(&self, place: Option<usize>, field: &Field, out: &mut Field) {
        let id = place.map(|place| self.places[place].id);
        let territory = place.map(|place| self.territory(place, field));
        // Until anyone has been noticed, the first place sees what there is.
        let takes_strays = id != Some(0) || (place == Some(0) && self.followed().next().is_none());
        for (((x, y, cell), owner), out) in
            field.iter().zip(self.tracker.owners()).zip(&mut out.cells)
        {
            let is_seen = || match owner.filter(|owner| self.is_distinct(owner)) {
                Some(owner) => id.map_or_else(|| self.is_followed(owner.id), |id| id == owner.id),
                None => {
                    takes_strays
                        && territory.is_none_or(|territory| territory.distance([x, y]) < 0.0)
                }
            };
            *out = if cell.activity > 0.0 && is_seen() {
                *cell
            } else {
                Movement::default()
            };
        }
    }
}
