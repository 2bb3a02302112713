//! When things happen in UTD's clips, read from the depth pictures with none of Kinelet's code.
//! The person is grey on a dark ground, and lighter where nearer.

use kinelet_trainer::video::GreyFrame;

/// A movement has ended when it has come this share of its way.
const DONE: f32 = 0.95;

/// The column, row and grey of each pixel of the person.
fn person(frame: &GreyFrame) -> impl Iterator<Item = (usize, usize, u8)> {
    let ground = frame.pixels[0];
    let pixels = frame.pixels.iter().enumerate();
    (pixels.filter(move |(_, grey)| **grey > ground.saturating_add(30)))
        .map(|(at, &grey)| (at % frame.width, at / frame.width, grey))
}

/// The row of the top of the head.
fn top(frame: &GreyFrame) -> f32 {
    // A few stray pixels are no head.
    person(frame).nth(12).map_or(0.0, |pixel| pixel.1 as f32)
}

/// The mean place of the pixels that are clearly nearer than in the first frame and than the body: the hand.
fn hand(frame: &GreyFrame, first: &GreyFrame) -> Option<(f32, f32)> {
    let body = person(first).map(|pixel| pixel.2).max()?;
    let nearest = person(frame).map(|pixel| pixel.2).max()?;
    let least = body.saturating_add(5).max(nearest - 15);
    let near = Vec::from_iter(person(frame).filter(|pixel| pixel.2 > least));
    let mean = |part: fn(&(usize, usize, u8)) -> usize| {
        near.iter().map(part).sum::<usize>() as f32 / near.len() as f32
    };
    (near.len() >= 4).then(|| (mean(|pixel| pixel.0), mean(|pixel| pixel.1)))
}

fn greatest(values: impl Iterator<Item = (usize, f32)>) -> Option<(usize, f32)> {
    values.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The frame in which the hand's longest run towards the picture's right (1) or left (−1) ends.
pub fn stroke_end(clip: &[GreyFrame], direction: f32) -> Option<usize> {
    let places = clip.iter().map(|frame| hand(frame, &clip[0])).enumerate();
    let places = Vec::from_iter(places.filter_map(|(at, hand)| Some((at, hand?.0 * direction))));
    let mut furthest_back = f32::MAX;
    let runs = Vec::from_iter(places.iter().map(|&(at, place)| {
        furthest_back = furthest_back.min(place);
        (at, place - furthest_back)
    }));
    let (_, longest) = greatest(runs.iter().copied())?;
    Some(runs.iter().find(|run| run.1 >= DONE * longest)?.0)
}

/// The frame in which a squat is deepest, and the one in which the person is up again.
pub fn squat(clip: &[GreyFrame]) -> Option<(usize, usize)> {
    let tops = Vec::from_iter(clip.iter().map(top));
    let (bottom, lowest) = greatest(tops.iter().copied().enumerate())?;
    let highest = tops[bottom..].iter().copied().fold(lowest, f32::min);
    let is_up = |top: &f32| lowest - top >= DONE * (lowest - highest);
    Some((bottom, bottom + tops[bottom..].iter().position(is_up)?))
}

/// From the first frame to the last in which a hand is held up.
pub fn hand_raised(clip: &[GreyFrame]) -> Option<std::ops::RangeInclusive<usize>> {
    let rows = Vec::from_iter(person(&clip[0]).map(|pixel| pixel.1));
    let chest = (2 * rows.first()? + rows.last()?) / 3;
    // Above the chest, a raised arm is all that is new.
    let is_raised = |frame: &GreyFrame| {
        let is_new = |&(x, y, grey): &(usize, usize, u8)| {
            y < chest && grey > clip[0].pixels[y * frame.width + x].saturating_add(30)
        };
        person(frame).filter(is_new).count() * 40 > rows.len()
    };
    Some(clip.iter().position(is_raised)?..=clip.iter().rposition(is_raised)?)
}
