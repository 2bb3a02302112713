//! Longer videos, made by putting clips and pauses one after another.

use kinelet_trainer::video::GreyFrame;

const PAUSE_FPS: f64 = 30.0;

/// Its times count from 0.
#[derive(Default)]
pub struct Joined {
    pub frames: Vec<GreyFrame>,
    /// When the next frame is due.
    pub seconds: f64,
}

impl Joined {
    /// The clip `times` times, with a pause of `gap` seconds after each.
    pub fn repeating(clip: &[GreyFrame], times: usize, gap: f64) -> Self {
        (0..times).fold(Self::default(), |video, _| video.then(clip).paused(gap))
    }

    /// Followed by a clip of at least two frames.
    pub fn then(mut self, clip: &[GreyFrame]) -> Self {
        let (first, last) = (clip[0].seconds, clip[clip.len() - 1].seconds);
        self.frames.extend(clip.iter().map(|frame| GreyFrame {
            seconds: self.seconds + frame.seconds - first,
            ..frame.clone()
        }));
        self.seconds += (last - first) * clip.len() as f64 / (clip.len() - 1) as f64;
        self
    }

    /// With its last frame held.
    pub fn paused(mut self, seconds: f64) -> Self {
        for _ in 0..(seconds * PAUSE_FPS).round() as usize {
            let held = self.frames.last().cloned().unwrap_or_default();
            let seconds = self.seconds;
            self.frames.push(GreyFrame { seconds, ..held });
            self.seconds += 1.0 / PAUSE_FPS;
        }
        self
    }
}
