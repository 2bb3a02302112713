//! Between the newest stored format and what runs.

use kinelet_format::{self as format, MODEL, v2};

use super::{ActionNotes, Model, Parts};
use crate::classifier::{Calibration, ClassifierWeights};
use crate::coding::{ChannelWeights, Codebook, CodebookWeights};
use crate::error::{Error, Result};
use crate::network::NetworkWeights;
use crate::quantised::{Quantised, unpack};
use crate::settings::{
    Coder, CodingSettings, Detector, FeatureSettings, Pooling, Scales, Settings,
};
use crate::view::{Fallback, TransferWeights, ViewWeights};

// In the order of the numbers that files give them.
const DETECTORS: [Detector; 3] = [Detector::Motion, Detector::Harris, Detector::Gabor];
const CODERS: [Coder; 3] = [Coder::Positive, Coder::Signed, Coder::Nearest];
const POOLINGS: [Pooling; 3] = [Pooling::Energy, Pooling::Sum, Pooling::Max];

pub fn read(bytes: &[u8]) -> Result<Model> {
    let file = format::read_model(bytes)?;
    let settings = read_settings(file.codebook.settings).ok_or(Error::Newer(MODEL.kind))?;
    if settings.check().is_err() {
        return Err(MODEL.damaged("its settings are out of range").into());
    }
    let mut layers = file.codebook.layers.into_iter().map(Quantised::from);
    let dilations = file.codebook.dilations.iter().map(|&ticks| ticks as usize);
    let network = layers.next().map(|input| NetworkWeights {
        input,
        // A block without a dilation gets 0, which is refused.
        blocks: dilations.chain(std::iter::repeat(0)).zip(layers).collect(),
    });
    let weights = CodebookWeights {
        settings,
        channels: all(file.codebook.channels),
        network,
    };
    let fault = "its dictionaries have the wrong size, or weights that are not numbers";
    let codebook = Codebook::with_id(weights, file.codebook.id).ok_or(MODEL.damaged(fault))?;
    let parts = Parts {
        terms: file.terms,
        views: all(file.views),
        negatives: file.negatives.into(),
        notes: all(file.actions),
    };
    Model::new(codebook, parts)
}

pub fn write(model: &Model) -> Vec<u8> {
    let (weights, parts) = (model.codebook().weights().clone(), model.parts());
    let (mut layers, mut dilations) = (Vec::new(), Vec::new());
    if let Some(NetworkWeights { input, blocks }) = weights.network {
        layers.push(input.into());
        for (dilation, block) in blocks {
            layers.push(block.into());
            dilations.push(dilation as u32);
        }
    }
    format::write_model(&v2::Model {
        codebook: v2::Codebook {
            id: model.codebook().id(),
            settings: write_settings(weights.settings),
            channels: all(weights.channels),
            layers,
            dilations,
        },
        terms: parts.terms,
        views: all(parts.views),
        negatives: parts.negatives.into(),
        actions: all(parts.notes),
    })
}

fn all<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(Into::into).collect()
}

/// `None` if they ask for something that only a later release has.
fn read_settings(stored: v2::Settings) -> Option<Settings> {
    // What does not fit is then out of range, and refused.
    let short = |number: u32| number.try_into().unwrap_or(u16::MAX);
    let coding = |stored: v2::Coding| {
        Some(CodingSettings {
            projection: short(stored.projection),
            orthonormal: stored.orthonormal,
            whitening: stored.whitening,
            clusters: short(stored.clusters),
            atoms: short(stored.atoms),
            coder: *CODERS.get(stored.coder as usize)?,
            lambda: stored.lambda,
        })
    };
    let features = FeatureSettings {
        revision: Some(short(stored.revision)).filter(|&n| n <= FeatureSettings::REVISION)?,
        grid_rows: short(stored.grid_rows),
        rate: stored.rate,
        detector: *DETECTORS.get(stored.detector as usize)?,
        scales: Scales {
            octaves: stored.octaves.try_into().unwrap_or(u8::MAX),
            sigma2: stored.sigma2,
            tau2: stored.tau2,
            threshold: stored.threshold,
        },
        points: short(stored.points),
        swing_points: short(stored.swing_points),
        placed: stored.placed,
        tracks: stored.tracks,
        shape_flow: stored.shape_flow,
    };
    Some(Settings {
        features,
        cuboid: coding(stored.cuboid)?,
        track: coding(stored.track)?,
        shape: coding(stored.shape)?,
        pooling: *POOLINGS.get(stored.pooling as usize)?,
        window: stored.window,
        cost: stored.cost,
    })
}

fn write_settings(settings: Settings) -> v2::Settings {
    fn number<T: PartialEq>(choices: [T; 3], chosen: T) -> u32 {
        let place = choices.iter().position(|choice| *choice == chosen);
        place.expect("every choice has a number") as u32
    }
    let coding = |coding: CodingSettings| v2::Coding {
        projection: coding.projection.into(),
        orthonormal: coding.orthonormal,
        whitening: coding.whitening,
        clusters: coding.clusters.into(),
        atoms: coding.atoms.into(),
        coder: number(CODERS, coding.coder),
        lambda: coding.lambda,
    };
    let features = settings.features;
    v2::Settings {
        revision: features.revision.into(),
        grid_rows: features.grid_rows.into(),
        rate: features.rate,
        detector: number(DETECTORS, features.detector),
        octaves: features.scales.octaves.into(),
        sigma2: features.scales.sigma2,
        tau2: features.scales.tau2,
        threshold: features.scales.threshold,
        points: features.points.into(),
        swing_points: features.swing_points.into(),
        placed: features.placed,
        tracks: features.tracks,
        shape_flow: features.shape_flow,
        cuboid: coding(settings.cuboid),
        track: coding(settings.track),
        shape: coding(settings.shape),
        pooling: number(POOLINGS, settings.pooling),
        window: settings.window,
        cost: settings.cost,
    }
}

impl From<v2::Matrix> for Quantised {
    fn from(mut stored: v2::Matrix) -> Self {
        stored.values.extend(unpack(&stored.nibbles));
        Self {
            steps: stored.steps,
            values: stored.values,
        }
    }
}

impl From<Quantised> for v2::Matrix {
    fn from(matrix: Quantised) -> Self {
        let is_even = matrix.values.len().is_multiple_of(2);
        let (values, nibbles) = match matrix.to_nibbles() {
            Some(nibbles) if is_even => (Vec::new(), nibbles),
            _ => (matrix.values, Vec::new()),
        };
        Self {
            steps: matrix.steps,
            values,
            nibbles,
        }
    }
}

impl From<v2::Channel> for ChannelWeights {
    fn from(stored: v2::Channel) -> Self {
        Self {
            projection: stored.projection.into(),
            mean: stored.mean,
            centroids: stored.centroids.into(),
            dictionaries: all(stored.dictionaries),
        }
    }
}

impl From<ChannelWeights> for v2::Channel {
    fn from(channel: ChannelWeights) -> Self {
        Self {
            projection: channel.projection.into(),
            mean: channel.mean,
            centroids: channel.centroids.into(),
            dictionaries: all(channel.dictionaries),
        }
    }
}

impl From<v2::View> for ViewWeights {
    fn from(stored: v2::View) -> Self {
        Self {
            id: stored.id,
            name: stored.name,
            transfer: stored.transfer.map(|atoms| TransferWeights {
                atoms: atoms.into(),
                lambda: stored.transfer_lambda,
            }),
            classifiers: all(stored.classifiers),
            fallback: stored.fallback.map(|view| {
                let (view, actions) = ((*view).into(), stored.fallback_actions);
                Box::new(Fallback { view, actions })
            }),
        }
    }
}

impl From<ViewWeights> for v2::View {
    fn from(view: ViewWeights) -> Self {
        let (fallback, actions) = view
            .fallback
            .map(|one| (Box::new(one.view.into()), one.actions))
            .unzip();
        Self {
            id: view.id,
            name: view.name,
            transfer_lambda: view.transfer.as_ref().map_or(0.0, |half| half.lambda),
            transfer: view.transfer.map(|half| half.atoms.into()),
            classifiers: all(view.classifiers),
            fallback,
            fallback_actions: actions.unwrap_or_default(),
        }
    }
}

impl From<v2::Classifier> for ClassifierWeights {
    fn from(stored: v2::Classifier) -> Self {
        Self {
            labels: stored.labels,
            weights: stored.weights.into(),
            biases: stored.biases,
            phases: stored.phases.into(),
            phase_biases: stored.phase_biases,
            calibration: Calibration {
                slope: stored.slope,
                offset: stored.offset,
            },
        }
    }
}

impl From<ClassifierWeights> for v2::Classifier {
    fn from(classifier: ClassifierWeights) -> Self {
        Self {
            labels: classifier.labels,
            weights: classifier.weights.into(),
            biases: classifier.biases,
            phases: classifier.phases.into(),
            phase_biases: classifier.phase_biases,
            slope: classifier.calibration.slope,
            offset: classifier.calibration.offset,
        }
    }
}

impl From<v2::Action> for ActionNotes {
    fn from(stored: v2::Action) -> Self {
        Self {
            label: stored.label,
            instructions: stored.instructions,
            pause: (stored.pause != 0.0).then_some(stored.pause),
            once: stored.once,
            period: (stored.period != 0.0).then_some(stored.period),
        }
    }
}

impl From<ActionNotes> for v2::Action {
    fn from(notes: ActionNotes) -> Self {
        Self {
            label: notes.label,
            instructions: notes.instructions,
            pause: notes.pause.unwrap_or(0.0),
            once: notes.once,
            period: notes.period.unwrap_or(0.0),
        }
    }
}
