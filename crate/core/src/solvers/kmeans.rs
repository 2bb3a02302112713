//! Lloyd's k-means.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Random, map_indices};
use crate::coding::Centroids;
use crate::matrix::{Matrix, add_scaled, scale};

const CHUNK: usize = 256;

/// `count` of the points, all different if there are enough.
pub fn pick(points: &Matrix, count: usize, random: &mut Random) -> Matrix {
    let mut order: Vec<usize> = (0..points.rows()).collect();
    order.shuffle(random);
    Matrix::from_rows(
        points.columns(),
        order.iter().cycle().take(count).map(|&row| points.row(row)),
    )
}

/// The index of each point's nearest centroid.
pub fn assign(points: &Matrix, centroids: &Matrix) -> Vec<usize> {
    let centroids = Centroids::new(centroids);
    let chunks = map_indices(points.rows().div_ceil(CHUNK), |chunk| {
        let mut scratch = Vec::new();
        let points = points.iter().skip(chunk * CHUNK).take(CHUNK);
        points
            .map(|point| centroids.nearest(point, &mut scratch))
            .collect::<Vec<_>>()
    });
    chunks.concat()
}

pub fn kmeans(points: &Matrix, count: usize, rounds: usize, random: &mut Random) -> Matrix {
    let mut centroids = pick(points, count, random);
    let mut assignment = Vec::new();
    for _ in 0..rounds {
        let next = assign(points, &centroids);
        if next == assignment {
            break;
        }
        assignment = next;
        centroids.scale(0.0);
        let mut sizes = vec![0_usize; count];
        for (point, &cluster) in points.iter().zip(&assignment) {
            add_scaled(centroids.row_mut(cluster), 1.0, point);
            sizes[cluster] += 1;
        }
        for (cluster, size) in sizes.into_iter().enumerate() {
            match size {
                0 => centroids
                    .row_mut(cluster)
                    .copy_from_slice(points.row(random.random_range(0..points.rows()))),
                size => scale(centroids.row_mut(cluster), 1.0 / size as f32),
            }
        }
    }
    centroids
}
