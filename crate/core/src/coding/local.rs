//! The learnt parts of one channel: projection, clusters and dictionaries.

use super::Lasso;
use crate::matrix::{Matrix, add_scaled, argmax, dot, normalise, padded};
use crate::quantised::Quantised;
use crate::settings::{Coder, CodingSettings};

pub struct Projection {
    /// One row for each value of a descriptor. It includes the weights of the descriptor's parts.
    pub matrix: Matrix,
    /// The mean of projected descriptors.
    pub mean: Vec<f32>,
}

impl Projection {
    /// Projects, centres and scales to unit length. `values` is scratch space.
    pub fn apply(&self, descriptor: &[u8], values: &mut Vec<f32>, out: &mut Vec<f32>) {
        values.clear();
        values.extend(descriptor.iter().map(|&value| f32::from(value)));
        out.resize(padded(self.mean.len()), 0.0);
        self.matrix.combine(values, out);
        add_scaled(out, -1.0, &self.mean);
        normalise(out);
        out.truncate(self.mean.len());
    }
}

/// Points to find the nearest of.
pub struct Centroids {
    transposed: Matrix,
    half_squares: Vec<f32>,
}

impl Centroids {
    pub fn new(centroids: &Matrix) -> Self {
        let half_squares = centroids
            .iter()
            .map(|centroid| 0.5 * dot(centroid, centroid))
            .collect();
        Self {
            transposed: centroids.transposed(),
            half_squares,
        }
    }

    pub fn nearest(&self, point: &[f32], scratch: &mut Vec<f32>) -> usize {
        scratch.resize(padded(self.half_squares.len()), 0.0);
        self.transposed.combine(point, scratch);
        add_scaled(scratch, -1.0, &self.half_squares);
        argmax(&scratch[..self.half_squares.len()])
    }
}

pub struct Dictionary {
    atoms: Centroids,
    /// Empty for a bag of words.
    gram: Matrix,
    coder: Coder,
    lambda: f32,
}

impl Dictionary {
    /// `atoms` has one atom in each row.
    pub fn new(atoms: &Matrix, coder: Coder, lambda: f32) -> Self {
        let centroids = Centroids::new(atoms);
        let gram = match coder {
            Coder::Nearest => Matrix::zeros(0, 0),
            Coder::Positive | Coder::Signed => atoms.times(&centroids.transposed),
        };
        Self {
            atoms: centroids,
            gram,
            coder,
            lambda,
        }
    }

    pub fn atoms(&self) -> usize {
        self.atoms.half_squares.len()
    }

    /// Leaves the point's code in `lasso`.
    pub fn code(&self, point: &[f32], scratch: &mut Vec<f32>, lasso: &mut Lasso) {
        if self.coder == Coder::Nearest {
            lasso.atoms.splice(.., [self.atoms.nearest(point, scratch)]);
            lasso.coefficients.splice(.., [1.0]);
            return;
        }
        scratch.resize(padded(self.gram.rows()), 0.0);
        self.atoms.transposed.combine(point, scratch);
        lasso.solve(
            &self.gram,
            scratch,
            self.lambda,
            self.coder == Coder::Signed,
        );
    }
}

#[derive(Clone)]
pub struct ChannelWeights {
    pub projection: Quantised,
    pub mean: Vec<f32>,
    pub centroids: Quantised,
    pub dictionaries: Vec<Quantised>,
}

pub struct LocalCoder {
    pub projection: Projection,
    pub centroids: Centroids,
    pub dictionaries: Vec<Dictionary>,
    /// In each dictionary.
    pub atoms: usize,
}

impl LocalCoder {
    /// `None` if the weights do not fit the settings.
    pub fn new(
        weights: &ChannelWeights,
        settings: &CodingSettings,
        descriptor_length: usize,
    ) -> Option<Self> {
        let dimensions = settings.dimensions(descriptor_length);
        let (clusters, atoms) = (settings.clusters.into(), settings.atoms.into());
        let sane = weights.mean.iter().all(|value| value.abs() < 1e6);
        if !sane || weights.mean.len() != dimensions || weights.dictionaries.len() != clusters {
            return None;
        }
        let dictionary = |weights: &Quantised| {
            Some(Dictionary::new(
                &weights.expand(atoms, dimensions)?,
                settings.coder,
                settings.lambda,
            ))
        };
        Some(Self {
            projection: Projection {
                matrix: weights.projection.expand(descriptor_length, dimensions)?,
                mean: weights.mean.clone(),
            },
            centroids: Centroids::new(&weights.centroids.expand(clusters, dimensions)?),
            dictionaries: weights
                .dictionaries
                .iter()
                .map(dictionary)
                .collect::<Option<_>>()?,
            atoms,
        })
    }
}
