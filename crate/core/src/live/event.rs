use serde::Serialize;

/// One action gives one `Action`, a `Repetition` for each time that it is done, and one `ActionEnd`.
/// Times are on the frames' clock.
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
    /// It has been done once more.
    Repetition {
        /// Which one.
        label: String,
        /// Now.
        at: f64,
        /// 1 for the first, and so on.
        count: u32,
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
        /// That of its last `Repetition`; at least 1.
        count: u32,
    },
}

impl Event {
    /// The action's label.
    pub fn label(&self) -> &str {
        let (Self::Action { label, .. }
        | Self::Repetition { label, .. }
        | Self::ActionEnd { label, .. }) = self;
        label
    }

    /// The same event on another clock.
    #[must_use]
    pub fn map_times(mut self, change: impl Fn(f64) -> f64) -> Self {
        match &mut self {
            Self::Action { start, at, .. } => (*start, *at) = (change(*start), change(*at)),
            Self::Repetition { at, .. } => *at = change(*at),
            Self::ActionEnd { start, at, end, .. } => {
                (*start, *at, *end) = (change(*start), change(*at), change(*end));
            }
        }
        self
    }
}
