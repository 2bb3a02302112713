//! Longer videos, made by putting clips and pauses one after another.

use kinelet_trainer::video::GreyFrame;

const PAUSE_FPS: f64 = 30.0;
/// For how many seconds a clip's first and last frames are held.
pub const HOLD: f64 = 2.0;

/// In seconds, the last frame's own time included.
pub fn length(frames: &[GreyFrame]) -> f64 {
    let [first, .., last] = frames else {
        return 0.0;
    };
    (last.seconds - first.seconds) * frames.len() as f64 / (frames.len() - 1) as f64
}

/// The frame that shows this long after the first, if any does.
pub fn frame_at(clip: &[GreyFrame], seconds: f64) -> Option<&GreyFrame> {
    let share = seconds / length(clip);
    (0.0..1.0)
        .contains(&share)
        .then(|| &clip[(share * clip.len() as f64) as usize])
}

/// The clip with its ends held, timed from its own first frame.
pub fn held(clip: &[GreyFrame]) -> Vec<GreyFrame> {
    let before = Joined {
        frames: vec![GreyFrame {
            seconds: -HOLD - 1.0 / PAUSE_FPS,
            ..clip[0].clone()
        }],
        seconds: -HOLD,
    };
    before.paused(HOLD).then(clip).paused(HOLD).frames
}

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
        let first = clip[0].seconds;
        self.frames.extend(clip.iter().map(|frame| GreyFrame {
            seconds: self.seconds + frame.seconds - first,
            ..frame.clone()
        }));
        self.seconds += length(clip);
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
