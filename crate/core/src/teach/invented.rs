//! What the default codebook makes of movement that has no name. It stands for "everything else" in
//! teaching, and is kept out of the model's file because recognising has no use for it.

use kinelet_format::{read_negatives, v2};

use crate::matrix::Matrix;
use crate::model::Model;
use crate::quantised::Quantised;

/// The base's own negatives, and the invented ones if it has the codebook that they are of.
pub fn negatives(base: &Model) -> Matrix {
    let mut negatives = base.negatives();
    let v2::Negatives { codebook, vectors } =
        read_negatives(kinelet_models::NEGATIVES).expect("the shipped file is sound");
    if codebook == base.codebook().id() {
        let vectors = Quantised::from(vectors);
        let invented = vectors.expand(vectors.rows(), negatives.columns());
        (invented.iter().flat_map(Matrix::iter)).for_each(|vector| negatives.push(vector));
    }
    negatives
}
