//! From version 1 to version 2.

use super::{v1, v2};

fn all<Old, New: From<Old>>(items: Vec<Old>) -> Vec<New> {
    items.into_iter().map(Into::into).collect()
}

impl From<v1::Model<'_>> for v2::Model {
    fn from(model: v1::Model) -> Self {
        let (codebook, id) = model.codebook;
        Self {
            codebook: v2::Codebook {
                id,
                settings: codebook.settings.into(),
                channels: all(codebook.channels),
                ..Default::default()
            },
            terms: model.terms,
            views: all(model.views),
            negatives: model.negatives.into(),
            ..Self::default()
        }
    }
}

impl From<v1::Settings> for v2::Settings {
    fn from(settings: v1::Settings) -> Self {
        let [cuboid, track, shape] = settings.codings.map(|coding| v2::Coding {
            projection: coding.projection.into(),
            orthonormal: coding.orthonormal,
            whitening: coding.whitening,
            clusters: coding.clusters.into(),
            atoms: coding.atoms.into(),
            coder: coding.coder.into(),
            lambda: coding.lambda,
        });
        Self {
            revision: 1,
            grid_rows: settings.grid_rows.into(),
            rate: settings.rate,
            detector: settings.detector.into(),
            octaves: settings.octaves.into(),
            sigma2: settings.sigma2,
            tau2: settings.tau2,
            threshold: settings.threshold,
            points: settings.points.into(),
            swing_points: settings.swing_points.into(),
            placed: settings.placed,
            tracks: settings.tracks,
            shape_flow: settings.shape_flow,
            cuboid,
            track,
            shape,
            pooling: settings.pooling.into(),
            window: settings.window,
            cost: settings.cost,
        }
    }
}

impl From<v1::Channel<'_>> for v2::Channel {
    fn from(channel: v1::Channel) -> Self {
        Self {
            projection: channel.projection.into(),
            mean: channel.mean,
            centroids: channel.centroids.into(),
            dictionaries: all(channel.dictionaries),
        }
    }
}

impl From<(v1::View<'_>, u32)> for v2::View {
    fn from((view, id): (v1::View, u32)) -> Self {
        let (atoms, lambda) = view.transfer.unzip();
        Self {
            id,
            name: view.name,
            transfer: atoms.map(Into::into),
            transfer_lambda: lambda.unwrap_or_default(),
            classifiers: all(view.classifiers),
            ..Self::default()
        }
    }
}

impl From<v1::Classifier<'_>> for v2::Classifier {
    fn from(classifier: v1::Classifier) -> Self {
        Self {
            labels: classifier.labels,
            weights: classifier.weights.into(),
            biases: classifier.biases,
            slope: classifier.slope,
            offset: classifier.offset,
            ..Self::default()
        }
    }
}

impl From<v1::Matrix<'_>> for v2::Matrix {
    fn from(matrix: v1::Matrix) -> Self {
        Self {
            steps: matrix.steps,
            values: matrix.values.into(),
            nibbles: Vec::new(),
        }
    }
}

impl From<v1::Link<'_>> for v2::Link {
    fn from(link: v1::Link) -> Self {
        Self {
            codebook: link.codebook,
            view: link.view,
            classifier: link.classifier.into(),
            actions: Vec::new(),
        }
    }
}
