//! Version 1, in postcard. Fields are known by their order alone, so nothing here may change.

use serde::Deserialize;

use super::checksum;
use super::ration::Rationed;

pub struct Model<'a> {
    /// This and each view come with the checksum of their bytes, by which links name them.
    pub codebook: (Codebook<'a>, u32),
    pub terms: String,
    pub views: Vec<(View<'a>, u32)>,
    pub negatives: Matrix<'a>,
}

impl<'a> Model<'a> {
    pub fn read(bytes: &'a [u8], ration: usize) -> Option<Self> {
        fn summed<T>((value, bytes): (T, &[u8])) -> (T, u32) {
            (value, checksum([bytes]))
        }
        let mut source = Rationed { bytes, ration };
        let model = Self {
            codebook: summed(source.next()?),
            terms: source.next()?.0,
            views: (0..source.next::<usize>()?.0)
                .map(|_| source.next().map(summed))
                .collect::<Option<_>>()?,
            negatives: source.next()?.0,
        };
        source.bytes.is_empty().then_some(model)
    }
}

#[derive(Deserialize)]
pub struct Codebook<'a> {
    pub settings: Settings,
    #[serde(borrow)]
    pub channels: Vec<Channel<'a>>,
}

#[derive(Deserialize)]
pub struct Settings {
    pub grid_rows: u16,
    pub rate: f32,
    pub detector: u8,
    pub octaves: u8,
    pub sigma2: Vec<f32>,
    pub tau2: Vec<f32>,
    pub threshold: f32,
    pub points: u16,
    pub swing_points: u16,
    pub placed: bool,
    pub tracks: bool,
    pub shape_flow: bool,
    pub codings: [Coding; 3],
    pub pooling: u8,
    pub window: f32,
    pub cost: f32,
}

#[derive(Deserialize)]
pub struct Coding {
    pub projection: u16,
    pub orthonormal: bool,
    pub whitening: f32,
    pub clusters: u16,
    pub atoms: u16,
    pub coder: u8,
    pub lambda: f32,
}

#[derive(Deserialize)]
pub struct Channel<'a> {
    #[serde(borrow)]
    pub projection: Matrix<'a>,
    pub mean: Vec<f32>,
    pub centroids: Matrix<'a>,
    pub dictionaries: Vec<Matrix<'a>>,
}

#[derive(Deserialize)]
pub struct View<'a> {
    pub name: String,
    /// The DTSC atoms and λ.
    #[serde(borrow)]
    pub transfer: Option<(Matrix<'a>, f32)>,
    pub classifiers: Vec<Classifier<'a>>,
}

#[derive(Deserialize)]
pub struct Classifier<'a> {
    pub labels: Vec<String>,
    #[serde(borrow)]
    pub weights: Matrix<'a>,
    pub biases: Vec<f32>,
    pub slope: f32,
    pub offset: f32,
}

#[derive(Deserialize)]
pub struct Matrix<'a> {
    pub steps: Vec<f32>,
    pub values: &'a [u8],
}

#[derive(Deserialize)]
pub struct Link<'a> {
    pub codebook: u32,
    pub view: Option<u32>,
    #[serde(borrow)]
    pub classifier: Classifier<'a>,
}
