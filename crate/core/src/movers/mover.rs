//! One thing that moves: where it is, and how it has behaved. Times are in ticks.

use super::gait::Gait;
use super::profile::Profile;
use crate::motion::{Bounds, CELL, Field, Movement, strength};

/// What each tick keeps of where the movement was before: as a rule, of a walker, and of a fixture.
const FADING: f32 = 0.93;
const WALKER_FADING: f32 = 0.7;
const FIXTURE_FADING: f32 = 0.98;
/// After this much clear movement it is something in its own right.
const ESTABLISHED: f32 = 5.0;
/// Up to this much, it may still be coming in at the side,
const ENTERING: f32 = 8.0;
/// and up to this much, one stride makes it a walker.
const YOUNG: f32 = 10.0;
/// This much movement on the spot, with no action in it, makes a habit.
const HABIT_TICKS: f32 = 90.0;
/// A mover is someone else once it has moved beside a followed one for this long.
const BYSTANDER: f32 = 12.0;
/// In shares of the picture's width: what reaches this near the middle may be the user,
const MIDDLE: f32 = 0.1;
/// what reaches this near a side is at it,
const EDGE: f32 = 0.1;
/// and what also stays this near is outermost.
const OUTER: f32 = 0.3;
/// The share of its prominence that something at the very side loses.
const OFF_CENTRE: f32 = 0.75;
/// For how long two movers' flows are compared.
const REMEMBERED: usize = 12;

/// Sums over a mover's cells in one tick, weighted by their salience.
#[derive(Clone, Copy, Default)]
struct Flow {
    mass: f32,
    x: f32,
    y: f32,
    speed: f32,
    /// Of their columns.
    place: f32,
}

#[derive(Clone)]
pub struct Mover {
    /// 0 while the slot is free.
    pub id: u32,
    pub bounds: Bounds,
    /// The grid's.
    size: [f32; 2],
    profiles: [Profile; 2],
    /// This tick's part of them.
    latest: [Profile; 2],
    flow: Flow,
    /// The mean flow in x and y and the mean speed of recent ticks, newest first.
    history: [[f32; 3]; REMEMBERED],
    pub gait: Gait,
    /// The sum of its strength so far.
    pub moved: f32,
    /// For how long it has been still.
    pub idle: f32,
    /// From 1 on, it moves all the time.
    habit: f32,
    /// Whether it was moving as the video began, and has shown no action since.
    is_from_start: bool,
    /// Whether an action of its is open.
    pub is_acting: bool,
    /// For how long it has moved at the same time as someone who is followed.
    pub beside: f32,
    /// Whether it is passing before or behind another, where it cannot be measured.
    pub is_crossing: bool,
}

impl Mover {
    pub fn new(field: &Field) -> Self {
        let profiles = [field.columns, field.rows].map(|cells| Profile(vec![0.0; cells]));
        Self {
            id: 0,
            bounds: Bounds::default(),
            size: field.size(),
            latest: profiles.clone(),
            profiles,
            flow: Flow::default(),
            history: Default::default(),
            gait: Gait::default(),
            moved: 0.0,
            idle: 0.0,
            habit: 0.0,
            is_from_start: false,
            is_acting: false,
            beside: 0.0,
            is_crossing: false,
        }
    }

    /// Takes a free slot.
    pub fn begin(&mut self, id: u32, centre: [f32; 2], is_from_start: bool) {
        (self.id, self.bounds) = (id, Bounds::around(centre, CELL as f32 / 2.0));
        for profile in self.profiles.iter_mut().chain(&mut self.latest) {
            profile.scale(0.0);
        }
        (self.flow, self.history) = Default::default();
        (self.gait, self.moved, self.idle, self.beside) = Default::default();
        (self.is_acting, self.is_crossing) = Default::default();
        (self.habit, self.is_from_start) = (0.0, is_from_start);
    }

    /// Takes one of this tick's cells.
    pub fn add(&mut self, centre: [f32; 2], cell: &Movement, salience: f32) {
        for (profile, at) in self.latest.iter_mut().zip(centre) {
            profile.0[at as usize / CELL] += salience;
        }
        self.flow.mass += salience;
        self.flow.place += salience * centre[0];
        self.flow.x += salience * cell.x;
        self.flow.y += salience * cell.y;
        self.flow.speed += salience * cell.speed();
        if self.moved == 0.0 {
            self.bounds = (self.bounds).joined(&Bounds::around(centre, CELL as f32 / 2.0));
        }
    }

    /// Ends the tick.
    pub fn settle(&mut self) {
        let flow = std::mem::take(&mut self.flow);
        let strength = strength(flow.mass);
        let share = strength / (flow.mass + 1e-20);
        let mean = [flow.x, flow.y, flow.speed].map(|sum| sum * share);
        self.history.rotate_right(1);
        self.history[0] = mean;
        self.moved += strength;
        self.idle = if strength > 0.3 || self.is_crossing {
            0.0
        } else {
            self.idle + 1.0
        };
        self.learn_habit(strength);
        let now = bounds_of(&self.latest);
        self.fade(strength, share);
        if self.is_crossing {
            // Only some of it shows, so it keeps its size and its pace.
            let velocity = self.gait.velocity;
            let off = flow.place * share - strength * (self.bounds.centre()[0] + velocity);
            self.bounds = self.bounds.shifted(velocity + 0.15 * off);
            return;
        }
        self.gait.push(mean, strength, &self.bounds, self.size);
        self.measure();
        self.learn_gait(now.filter(|_| strength > 0.5));
    }

    fn learn_habit(&mut self, strength: f32) {
        let learnt = match () {
            _ if self.is_acting || self.is_passing() => -2.0,
            _ if strength > 0.0 && self.is_bystander() => 4.0,
            _ if strength > 0.0 => 1.0,
            _ => -0.3,
        };
        self.is_from_start &= !self.is_acting;
        self.habit = (self.habit + learnt / HABIT_TICKS).clamp(0.0, 3.0);
    }

    /// Adds this tick to the profiles. They fade only as it moves, so a pause forgets nothing.
    fn fade(&mut self, strength: f32, share: f32) {
        let fading = match () {
            _ if self.is_passing() => WALKER_FADING,
            _ if self.is_fixture() => FIXTURE_FADING,
            _ => FADING,
        };
        for (profile, latest) in self.profiles.iter_mut().zip(&mut self.latest) {
            profile.scale(1.0 - (1.0 - fading) * strength);
            profile.add(latest, share * strength);
            latest.scale(0.0);
        }
    }

    /// `now` is where it has just clearly moved.
    fn learn_gait(&mut self, now: Option<Bounds>) {
        let (height, may_enter) = (
            self.bounds.size()[1],
            self.moved < ENTERING && !self.is_from_start,
        );
        let walks = now.is_some_and(|now| self.gait.walks(&now, height, self.size, may_enter));
        let rate = match () {
            _ if walks && self.moved < YOUNG => 0.55,
            _ if self.is_established() => 0.1,
            _ => 0.3,
        };
        self.gait.learn(walks, rate);
    }

    fn measure(&mut self) {
        if let Some(bounds) = bounds_of(&self.profiles) {
            // Where it has been lags behind where it is.
            self.bounds = bounds.shifted(
                2.0 * self.gait.velocity * f32::from(self.is_passing() && self.is_established()),
            );
        }
    }

    /// Takes in another part of the same person.
    pub fn absorb(&mut self, other: &mut Self) {
        for (profile, other) in self.profiles.iter_mut().zip(&other.profiles) {
            profile.add(other, 1.0);
        }
        self.bounds = self.bounds.joined(&other.bounds);
        self.moved = self.moved.max(other.moved);
        self.idle = self.idle.min(other.idle);
        other.id = 0;
    }

    /// The column in the middle of its widest gap, and the gap's width in pixels.
    pub fn widest_gap(&self) -> (usize, f32) {
        let gap = self.profiles[0].widest_gap();
        (gap.start.midpoint(gap.end), (gap.len() * CELL) as f32)
    }

    /// Hands what lies beyond this column, seen from the middle of the picture, to a new mover.
    pub fn split(&mut self, column: usize, other: &mut Self) {
        let columns = &mut self.profiles[0].0;
        let outer = if 2 * column < columns.len() {
            0..column
        } else {
            column..columns.len()
        };
        other.profiles[0].0[outer.clone()].swap_with_slice(&mut columns[outer]);
        other.profiles[1].add(&self.profiles[1], 0.1);
        (other.moved, other.habit, other.history) = (self.moved, self.habit, self.history);
        self.measure();
        other.measure();
    }

    pub fn is_established(&self) -> bool {
        self.moved >= ESTABLISHED
    }

    /// Whether it keeps going one way, as someone who walks does.
    pub fn is_passing(&self) -> bool {
        self.gait.is_passing()
    }

    pub fn is_bystander(&self) -> bool {
        self.beside > BYSTANDER
    }

    /// Whether it is clear of the part of the picture where a user would be.
    pub fn is_aside(&self) -> bool {
        let [width, height] = self.size;
        let middle = Bounds {
            low: [(0.5 - MIDDLE) * width, 0.25 * height],
            high: [(0.5 + MIDDLE) * width, height],
        };
        self.bounds.gaps(&middle).iter().any(|&gap| gap > 0.0)
    }

    pub fn is_at_side(&self) -> bool {
        (self.bounds.low[0] < EDGE * self.size[0]
            || self.bounds.high[0] > (1.0 - EDGE) * self.size[0])
            && self.is_aside()
    }

    /// Whether it is taken for a plant, a fan or a screen.
    pub fn is_fixture(&self) -> bool {
        self.habit() >= 1.0
    }

    /// From 0 to 1, how much it seems to move all the time.
    pub fn habit(&self) -> f32 {
        let (left, right) = (
            self.bounds.low[0] / self.size[0],
            self.bounds.high[0] / self.size[0],
        );
        let is_outermost =
            (left < EDGE && right < OUTER) || (1.0 - right < EDGE && 1.0 - left < OUTER);
        match () {
            _ if !self.is_aside() => 0.0,
            // It has probably been moving for long.
            _ if self.is_from_start && is_outermost && !self.is_passing() => 1.0,
            _ => self.habit.min(1.0),
        }
    }

    /// How likely it is to be the one who matters: large, and near the middle.
    pub fn prominence(&self) -> f32 {
        let [width, height] = self.bounds.size();
        let off_centre = 2.0 * self.bounds.centre()[0] / self.size[0] - 1.0;
        (width * height).sqrt() * (1.0 - OFF_CENTRE * off_centre.abs().min(1.0))
    }

    /// From −1 to 1, how much the two have lately moved like a person's two arms.
    pub fn mirrors(&self, other: &Self) -> f32 {
        let (mut across, mut down, mut most) = (0.0, 0.0, 0.5);
        for (one, other) in self.history.iter().zip(&other.history) {
            across -= one[0] * other[0];
            down += one[1] * other[1];
            most += (one[2] * one[2] + other[2] * other[2]) / 2.0;
        }
        // Two people who jump in time go up and down together too.
        (across + down.min(3.0 * across)) / most
    }
}

fn bounds_of([columns, rows]: &[Profile; 2]) -> Option<Bounds> {
    let ([left, right], [top, bottom]) = (columns.extent()?, rows.extent()?);
    let (low, high) = ([left, top], [right, bottom]);
    Some(Bounds { low, high })
}
