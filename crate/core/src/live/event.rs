use serde::Serialize;

/// One action gives one `Action` and then one `ActionEnd`. Times are on the frames' clock.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    /// An action has been recognised.
    Action {
        /// Which one.
        label: String,
        /// Its score now, from 0 to 1.
        score: f32,
        /// When its movement began.
        start: f64,
        /// Now.
        at: f64,
    },
    /// That action is over.
    ActionEnd {
        /// Which one.
        label: String,
        /// The highest score that it reached.
        score: f32,
        /// When its movement began.
        start: f64,
        /// Now.
        at: f64,
        /// When its movement ended.
        end: f64,
        /// How many times it was done; at least 1.
        count: u32,
    },
}

impl Event {
    /// The action's label.
    pub fn label(&self) -> &str {
        let (Self::Action { label, .. } | Self::ActionEnd { label, .. }) = self;
        label
    }
}
