//! What a scene is known to show, for a model to learn from.

use crate::{camera::Camera, motion::Motion, skeleton::Skeleton};
use glam::{FloatExt, Vec3};

/// One movement of the scene's main figure. Times are seconds of the video, and may lie outside it.
#[derive(Clone)]
pub struct Act {
    pub name: &'static str,
    /// From leaving the resting pose to being back in it.
    pub extent: (f32, f32),
    /// The action proper, without getting ready and settling.
    pub span: (f32, f32),
    /// When someone who watched from the start could tell it from movements that begin alike.
    pub evident: f32,
    /// The time of each repetition. For a swipe, that is the end of its stroke.
    pub beats: Vec<f32>,
    marks: Vec<(f32, f32)>,
    swings_sideways: bool,
}

impl Act {
    pub(crate) fn new(name: &'static str, motion: &Motion) -> Self {
        Self {
            name,
            extent: (0.0, motion.length),
            span: motion.span,
            evident: motion.evident,
            beats: motion.beats.clone(),
            marks: motion.marks.clone(),
            swings_sideways: motion.swings_sideways,
        }
    }

    /// How far its repetitions have come, in cycles, if it has any. One is complete at each whole
    /// number. A sideways swing is then at its left end in the picture.
    pub fn phase(&self, time: f32) -> Option<f32> {
        let passed = self.marks.partition_point(|mark| mark.0 <= time);
        let (from, to) = (
            self.marks.get(passed.saturating_sub(1))?,
            self.marks.get(passed),
        );
        let to = to.filter(|_| passed > 0);
        Some(to.map_or(from.1, |to| {
            from.1.lerp(to.1, (time - from.0) / (to.0 - from.0))
        }))
    }

    /// For a figure whose leading arm is on the picture's left.
    pub(crate) fn mirror(&mut self) {
        let shift = 0.5 * f32::from(self.swings_sideways);
        self.marks.iter_mut().for_each(|mark| mark.1 += shift);
    }

    pub(crate) fn delayed(mut self, by: f32) -> Self {
        let ends = [&mut self.extent, &mut self.span].map(|(from, to)| [from, to]);
        let times = ends.into_iter().flatten().chain(&mut self.beats);
        (times.chain(self.marks.iter_mut().map(|mark| &mut mark.0)))
            .chain([&mut self.evident])
            .for_each(|time| *time += by);
        self
    }
}

/// Places on the body, in metres to the right of the camera, below it and away from it.
/// Each pair begins with the limb whose shoulder is further left in the picture.
pub struct Joints {
    pub head: [f32; 3],
    pub chest: [f32; 3],
    pub pelvis: [f32; 3],
    pub hands: [[f32; 3]; 2],
    pub feet: [[f32; 3]; 2],
}

impl Joints {
    /// `first` is the side that comes first in the pairs.
    pub(crate) fn new(body: &Skeleton, camera: &Camera, first: usize) -> Self {
        let seen = |point: Vec3| camera.seen(point).to_array();
        let pair = |limbs: [_; 2]| [limbs[first], limbs[1 - first]];
        Self {
            head: seen(body.head),
            chest: seen(body.chest),
            pelvis: seen(body.pelvis),
            hands: pair(body.arms).map(|arm| seen(arm.extremity())),
            feet: pair(body.legs).map(|leg| seen(leg.end)),
        }
    }
}
