use serde::{Deserialize, Serialize};

use crate::settings::within;
use crate::{Error, Model, Region, Result};

/// The narrowest region, as a fraction of the frame.
const LEAST_SIDE: f32 = 0.02;

/// How a model is used live.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// From 0 to 1. Higher fires sooner, misses less and raises more false events. The default is 0.5.
    pub sensitivity: f32,
    /// Only these actions fire. The others count as `none`.
    pub allow: Option<Vec<String>>,
    /// Only this part of the picture is looked at.
    pub region: Option<Region>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sensitivity: 0.5,
            allow: None,
            region: None,
        }
    }
}

impl Options {
    pub(crate) fn check(&self, model: &Model) -> Result<()> {
        within("sensitivity", self.sensitivity, 0.0, 1.0)?;
        if let Some(unknown) = self
            .allow
            .iter()
            .flatten()
            .find(|label| !model.actions().contains(label))
        {
            let known = model.actions().join(", ");
            return Err(Error::Setting(format!(
                "the model has no action \"{unknown}\" to allow; it has {known}"
            )));
        }
        let Region {
            x,
            y,
            width,
            height,
        } = self.region.unwrap_or(Region::WHOLE);
        let fits = |start: f32, length: f32| {
            start >= 0.0 && length >= LEAST_SIDE && start + length <= 1.001
        };
        if !fits(x, width) || !fits(y, height) {
            return Err(Error::Setting(
                "the region must lie inside the frame and be at least 0.02 wide and high; give x, y, width and height as fractions from 0 to 1".into(),
            ));
        }
        Ok(())
    }
}
