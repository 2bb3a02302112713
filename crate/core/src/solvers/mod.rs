//! The optimisers that training, teaching and adapting share. They know nothing of video.

pub mod calibration;
pub mod dictionary;
pub mod kmeans;
pub mod svm;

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
