//! Notices when the picture is one that recognition will fail on.

use serde::Serialize;

use crate::features::Observer;

/// The mean grey level below which sensor noise drowns a hand's movement.
const DARK: f32 = 24.0;
/// The share of the picture that moves when someone fills it.
const CROWDED: f32 = 0.5;
/// How long, in seconds, a condition must last to be reported or withdrawn.
const SETTLING: f32 = 1.0;

/// What the person in front of the camera could change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    /// The picture is too dark.
    TooDark,
    /// Movement fills the picture.
    TooClose,
}

#[derive(Default)]
pub struct HintDetector {
    dark: Condition,
    close: Condition,
}

#[derive(Default)]
struct Condition {
    level: f32,
    holds: bool,
}

impl Condition {
    fn update(&mut self, seen: bool, step: f32) {
        self.level = (self.level + if seen { step } else { -step }).clamp(0.0, 1.0);
        self.holds = self.level == 1.0 || (self.holds && self.level > 0.0);
    }
}

impl HintDetector {
    pub fn watch(&mut self, observer: &Observer, rate: f32) {
        let step = 1.0 / (SETTLING * rate);
        let cells = &observer.motion.field().cells;
        let moving = cells.iter().filter(|cell| cell.activity > 0.0).count();
        self.dark.update(observer.motion.brightness() < DARK, step);
        self.close
            .update(moving as f32 > CROWDED * cells.len() as f32, step);
    }

    pub fn hint(&self) -> Option<Hint> {
        self.dark
            .holds
            .then_some(Hint::TooDark)
            .or(self.close.holds.then_some(Hint::TooClose))
    }
}
