//! Everything that turns descriptors into codes, with the settings that it was learnt under.

use std::sync::Arc;

use kinelet_format::checksum;

use super::local::{ChannelWeights, LocalCoder};
use super::{Codes, Encoder};
use crate::features::{Features, Observation};
use crate::network::{Network, NetworkWeights};
use crate::settings::{Channel, Settings};

/// The stillness that is coded after a clip, in which its last action can end.
const HELD_SECONDS: f32 = 2.0;

#[derive(Clone)]
pub struct CodebookWeights {
    pub settings: Settings,
    /// One for each channel in use.
    pub channels: Vec<ChannelWeights>,
    pub network: Option<NetworkWeights>,
}

struct Shared {
    id: u32,
    weights: CodebookWeights,
    coders: Vec<(Channel, LocalCoder)>,
    network: Option<Network>,
}

/// The projections, dictionaries and network of a model. It knows no labels, so many models can
/// share one. Cloning is cheap.
#[derive(Clone)]
pub struct Codebook(Arc<Shared>);

impl Codebook {
    /// Of weights that have just been learnt. Its id is a checksum of them.
    pub(crate) fn new(weights: CodebookWeights) -> Self {
        let settings = postcard::to_vec(&weights.settings).expect("plain data serialises");
        let matrices = (weights.channels.iter())
            .flat_map(|channel| channel.dictionaries.iter().chain([&channel.projection]));
        let matrices = matrices.chain(weights.network.iter().map(|network| &network.input));
        let id = checksum((matrices.map(|matrix| &matrix.values[..])).chain([&settings[..]]));
        Self::with_id(weights, id).expect("learnt matrices fit their settings")
    }

    /// `None` if the matrices do not fit the settings, which must have been checked.
    pub(crate) fn with_id(weights: CodebookWeights, id: u32) -> Option<Self> {
        let settings = &weights.settings;
        if settings.channels().count() != weights.channels.len() {
            return None;
        }
        let coders =
            settings
                .channels()
                .zip(&weights.channels)
                .map(|((channel, coding), weights)| {
                    Some((
                        channel,
                        LocalCoder::new(weights, coding, settings.features.length(channel))?,
                    ))
                });
        let coders = coders.collect::<Option<_>>()?;
        let network = match &weights.network {
            Some(network) => Some(Network::new(network, settings.atoms())?),
            None => None,
        };
        Some(Self(Arc::new(Shared {
            id,
            weights,
            coders,
            network,
        })))
    }

    /// The settings of the whole pipeline.
    pub fn settings(&self) -> &Settings {
        &self.0.weights.settings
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
        let still = Observation::default();
        let after = std::iter::repeat_n(&still, self.settings().ticks(HELD_SECONDS));
        let ticks = features
            .observations
            .iter()
            .chain(after)
            .map(|observation| {
                encoder.encode(observation, &mut code);
                code.clone()
            });
        Codes {
            ticks: ticks.collect(),
            length: features.observations.len(),
        }
    }

    /// What links know it by. It is stored, so that it outlives changes of format.
    pub(crate) fn id(&self) -> u32 {
        self.0.id
    }

    /// The length of the vectors that classifiers on it take.
    pub(crate) fn width(&self) -> usize {
        self.settings().atoms() + 2 * self.outputs()
    }

    /// Of its network; 0 if it has none.
    pub(crate) fn outputs(&self) -> usize {
        self.network().map_or(0, Network::width)
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        self.0.network.as_ref()
    }

    pub(crate) fn weights(&self) -> &CodebookWeights {
        &self.0.weights
    }

    pub(crate) fn coders(&self) -> &[(Channel, LocalCoder)] {
        &self.0.coders
    }
}
