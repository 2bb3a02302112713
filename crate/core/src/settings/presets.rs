//! Named sets of settings: ours, and those of the papers.

use super::{Coder, CodingSettings, Detector, FeatureSettings, Pooling, Scales, Settings};
use crate::error::{Error, Result};

impl Settings {
    /// The names that [`Self::preset`] knows.
    pub const PRESETS: &[&str] = &[
        "default", "lrsc", "sc", "r+sc", "l+sc", "bow", "dtsc", "stip",
    ];

    /// `lrsc` is the LRSC paper's configuration, and `sc`, `r+sc`, `l+sc` and `bow` its baselines.
    /// `dtsc` has the DTSC paper's features. `stip` is `lrsc` with all the scales of Laptev's STIP.
    pub fn preset(name: &str) -> Result<Self> {
        let paper = |projection, clusters: u16, coder| Self {
            features: FeatureSettings {
                detector: Detector::Harris,
                scales: Scales {
                    octaves: 2,
                    sigma2: vec![4.0],
                    tau2: vec![1.5],
                    threshold: 1e-13,
                },
                points: 32,
                swing_points: 0,
                placed: false,
                tracks: false,
                shape_flow: false,
                ..FeatureSettings::default()
            },
            cuboid: CodingSettings {
                projection,
                orthonormal: false,
                whitening: 0.0,
                clusters,
                atoms: 2000 / clusters,
                coder,
                lambda: 0.15,
            },
            pooling: if coder == Coder::Nearest {
                Pooling::Sum
            } else {
                Pooling::Max
            },
            ..Self::default()
        };
        let mut settings = paper(35, 5, Coder::Positive);
        match name.to_ascii_lowercase().as_str() {
            "default" => settings = Self::default(),
            "lrsc" => {}
            "sc" => settings = paper(0, 1, Coder::Positive),
            "r+sc" => settings = paper(35, 1, Coder::Positive),
            "l+sc" => settings = paper(0, 5, Coder::Positive),
            "bow" => settings = paper(0, 1, Coder::Nearest),
            "dtsc" => {
                settings = paper(100, 1, Coder::Nearest);
                settings.features.detector = Detector::Gabor;
                settings.features.scales.threshold = 2e-5;
                settings.features.shape_flow = true;
                settings.cuboid.atoms = 1000;
                settings.shape = CodingSettings {
                    atoms: 500,
                    ..settings.cuboid.clone()
                };
            }
            "stip" => {
                settings.features.rate = 25.0;
                settings.features.points = 256;
                settings.features.scales = Scales {
                    octaves: 3,
                    sigma2: vec![4.0, 8.0],
                    tau2: vec![2.0, 4.0],
                    threshold: 1e-12,
                };
            }
            _ => {
                let known = Self::PRESETS.join(", ");
                return Err(Error::Setting(format!(
                    "there is no preset \"{name}\"; choose from {known}"
                )));
            }
        }
        Ok(settings)
    }
}
