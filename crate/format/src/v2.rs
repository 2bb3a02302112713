//! Version 2, in Protocol Buffers. A reader skips the fields that it does not know, and takes
//! those that a file lacks as zero or empty.
//!
//! So this version grows by new fields with new tags, whose zero must mean "as before". A released
//! tag never changes its type or meaning. If an older reader would go wrong by skipping a new
//! field, also raise the envelope's version: these types still serve, and older readers refuse.

use prost::Message;

#[derive(Message)]
pub struct Model {
    #[prost(message, required, tag = 1)]
    pub codebook: Codebook,
    #[prost(string, tag = 2)]
    pub terms: String,
    #[prost(message, repeated, tag = 3)]
    pub views: Vec<View>,
    #[prost(message, required, tag = 4)]
    pub negatives: Matrix,
    #[prost(message, repeated, tag = 5)]
    pub actions: Vec<Action>,
}

#[derive(Message)]
pub struct Codebook {
    #[prost(uint32, tag = 1)]
    pub id: u32,
    #[prost(message, required, tag = 2)]
    pub settings: Settings,
    #[prost(message, repeated, tag = 3)]
    pub channels: Vec<Channel>,
    /// The input layer and then each block, or nothing if there is no network.
    #[prost(message, repeated, tag = 4)]
    pub layers: Vec<Matrix>,
    /// One for each block.
    #[prost(uint32, repeated, tag = 5)]
    pub dilations: Vec<u32>,
}

#[derive(Message)]
pub struct Settings {
    #[prost(uint32, tag = 1)]
    pub revision: u32,
    #[prost(uint32, tag = 2)]
    pub grid_rows: u32,
    #[prost(float, tag = 3)]
    pub rate: f32,
    /// 0 motion, 1 Harris, 2 Gabor.
    #[prost(uint32, tag = 4)]
    pub detector: u32,
    #[prost(uint32, tag = 5)]
    pub octaves: u32,
    #[prost(float, repeated, tag = 6)]
    pub sigma2: Vec<f32>,
    #[prost(float, repeated, tag = 7)]
    pub tau2: Vec<f32>,
    #[prost(float, tag = 8)]
    pub threshold: f32,
    #[prost(uint32, tag = 9)]
    pub points: u32,
    #[prost(uint32, tag = 10)]
    pub swing_points: u32,
    #[prost(bool, tag = 11)]
    pub placed: bool,
    #[prost(bool, tag = 12)]
    pub tracks: bool,
    #[prost(bool, tag = 13)]
    pub shape_flow: bool,
    #[prost(message, required, tag = 14)]
    pub cuboid: Coding,
    #[prost(message, required, tag = 15)]
    pub track: Coding,
    #[prost(message, required, tag = 16)]
    pub shape: Coding,
    /// 0 energy, 1 sum, 2 max.
    #[prost(uint32, tag = 17)]
    pub pooling: u32,
    #[prost(float, tag = 18)]
    pub window: f32,
    #[prost(float, tag = 19)]
    pub cost: f32,
}

#[derive(Message)]
pub struct Coding {
    #[prost(uint32, tag = 1)]
    pub projection: u32,
    #[prost(bool, tag = 2)]
    pub orthonormal: bool,
    #[prost(float, tag = 3)]
    pub whitening: f32,
    #[prost(uint32, tag = 4)]
    pub clusters: u32,
    #[prost(uint32, tag = 5)]
    pub atoms: u32,
    /// 0 positive, 1 signed, 2 nearest.
    #[prost(uint32, tag = 6)]
    pub coder: u32,
    #[prost(float, tag = 7)]
    pub lambda: f32,
}

#[derive(Message)]
pub struct Channel {
    #[prost(message, required, tag = 1)]
    pub projection: Matrix,
    #[prost(float, repeated, tag = 2)]
    pub mean: Vec<f32>,
    #[prost(message, required, tag = 3)]
    pub centroids: Matrix,
    #[prost(message, repeated, tag = 4)]
    pub dictionaries: Vec<Matrix>,
}

#[derive(Message)]
pub struct View {
    #[prost(uint32, tag = 1)]
    pub id: u32,
    #[prost(string, tag = 2)]
    pub name: String,
    #[prost(message, optional, tag = 3)]
    pub transfer: Option<Matrix>,
    #[prost(float, tag = 4)]
    pub transfer_lambda: f32,
    #[prost(message, repeated, tag = 5)]
    pub classifiers: Vec<Classifier>,
    /// Its scores stand where its best guess is one of `fallback_actions`.
    #[prost(message, optional, boxed, tag = 6)]
    pub fallback: Option<Box<View>>,
    #[prost(string, repeated, tag = 7)]
    pub fallback_actions: Vec<String>,
}

#[derive(Message)]
pub struct Classifier {
    #[prost(string, repeated, tag = 1)]
    pub labels: Vec<String>,
    /// In a link, two weights share each byte, unless there is a byte for each.
    #[prost(message, required, tag = 2)]
    pub weights: Matrix,
    #[prost(float, repeated, tag = 3)]
    pub biases: Vec<f32>,
    #[prost(float, tag = 4)]
    pub slope: f32,
    #[prost(float, tag = 5)]
    pub offset: f32,
    #[prost(message, required, tag = 6)]
    pub phases: Matrix,
    #[prost(float, repeated, tag = 7)]
    pub phase_biases: Vec<f32>,
}

#[derive(Message)]
pub struct Action {
    #[prost(string, tag = 1)]
    pub label: String,
    #[prost(string, tag = 2)]
    pub instructions: String,
    /// 0 if it has none.
    #[prost(float, tag = 3)]
    pub pause: f32,
    #[prost(bool, tag = 4)]
    pub once: bool,
    /// 0 if it is not known.
    #[prost(float, tag = 5)]
    pub period: f32,
}

#[derive(Message)]
pub struct Matrix {
    #[prost(float, repeated, tag = 1)]
    pub steps: Vec<f32>,
    #[prost(bytes = "vec", tag = 2)]
    pub values: Vec<u8>,
    /// In place of `values`, two in each byte. Small integers compress far better in pairs.
    #[prost(bytes = "vec", tag = 3)]
    pub nibbles: Vec<u8>,
}

#[derive(Message)]
pub struct Link {
    /// The id of the base's codebook.
    #[prost(uint32, tag = 1)]
    pub codebook: u32,
    /// The id of the base's view, if its actions were kept.
    #[prost(uint32, optional, tag = 2)]
    pub view: Option<u32>,
    #[prost(message, required, tag = 3)]
    pub classifier: Classifier,
    #[prost(message, repeated, tag = 4)]
    pub actions: Vec<Action>,
}

/// Negatives in a file of their own.
#[derive(Message)]
pub struct Negatives {
    /// The id of the codebook that they are of.
    #[prost(uint32, tag = 1)]
    pub codebook: u32,
    #[prost(message, required, tag = 2)]
    pub vectors: Matrix,
}
