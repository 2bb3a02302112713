//! What a take has to teach: its windows, in a few variations.

use super::{Take, rhythm};
use crate::coding::Codes;
use crate::features::Variation;
use crate::frame::Region;
use crate::matrix::Matrix;
use crate::model::Model;
use crate::solvers::map_indices;
use crate::train::Example;
use crate::train::windows::{self, Window};

/// A take as one model's codebook sees it. Making it is the slow part of teaching, so keep it for
/// as long as the take is in use.
pub struct CodedTake {
    /// Of the take as it was filmed.
    pub(super) codes: Codes,
    /// In seconds, if it shows several repetitions.
    pub(super) period: Option<f32>,
    /// Their `example` is the variation, of which the first is as filmed.
    pub(super) windows: Vec<Window>,
    pub(super) vectors: Matrix,
}

impl CodedTake {
    /// Codes the take as it was filmed, slower and nearer, and faster and further off.
    pub fn new(take: &Take, base: &Model) -> Self {
        let varied = |speed: f32, side: f32| Variation {
            speed,
            region: Region::centred(side),
            ..Variation::default()
        };
        let variations = [Variation::default(), varied(0.8, 0.9), varied(1.25, 1.4)];
        let mut codes = map_indices(variations.len(), |index| {
            let codes = take.encode(base.codebook(), &variations[index]);
            codes.expect("takes and models are checked when made")
        });
        let examples = codes.iter().map(|codes| Example::new("", codes));
        let (mut windows, vectors) = windows::cut(base.codebook(), &examples.collect::<Vec<_>>());
        for window in &mut windows {
            window.share /= codes.len() as f32;
        }
        let codes = codes.swap_remove(0);
        Self {
            period: rhythm::period(&codes)
                .map(|ticks| ticks as f32 / base.settings().features.rate),
            codes,
            windows,
            vectors,
        }
    }
}
