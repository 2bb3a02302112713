//! Learning: codebooks from unlabelled descriptors, and classifiers from labelled codes.

mod calibration;
mod codebook;
mod dictionary;
mod fit;
mod kmeans;
mod refine;
mod sample;
pub mod svm;
mod windows;

pub use calibration::PRIOR as PRIOR_CALIBRATION;
pub use dictionary::improve as improve_atom;
pub use fit::Example;
pub use kmeans::kmeans;
pub use refine::Projected;
pub use sample::DescriptorSample;
pub use windows::{Window, cut as cut_windows};

/// A generator whose sequence does not depend on the target.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// `job` of each index below `count`, in order, on every core if the `parallel` feature is on.
pub fn map_indices<T: Send>(count: usize, job: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    let indices = rayon::iter::IntoParallelIterator::into_par_iter(0..count);
    #[cfg(feature = "parallel")]
    use rayon::iter::ParallelIterator;
    #[cfg(not(feature = "parallel"))]
    let indices = 0..count;
    indices.map(job).collect()
}
