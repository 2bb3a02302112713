//! Everything that turns descriptors into codes, with the settings that it was learnt under.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::local::{LocalCoder, StoredChannel};
use super::{Codes, Encoder};
use crate::describe::Channel;
use crate::{Features, Settings};

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredCodebook {
    pub settings: Settings,
    /// One for each channel in use.
    pub channels: Vec<StoredChannel>,
}

struct Shared {
    stored: StoredCodebook,
    coders: Vec<(Channel, LocalCoder)>,
}

/// The projections and dictionaries of a model. It knows no labels, so many models can share one.
/// Cloning is cheap.
#[derive(Clone)]
pub struct Codebook(Arc<Shared>);

impl Codebook {
    /// `None` if the matrices do not fit the settings, which must have been checked.
    pub(crate) fn from_stored(stored: StoredCodebook) -> Option<Self> {
        let settings = &stored.settings;
        if settings.channels().count() != stored.channels.len() {
            return None;
        }
        let coders =
            settings
                .channels()
                .zip(&stored.channels)
                .map(|((channel, coding), stored)| {
                    Some((
                        channel,
                        LocalCoder::new(stored, coding, channel.length(settings.features.placed))?,
                    ))
                });
        let coders = coders.collect::<Option<_>>()?;
        Some(Self(Arc::new(Shared { stored, coders })))
    }

    /// The settings of the whole pipeline.
    pub fn settings(&self) -> &Settings {
        &self.0.stored.settings
    }

    /// Codes a clip.
    ///
    /// # Panics
    /// If the features were not extracted with this codebook's settings.
    pub fn encode(&self, features: &Features) -> Codes {
        assert!(
            features.settings == self.settings().features,
            "features of other settings than the codebook's"
        );
        let mut encoder = Encoder::new(self);
        let mut code = encoder.empty_code();
        let ticks = features.observations.iter().map(|observation| {
            encoder.encode(observation, &mut code);
            code.clone()
        });
        Codes {
            ticks: ticks.collect(),
            span: features.span,
        }
    }

    pub(crate) fn stored(&self) -> &StoredCodebook {
        &self.0.stored
    }

    pub(crate) fn coders(&self) -> &[(Channel, LocalCoder)] {
        &self.0.coders
    }
}
