use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::frame::Region;
use crate::matrix::scale;
use crate::settings::within;

/// The log-odds that the whole range of sensitivity spans.
const SENSITIVITY_RANGE: f32 = 8.0;
/// If one action alone is allowed, its odds and those of the other actions are multiplied by these.
const EXPECTED: (f32, f32) = (2.0, 0.1);

/// How a model is used live.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// From 0 to 1. Higher fires sooner, misses less and raises more false events. The default is 0.5.
    pub sensitivity: f32,
    /// Only these actions fire. The others count as `none`. One action alone is also expected, and
    /// gets the benefit of the doubt.
    pub allow: Option<Vec<String>>,
    /// Only this part of the picture is looked at.
    pub region: Option<Region>,
    /// Which of the model's views to use, if not its default one.
    pub view: Option<String>,
    /// Follows up to this many people, each with their own events. The default is 1: the main person.
    pub people: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sensitivity: 0.5,
            allow: None,
            region: None,
            view: None,
            people: 1,
        }
    }
}

impl Options {
    /// The most people who can be followed at once.
    pub const MAX_PEOPLE: u32 = 8;

    /// Adds the scores of the actions that are not allowed to that of `none`, which is last.
    pub(crate) fn restrict(&self, actions: &[String], scores: &mut [f32]) {
        let Some(allow) = &self.allow else { return };
        let is_expected = allow.len() == 1 && actions.len() > 1;
        let (own, others) = if is_expected { EXPECTED } else { (1.0, 1.0) };
        for (index, action) in actions.iter().enumerate() {
            match allow.contains(action) {
                true => scores[index] *= own,
                false => scores[actions.len()] += others * std::mem::take(&mut scores[index]),
            }
        }
        scale(scores, 1.0 / scores.iter().sum::<f32>());
    }

    /// The places of the actions that are not allowed.
    pub(crate) fn ignored(&self, actions: &[String]) -> Vec<usize> {
        let is_ignored = |&place: &usize| {
            self.allow
                .as_ref()
                .is_some_and(|allow| !allow.contains(&actions[place]))
        };
        (0..actions.len()).filter(is_ignored).collect()
    }

    /// What the sensitivity adds to every action's log-odds.
    pub(crate) fn shift(&self) -> f32 {
        (self.sensitivity - 0.5) * SENSITIVITY_RANGE
    }

    pub(crate) fn check(&self, actions: &[String]) -> Result<()> {
        within("sensitivity", self.sensitivity, 0.0, 1.0)?;
        within("people", self.people as f32, 1.0, Self::MAX_PEOPLE as f32)?;
        if let Some(unknown) = self
            .allow
            .iter()
            .flatten()
            .find(|label| !actions.contains(label))
        {
            let known = actions.join(", ");
            return Err(Error::Setting(format!(
                "the model has no action \"{unknown}\" to allow; it has {known}"
            )));
        }
        self.region.unwrap_or(Region::WHOLE).check()
    }
}
