//! Learns each channel's projection, clusters and dictionaries.

use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use super::DescriptorSample;
use crate::coding::{ChannelWeights, Codebook, CodebookWeights, Projection};
use crate::describe::{Part, parts};
use crate::error::{Error, Result};
use crate::matrix::Matrix;
use crate::quantised::Quantised;
use crate::settings::CodingSettings;
use crate::solvers::kmeans::{assign, kmeans};
use crate::solvers::{Random, dictionary, map_indices};

/// About five bits a value: finer atoms code no better, and make a larger download.
const LEVELS: i8 = 15;
const FEWEST_DESCRIPTORS: usize = 16;

impl DescriptorSample {
    /// Learns projections and dictionaries. The same sample gives the same codebook.
    pub fn learn(&self) -> Result<Codebook> {
        let settings = &self.settings;
        settings.check()?;
        let mut random = Random::seed_from_u64(self.seed);
        let channels =
            settings
                .channels()
                .zip(&self.reservoirs)
                .map(|((channel, coding), reservoir)| {
                    learn_channel(
                        &reservoir.descriptors,
                        &parts(channel, &settings.features),
                        coding,
                        &mut random,
                    )
                });
        let stored = CodebookWeights {
            settings: settings.clone(),
            channels: channels.collect::<Result<_>>()?,
            network: None,
        };
        Ok(Codebook::new(stored))
    }
}

fn learn_channel(
    descriptors: &[u8],
    parts: &[Part],
    settings: &CodingSettings,
    random: &mut Random,
) -> Result<ChannelWeights> {
    let weights: Vec<f32> = parts
        .iter()
        .flat_map(|part| std::iter::repeat_n(part.weight / 255.0, part.length))
        .collect();
    let descriptors = descriptors.chunks_exact(weights.len());
    if descriptors.len() < FEWEST_DESCRIPTORS {
        return Err(Error::Training(
            "the clips show almost no movement; give clips in which someone acts".into(),
        ));
    }
    let dimensions = settings.dimensions(weights.len());
    let mut matrix = random_projection(&weights, settings, random);
    if settings.whitening > 0.0 {
        matrix = whitened(&matrix, descriptors.clone(), settings.whitening);
    }
    let stored_projection = Quantised::new(&matrix, LEVELS);
    let matrix = stored_projection
        .expand(weights.len(), dimensions)
        .expect("its own shape");
    let projection = Projection {
        mean: projected_mean(descriptors.clone(), &matrix),
        matrix,
    };

    let mut points = Matrix::zeros(0, dimensions);
    let (mut values, mut point) = (Vec::new(), Vec::new());
    for descriptor in descriptors {
        projection.apply(descriptor, &mut values, &mut point);
        points.push(&point);
    }
    let clusters = usize::from(settings.clusters);
    let centroids = kmeans(&points, clusters, 20, random);
    let assignment = assign(&points, &centroids);
    let seed: u64 = random.random();
    let dictionaries = map_indices(clusters, |cluster| {
        let members = points
            .iter()
            .zip(&assignment)
            .filter(|(_, assigned)| **assigned == cluster);
        let mut members = Matrix::from_rows(dimensions, members.map(|(point, _)| point));
        if members.rows() == 0 {
            members.push(centroids.row(cluster));
        }
        let mut random = Random::seed_from_u64(seed.wrapping_add(cluster as u64));
        Quantised::new(&dictionary::learn(&members, settings, &mut random), LEVELS)
    });
    Ok(ChannelWeights {
        projection: stored_projection,
        mean: projection.mean,
        centroids: Quantised::new(&centroids, i8::MAX),
        dictionaries,
    })
}

/// One row for each value of a descriptor, scaled by that value's weight.
fn random_projection(weights: &[f32], settings: &CodingSettings, random: &mut Random) -> Matrix {
    let (inputs, outputs) = (weights.len(), settings.dimensions(weights.len()));
    let mut basis = DMatrix::<f32>::identity(inputs, outputs);
    if settings.projection > 0 {
        basis.apply(|value| *value = random.sample(StandardNormal));
        if settings.orthonormal {
            basis = basis.qr().q();
        }
    }
    let row = |(input, weight): (usize, &f32)| {
        basis
            .row(input)
            .iter()
            .map(|v| v * weight)
            .collect::<Vec<_>>()
    };
    Matrix::from_rows(outputs, weights.iter().enumerate().map(row))
}

/// The same subspace, with the descriptors' spread made more alike in all its directions.
fn whitened<'a>(
    projection: &Matrix,
    descriptors: impl ExactSizeIterator<Item = &'a [u8]> + Clone,
    degree: f32,
) -> Matrix {
    let (mean, size) = (
        projected_mean(descriptors.clone(), projection),
        projection.columns(),
    );
    let rows = descriptors
        .step_by(4)
        .map(|descriptor| Vec::from_iter(descriptor.iter().map(|&value| f32::from(value))));
    let mut points = Matrix::from_rows(projection.rows(), rows).times(projection);
    (0..points.rows()).for_each(|row| crate::matrix::add_scaled(points.row_mut(row), -1.0, &mean));
    let scatter = points.transposed().times(&points);
    let mut eigen = DMatrix::from_fn(size, size, |i, j| scatter.row(i)[j]).symmetric_eigen();
    let typical = eigen.eigenvalues.mean();
    eigen
        .eigenvalues
        .apply(|value| *value = libm::powf(*value / typical + 0.05, -0.5 * degree));
    let whitening = eigen.recompose();
    projection.times(&Matrix::from_rows(
        size,
        whitening.as_slice().chunks_exact(size),
    ))
}

fn projected_mean<'a>(
    descriptors: impl ExactSizeIterator<Item = &'a [u8]>,
    projection: &Matrix,
) -> Vec<f32> {
    let count = descriptors.len() as f32;
    let mut sums = vec![0_u32; projection.rows()];
    for descriptor in descriptors {
        for (sum, &value) in sums.iter_mut().zip(descriptor) {
            *sum += u32::from(value);
        }
    }
    let mean: Vec<f32> = sums.iter().map(|&sum| sum as f32 / count).collect();
    Matrix::from_rows(mean.len(), [mean])
        .times(projection)
        .row(0)
        .to_vec()
}
