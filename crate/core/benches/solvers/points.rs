//! HOG/HOF descriptors, prepared as LRSC prepares them for its dictionaries.

use kinelet::learn::{Extractor, Variation};
use kinelet::settings::{CodingSettings, FeatureSettings};
use kinelet::{Frame, PixelFormat};
use nalgebra::DMatrix;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use crate::footage;

const WIDTH: usize = 180;
const HEIGHT: usize = 144;
const FPS: f64 = 25.0;
/// As many as training gives a dictionary.
const POINTS_PER_ATOM: usize = 80;
const MOST_HELD_OUT: usize = 4000;

pub struct Points {
    pub training: Vec<Vec<f32>>,
    /// Of other people.
    pub held_out: Vec<Vec<f32>>,
}

impl Points {
    pub fn extract() -> Self {
        let list = std::fs::read_to_string(footage::path("weizmann/clips.csv")).unwrap();
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for row in list.lines().skip(1) {
            let clip = row.split(',').next().unwrap();
            let frames = footage::decode(&format!("weizmann/{clip}"), WIDTH, HEIGHT);
            let is_held_out = row.contains("daria") || row.contains("denis");
            let points = if is_held_out {
                &mut held_out
            } else {
                &mut training
            };
            for variation in Variation::for_training(2, true, 0) {
                let mut extractor =
                    Extractor::new(&FeatureSettings::default(), &variation).unwrap();
                for (index, pixels) in frames.iter().enumerate() {
                    let frame = Frame::new(pixels, WIDTH, HEIGHT, PixelFormat::Grey).unwrap();
                    extractor.push(&frame, index as f64 / FPS).unwrap();
                }
                points.extend(extractor.finish().points().map(|point| point.descriptor));
            }
        }
        for points in [&mut training, &mut held_out] {
            points.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(0));
        }
        Self { training, held_out }
    }

    /// Projected at random, centred and scaled to unit length.
    pub fn projected(&self, settings: &CodingSettings) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (inputs, outputs) = (self.training[0].len(), settings.projection.into());
        let mut basis =
            DMatrix::<f32>::from_fn(inputs, outputs, |_, _| random.sample(StandardNormal));
        if settings.orthonormal {
            basis = basis.qr().q();
        }
        let project = |points: &[Vec<f32>], most: usize| {
            let count = points.len().min(most);
            basis.transpose() * DMatrix::from_vec(inputs, count, points[..count].concat())
        };
        let training = project(
            &self.training,
            POINTS_PER_ATOM * usize::from(settings.atoms),
        );
        let mean = training.column_mean();
        let [training, held_out] =
            [training, project(&self.held_out, MOST_HELD_OUT)].map(|points| {
                let unit = points
                    .column_iter()
                    .map(|point| (point - &mean).normalize());
                unit.map(|point| point.data.into()).collect()
            });
        Self { training, held_out }
    }
}
