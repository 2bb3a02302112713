//! Every choice that shapes a model. A model carries its own.

mod presets;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The kinds of descriptor. Each is coded on dictionaries of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    Cuboid,
    Track,
    Shape,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Cuboid, Self::Track, Self::Shape];
}

/// How interest points are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detector {
    /// A fixed number a tick, spread over what moves and sized by the moving region.
    Motion,
    /// Laptev's space-time corners.
    Harris,
    /// Dollár's detector of repeated movement.
    Gabor,
}

/// Where [`Detector::Harris`] and [`Detector::Gabor`] look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scales {
    /// Levels of the pyramid, each half the size of the one before.
    pub octaves: u8,
    /// Variances in space, in pixels of each octave.
    pub sigma2: Vec<f32>,
    /// Variances in time, in ticks.
    pub tau2: Vec<f32>,
    /// The least response of a point, for brightness from 0 to 1.
    pub threshold: f32,
}

/// The settings that [`crate::learn::Features`] depend on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureSettings {
    /// Which feature code the model was trained on. A change to that code that would move an
    /// existing model's scores applies only from a new revision on.
    pub revision: u16,
    /// The working grid has the frame's aspect, and the area of a 4:3 picture with this many rows.
    pub grid_rows: u16,
    /// Ticks a second.
    pub rate: f32,
    /// How points are found.
    pub detector: Detector,
    /// The scales of the detectors that have them.
    pub scales: Scales,
    /// The most points a tick.
    pub points: u16,
    /// Further points a tick on what swings to and fro, in a frame that follows it alone.
    pub swing_points: u16,
    /// Cuboids discount the background, and say where in the moving region they are.
    pub placed: bool,
    /// Each point is also described by its track.
    pub tracks: bool,
    /// The moving region as a whole is described by shape-flow.
    pub shape_flow: bool,
}

/// How a descriptor is expressed in a dictionary's atoms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coder {
    /// The lasso with non-negative coefficients.
    Positive,
    /// The lasso with either sign. Magnitudes are pooled.
    Signed,
    /// The nearest atom alone: a bag of words.
    Nearest,
}

/// How one kind of descriptor is coded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CodingSettings {
    /// Dimensions after the Gaussian random projection; 0 for none.
    pub projection: u16,
    /// The projection's rows are made orthonormal.
    pub orthonormal: bool,
    /// How far the spread of projected descriptors is made alike in all directions, from 0 to 1.
    pub whitening: f32,
    /// k-means clusters, each with a dictionary of its own; 1 for no locality.
    pub clusters: u16,
    /// Atoms in each cluster's dictionary.
    pub atoms: u16,
    /// The kind of code.
    pub coder: Coder,
    /// λ in ½‖x − Da‖² + λ‖a‖₁, for x of unit length.
    pub lambda: f32,
}

/// How a window's codes become one vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pooling {
    /// The square root of each atom's sum of squares, which favours close matches.
    Energy,
    /// The square root of each atom's sum.
    Sum,
    /// Each atom's greatest coefficient.
    Max,
}

/// The settings of the whole pipeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// From frames to descriptors.
    pub features: FeatureSettings,
    /// The coding of HOG/HOF cuboids.
    pub cuboid: CodingSettings,
    /// The coding of tracks, if the features have them.
    pub track: CodingSettings,
    /// The coding of shape-flow, if the features have it.
    pub shape: CodingSettings,
    /// From codes to one vector.
    pub pooling: Pooling,
    /// The length of the sliding window, in seconds.
    pub window: f32,
    /// The SVM's C for 8,000 clips and variations. It is scaled inversely with their number.
    pub cost: f32,
}

impl Default for FeatureSettings {
    fn default() -> Self {
        Self {
            revision: Self::REVISION,
            grid_rows: 120,
            rate: 15.0,
            detector: Detector::Motion,
            scales: Scales {
                octaves: 1,
                sigma2: vec![],
                tau2: vec![],
                threshold: 0.0,
            },
            points: 6,
            swing_points: 5,
            placed: true,
            tracks: true,
            shape_flow: true,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        let coding = |projection, clusters, atoms| CodingSettings {
            projection,
            orthonormal: true,
            whitening: 0.85,
            clusters,
            atoms,
            coder: Coder::Positive,
            lambda: 0.2,
        };
        Self {
            features: FeatureSettings::default(),
            cuboid: coding(64, 2, 128),
            track: coding(48, 2, 160),
            shape: coding(64, 2, 128),
            pooling: Pooling::Energy,
            window: Self::DEFAULT_WINDOW,
            cost: 1.0,
        }
    }
}

impl Settings {
    pub(crate) const DEFAULT_WINDOW: f32 = 2.0;

    /// Whether every setting is within its limits.
    pub fn check(&self) -> Result<()> {
        self.features.check()?;
        for (channel, coding) in self.channels() {
            within(
                "projection",
                coding.projection.into(),
                0.0,
                self.features.length(channel) as f32,
            )?;
            within("whitening", coding.whitening, 0.0, 1.0)?;
            within("clusters", coding.clusters.into(), 1.0, 64.0)?;
            within("atoms", coding.atoms.into(), 1.0, 2048.0)?;
            within("clusters × atoms", coding.all_atoms() as f32, 1.0, 8192.0)?;
            within("lambda", coding.lambda, 0.001, 0.999)?;
        }
        within("window", self.window, 0.5, 10.0)?;
        within("cost", self.cost, 0.001, 1000.0)
    }

    /// The channels in use, with their coding.
    pub(crate) fn channels(&self) -> impl Iterator<Item = (Channel, &CodingSettings)> {
        let all = Channel::ALL
            .into_iter()
            .zip([&self.cuboid, &self.track, &self.shape]);
        all.filter(|(channel, _)| self.features.uses(*channel))
    }

    /// Across all channels and clusters: the length of a pooled vector.
    pub(crate) fn atoms(&self) -> usize {
        self.channels().map(|(_, coding)| coding.all_atoms()).sum()
    }

    /// A length of time in whole ticks, at least one.
    pub(crate) fn ticks(&self, seconds: f32) -> usize {
        ((seconds * self.features.rate + 0.5) as usize).max(1)
    }
}

impl Pooling {
    /// What one coefficient contributes.
    pub(crate) fn term(self, coefficient: f32) -> f32 {
        match self {
            Self::Energy => coefficient * coefficient,
            Self::Sum | Self::Max => coefficient.abs(),
        }
    }

    #[inline(always)]
    pub(crate) fn merge(self, pooled: f32, value: f32) -> f32 {
        match self {
            Self::Energy | Self::Sum => pooled + value,
            Self::Max => crate::simd::greater(pooled, value),
        }
    }
}

impl CodingSettings {
    pub(crate) fn dimensions(&self, descriptor_length: usize) -> usize {
        if self.projection == 0 {
            descriptor_length
        } else {
            self.projection.into()
        }
    }

    pub(crate) fn all_atoms(&self) -> usize {
        usize::from(self.clusters) * usize::from(self.atoms)
    }
}

impl FeatureSettings {
    /// The newest [`revision`](Self::revision).
    pub const REVISION: u16 = 2;

    /// Whether it tells the main person from what else moves, and takes out slight sway.
    pub(crate) fn tracks_movers(&self) -> bool {
        self.revision >= 2
    }

    /// The number of values in one of the channel's descriptors.
    pub(crate) fn length(&self, channel: Channel) -> usize {
        match channel {
            Channel::Cuboid if self.placed => 180,
            Channel::Cuboid => 162,
            Channel::Track => 154,
            Channel::Shape => 346,
        }
    }

    pub(crate) fn uses(&self, channel: Channel) -> bool {
        match channel {
            Channel::Cuboid => true,
            Channel::Track => self.tracks,
            Channel::Shape => self.shape_flow,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        within("revision", self.revision.into(), 1.0, Self::REVISION.into())?;
        within("grid_rows", self.grid_rows.into(), 32.0, 360.0)?;
        within("rate", self.rate, 5.0, 60.0)?;
        within("points", self.points.into(), 1.0, 256.0)?;
        within("swing_points", self.swing_points.into(), 0.0, 256.0)?;
        let Scales {
            octaves,
            sigma2,
            tau2,
            threshold,
        } = &self.scales;
        within("octaves", (*octaves).into(), 1.0, 3.0)?;
        within("threshold", *threshold, 0.0, 1.0)?;
        let fewest = if self.detector == Detector::Motion {
            0.0
        } else {
            1.0
        };
        for (name, variances) in [("sigma2", sigma2), ("tau2", tau2)] {
            within(
                "the number of sigma2 and of tau2",
                variances.len() as f32,
                fewest,
                3.0,
            )?;
            variances
                .iter()
                .try_for_each(|&variance| within(name, variance, 0.25, 16.0))?;
        }
        Ok(())
    }
}

/// Refuses a value outside its limits, or NaN.
pub(crate) fn within(name: &str, value: f32, low: f32, high: f32) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(Error::Setting(format!(
        "{name} must be from {} to {}",
        decimal(low),
        decimal(high)
    )))
}

/// A limit with up to three decimals. Formatting an `f32` would add 11 KB to the wasm.
fn decimal(limit: f32) -> String {
    let thousandths = (limit.abs() * 1000.0 + 0.5) as u32;
    let text = format!(
        "{}{}.{:03}",
        if limit < 0.0 { "-" } else { "" },
        thousandths / 1000,
        thousandths % 1000
    );
    text.trim_end_matches('0').trim_end_matches('.').into()
}
