//! A random sample of descriptors, of bounded size however many clips are added.

use rand::{RngExt, SeedableRng};

use crate::features::Features;
use crate::settings::Settings;
use crate::solvers::Random;

const DESCRIPTORS_PER_ATOM: usize = 80;
/// A long clip counts as if it had only this many ticks, so that it cannot crowd out short ones.
const TICKS_PER_CLIP: f32 = 100.0;

#[derive(Default)]
pub struct Reservoir {
    pub descriptors: Vec<u8>,
    offered: u64,
}

/// Descriptors to learn a [`crate::learn::Codebook`] from.
pub struct DescriptorSample {
    pub(super) settings: Settings,
    pub(super) seed: u64,
    /// One for each channel in use.
    pub(super) reservoirs: Vec<Reservoir>,
    random: Random,
}

impl DescriptorSample {
    /// An empty sample. The seed also decides the codebook that is learnt from it.
    pub fn new(settings: &Settings, seed: u64) -> Self {
        Self {
            settings: settings.clone(),
            seed,
            reservoirs: settings.channels().map(|_| Reservoir::default()).collect(),
            random: Random::seed_from_u64(seed),
        }
    }

    /// Offers a clip's descriptors. The same clips in the same order give the same sample.
    ///
    /// # Panics
    /// If the features were not extracted with this sample's settings.
    pub fn add(&mut self, features: &Features) {
        assert!(
            features.settings == self.settings.features,
            "features of other settings than the sample's"
        );
        let share = TICKS_PER_CLIP / features.observations.len() as f32;
        for ((channel, coding), reservoir) in self.settings.channels().zip(&mut self.reservoirs) {
            let length = self.settings.features.length(channel);
            let room = (DESCRIPTORS_PER_ATOM * coding.all_atoms()) as u64;
            for observation in &features.observations {
                // Faint movement counts for as little here as it does in pooling.
                if self.random.random::<f32>() > share.min(1.0) * observation.strength.max(0.2) {
                    continue;
                }
                for descriptor in observation.descriptors[channel as usize].chunks_exact(length) {
                    reservoir.offered += 1;
                    if reservoir.offered <= room {
                        reservoir.descriptors.extend_from_slice(descriptor);
                    } else if let slot = self.random.random_range(0..reservoir.offered)
                        && slot < room
                    {
                        reservoir.descriptors[slot as usize * length..][..length]
                            .copy_from_slice(descriptor);
                    }
                }
            }
        }
    }
}
