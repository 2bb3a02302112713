//! Learning: codebooks from unlabelled descriptors, and classifiers from labelled codes.

mod calibration;
mod codebook;
mod dictionary;
mod fit;
mod kmeans;
mod sample;
mod svm;
mod windows;

pub use fit::Example;
pub use sample::DescriptorSample;

/// A generator whose sequence does not depend on the target.
type Random = rand::rngs::Xoshiro256PlusPlus;

/// `job` of each index below `count`, in order, on every core if the `parallel` feature is on.
fn map_indices<T: Send>(count: usize, job: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    let indices = rayon::iter::IntoParallelIterator::into_par_iter(0..count);
    #[cfg(feature = "parallel")]
    use rayon::iter::ParallelIterator;
    #[cfg(not(feature = "parallel"))]
    let indices = 0..count;
    indices.map(job).collect()
}
