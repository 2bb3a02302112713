//! Shares out each tick's moving cells among movers, and keeps one person's parts together.

use super::mover::Mover;
use crate::motion::{CELL, Field, Movement};

const MOST_MOVERS: usize = 24;
/// The owner of a cell that has none.
const NOBODY: u8 = u8::MAX;
/// Gaps are measured in heights of the taller mover, which counts as at least this share of the picture's.
const LEAST_HEIGHT: f32 = 0.4;
/// Across a gap this wide, something new is a part of its neighbour,
const NEW_GAP: f32 = 0.35;
/// two that were apart become one,
const OLD_GAP: f32 = 0.1;
/// two that move like a pair of arms become one,
const ARMS_GAP: f32 = 1.5;
/// and one becomes two.
const SPLITTING_GAP: f32 = 0.45;
/// Something at the side joins something in the middle only across this gap,
const SIDE_GAP: f32 = 0.05;
/// and a limb joins a walker across this one.
const LIMB_GAP: f32 = 0.12;
/// The widest gap from top to bottom within one person.
const STACKED_GAP: f32 = 0.6;
/// Where several people are expected, all gaps are this much narrower.
const CROWDED: f32 = 0.5;
/// From this likeness on, two move like a pair of arms.
const MIRRORED: f32 = 0.4;
/// Two are one if this share of the narrower lies over the other.
const CONTAINED: f32 = 0.5;
/// Something at the side takes in no newcomer once it has moved for this many ticks longer.
const SENIORITY: f32 = 8.0;
/// What begins within this many ticks was moving before the video began.
const START: u32 = 12;
/// In pixels: a mover takes cells this near, but one with a habit reaches less far by `RESERVE`.
const REACH: f32 = 6.0;
const RESERVE: f32 = 3.0;
/// After this many ticks of stillness, a mover's slot may go to a new one.
const STALE: u32 = 150;

pub struct Tracker {
    pub movers: Vec<Mover>,
    /// For each cell, the place of its mover.
    owners: Vec<u8>,
    height: f32,
    expects_several: bool,
    ticks: u32,
    last_id: u32,
    /// The ids of this tick's movers that were absorbed, each with that of its heir.
    pub heirs: Vec<(u32, u32)>,
}

impl Tracker {
    pub fn new(field: &Field, expects_several: bool) -> Self {
        Self {
            movers: vec![Mover::new(field); MOST_MOVERS],
            owners: vec![NOBODY; field.cells.len()],
            height: field.size()[1],
            expects_several,
            ticks: 0,
            last_id: 0,
            heirs: Vec::with_capacity(MOST_MOVERS),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mover> {
        self.movers.iter().filter(|mover| mover.id != 0)
    }

    pub fn get(&self, id: u32) -> Option<&Mover> {
        self.iter().find(|mover| mover.id == id)
    }

    /// For each cell.
    pub fn owners(&self) -> impl Iterator<Item = Option<&Mover>> {
        self.owners
            .iter()
            .map(|&owner| self.movers.get(usize::from(owner)))
    }

    pub fn follow(&mut self, field: &Field) {
        self.ticks = self.ticks.saturating_add(1);
        self.find_crossings();
        for (index, (x, y, cell)) in field.iter().enumerate() {
            let salience = cell.salience();
            let owner = (salience > 0.0).then(|| self.owner([x, y], cell)).flatten();
            self.owners[index] = owner.map_or(NOBODY, |owner| owner as u8);
            if let Some(owner) = owner {
                self.movers[owner].add([x, y], cell, salience);
            }
        }
        for mover in self.movers.iter_mut().filter(|mover| mover.id != 0) {
            let was_passing = mover.is_passing();
            mover.settle();
            let has_left =
                was_passing && !(0.0..field.size()[0]).contains(&mover.bounds.centre()[0]);
            // A flicker is soon forgotten. Someone who has paused is kept until room is needed.
            if !mover.is_established() && mover.idle > 4.0 * mover.moved || has_left {
                mover.id = 0;
            }
        }
        self.split();
        self.merge();
    }

    fn find_crossings(&mut self) {
        for index in 0..MOST_MOVERS {
            let mover = &self.movers[index];
            let is_in_the_way = |other: &Mover| {
                let overlaps = mover
                    .bounds
                    .gaps(&other.bounds)
                    .iter()
                    .all(|&gap| gap < CELL as f32);
                other.id != mover.id && other.moved > 2.0 && !other.is_passing() && overlaps
            };
            self.movers[index].is_crossing = mover.id != 0
                && mover.is_passing()
                && mover.is_established()
                && self.iter().any(is_in_the_way);
        }
    }

    /// The nearest mover, or a new one.
    fn owner(&mut self, centre: [f32; 2], cell: &Movement) -> Option<usize> {
        let mut nearest = (None, REACH);
        for (index, mover) in self
            .movers
            .iter()
            .enumerate()
            .filter(|(_, mover)| mover.id != 0)
        {
            let distance = mover.bounds.distance(centre);
            let distance = match () {
                _ if mover.is_crossing && distance < CELL as f32 && mover.gait.carries(cell) => {
                    f32::MIN
                }
                _ if mover.is_crossing => distance.max(0.0),
                _ if distance < 0.0 && mover.is_fixture() => f32::MIN / 2.0,
                _ if distance > 0.0 && mover.habit() > 0.1 => distance + RESERVE,
                _ => distance,
            };
            if distance < nearest.1 {
                nearest = (Some(index), distance);
            }
        }
        nearest.0.or_else(|| self.begin(centre))
    }

    fn begin(&mut self, centre: [f32; 2]) -> Option<usize> {
        let staleness = |mover: &Mover| {
            if mover.id == 0 {
                u32::MAX
            } else {
                mover.idle as u32
            }
        };
        let (index, mover) =
            (self.movers.iter_mut().enumerate().rev()).max_by_key(|(_, mover)| staleness(mover))?;
        if staleness(mover) < STALE {
            return None;
        }
        self.last_id = self.last_id.wrapping_add(1).max(1);
        mover.begin(self.last_id, centre, self.ticks <= START);
        Some(index)
    }

    /// What gaps between the two are measured in.
    fn unit(&self, one: &Mover, other: &Mover) -> f32 {
        let taller = one.bounds.size()[1].max(other.bounds.size()[1]);
        taller.max(LEAST_HEIGHT * self.height) * if self.expects_several { CROWDED } else { 1.0 }
    }

    fn split(&mut self) {
        for index in 0..MOST_MOVERS {
            let mover = &self.movers[index];
            if mover.id == 0 || mover.idle > 0.0 || mover.is_crossing {
                continue;
            }
            let (column, width) = mover.widest_gap();
            if width > SPLITTING_GAP * self.unit(mover, mover)
                && let Some(free) = self.begin([0.0; 2])
                && let Ok([mover, part]) = self.movers.get_disjoint_mut([index, free])
            {
                mover.split(column, part);
            }
        }
    }

    fn merge(&mut self) {
        self.heirs.clear();
        for first in 0..MOST_MOVERS {
            for second in first + 1..MOST_MOVERS {
                let (one, other) = (&self.movers[first], &self.movers[second]);
                if one.id == 0 || other.id == 0 {
                    continue;
                }
                let [elder, younger] = if one.moved < other.moved {
                    [second, first]
                } else {
                    [first, second]
                };
                if !self.are_one(&self.movers[elder], &self.movers[younger]) {
                    continue;
                }
                let [heir, part] = self
                    .movers
                    .get_disjoint_mut([elder, younger])
                    .expect("they differ");
                self.heirs.push((part.id, heir.id));
                heir.absorb(part);
                for owner in self
                    .owners
                    .iter_mut()
                    .filter(|owner| usize::from(**owner) == younger)
                {
                    *owner = elder as u8;
                }
            }
        }
    }

    fn are_one(&self, elder: &Mover, younger: &Mover) -> bool {
        let unit = self.unit(elder, younger);
        let [across, down] = elder.bounds.gaps(&younger.bounds).map(|gap| gap / unit);
        // How much of the narrower lies over the other.
        let overlap = -across * unit / elder.bounds.size()[0].min(younger.bounds.size()[0]);
        let is_new = !younger.is_established();
        if elder.is_passing() != younger.is_passing() && (elder.moved > 2.0 || across > 0.1)
            || elder.is_passing() && !is_new
        {
            // A walker's feet may be found before the rest.
            return elder.is_passing()
                && across < LIMB_GAP
                && down < STACKED_GAP
                && younger.moved < 2.0;
        }
        let is_senior = elder.moved > younger.moved + SENIORITY;
        if is_senior && elder.is_aside() && !younger.is_aside() || is_senior && elder.is_fixture() {
            return elder.bounds.distance(younger.bounds.centre()) < CELL as f32;
        }
        if younger.is_fixture() && !is_new && !elder.is_fixture() {
            return false;
        }
        let is_near = match () {
            _ if down < 0.0 && elder.mirrors(younger) > MIRRORED => across < ARMS_GAP,
            _ if (elder.is_at_side() && !younger.is_aside())
                || (younger.is_at_side() && !elder.is_aside()) =>
            {
                across < SIDE_GAP
            }
            // A walker must have time to show itself as one.
            _ if is_new => across < NEW_GAP * (younger.moved / 2.0).min(1.0),
            _ => {
                overlap > CONTAINED
                    || across < OLD_GAP
                        && !self.expects_several
                        && !younger.is_bystander()
                        && !elder.is_bystander()
            }
        };
        is_near && down < STACKED_GAP
    }
}
