//! Making and testing models.
//!
//! | To | Do this |
//! |---|---|
//! | Teach from a few takes | Cut [`Take`]s with a [`Recorder`], make a [`CodedTake`] of each, and call [`teach`] |
//! | Train from many clips | Turn clips into [`Features`] with an [`Extractor`], learn a [`Codebook`] from a [`DescriptorSample`] of them, encode each clip, and call [`fit`] |
//! | Add a camera | Give [`adapt`] some [`Pair`]s, which [`align`] can cut from two recordings |
//! | Test a model | [`predict`] names a whole clip, and [`replay`] gives its events |

pub use crate::coding::{Codebook, Codes};
pub use crate::features::{Extractor, Features, InterestPoint, Variation};
pub use crate::label::{MAX_ACTIONS, MAX_LABEL, check_labels};
pub use crate::live::{LiveScore, replay};
pub use crate::predict::{Prediction, predict};
pub use crate::teach::{CodedTake, MAX_TAKES, Recorder, Take, review, teach};
pub use crate::train::{DescriptorSample, Example, fit, fit_and_predict, with_negatives};
pub use crate::transfer::{
    Adaptation, Alignment, FEWEST_PAIRS, Form, Pair, adapt, align, check_views, show_one_scene,
};
