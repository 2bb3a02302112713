//! Finds when and where the main person moves in a recording.

use std::ops::Range;

use crate::motion::{Bounds, Motion, Movement, strength};
use crate::movers::Movers;
use crate::plane::Plane;

/// Movement below this share of the greatest is a trace.
const TRACE: f32 = 0.04;
/// Pictures kept on each side of the movement,
const MARGIN: usize = 3;
/// and pixels around it.
const ROOM: f32 = 4.0;
/// Fewer moving pictures than this are a flicker and no action.
const FEWEST_MOVING: usize = 3;

/// The main mover in one picture.
struct Sighting {
    mass: f32,
    bounds: Option<Bounds>,
    is_fixture: bool,
}

/// The pictures from `first` on that show the movement, and the part of them that is the person's.
pub fn find(
    pictures: &[&[u8]],
    size: (usize, usize),
    first: usize,
) -> Option<(Range<usize>, Bounds)> {
    pictures.get(first)?;
    let (mut sightings, others) = follow(pictures, size);
    sightings[..first]
        .iter_mut()
        .for_each(|sighting| sighting.mass = 0.0);
    let is_person = |sighting: &&Sighting| sighting.mass > 0.0 && !sighting.is_fixture;
    if sightings.iter().filter(is_person).count() >= FEWEST_MOVING {
        sightings
            .iter_mut()
            .for_each(|sighting| sighting.mass *= f32::from(!sighting.is_fixture));
    }
    let least = TRACE
        * sightings
            .iter()
            .fold(0.0, |most, sighting| sighting.mass.max(most));
    let moving = Vec::from_iter((first..pictures.len()).filter(|&at| sightings[at].mass > least));
    let (&start, &last) = (
        moving.first()?,
        moving.last().filter(|_| moving.len() >= FEWEST_MOVING)?,
    );
    let kept = start.saturating_sub(MARGIN).max(first)..pictures.len().min(last + MARGIN);

    let mut territory = Bounds::of_size([size.0 as f32, size.1 as f32]);
    let places = moving.iter().filter_map(|&at| sightings[at].bounds);
    if let Some(own) = places.reduce(|all, one| all.joined(&one)) {
        for (_, other) in others
            .iter()
            .filter(|(at, other)| kept.contains(at) && own.distance(other.centre()) > 0.0)
        {
            territory.exclude(&other.grown(ROOM), &own.grown(ROOM));
        }
    }
    Some((kept, territory))
}

/// With where else there is movement, by the picture's number.
fn follow(
    pictures: &[&[u8]],
    (width, height): (usize, usize),
) -> (Vec<Sighting>, Vec<(usize, Bounds)>) {
    let (mut plane, mut motion) = (Plane::new(width, height), Motion::new(width, height, true));
    let (mut movers, mut own) = (Movers::new(motion.field(), 1), motion.field().clone());
    let (mut sightings, mut others) = (Vec::new(), Vec::new());
    for (number, pixels) in pictures.iter().enumerate() {
        for (y, row) in pixels.chunks_exact(width).enumerate() {
            for (value, &pixel) in plane.row_mut(y).iter_mut().zip(row) {
                *value = pixel.into();
            }
        }
        plane.extend_edges();
        motion.push(&plane);
        movers.follow(motion.field());
        movers.isolate(Some(0), motion.field(), &mut own);
        let mass = own.cells.iter().map(Movement::salience).sum();
        sightings.push(Sighting {
            mass: f32::from(strength(mass) > 0.3) * mass,
            bounds: movers.bounds(0),
            is_fixture: movers.is_fixture(0),
        });
        others.extend(movers.others(0).map(|other| (number, other)));
    }
    (sightings, others)
}
