//! Seeded random choices.

use glam::{Vec3, vec3};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The source of every choice. A typical one takes the middle of a range, the likelier side of a
/// chance and the first of a list, so the code that varies an action also gives its usual form.
pub struct Rng(Option<Xoshiro256PlusPlus>);

impl Rng {
    /// The name is mixed in so that two actions with one seed do not share a room.
    pub fn new(name: &str, seed: u64) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let seed = name.bytes().chain(seed.to_le_bytes()).fold(1, mix);
        Self(Some(Xoshiro256PlusPlus::seed_from_u64(seed)))
    }

    pub fn typical() -> Self {
        Self(None)
    }

    /// One that is random even if this one is typical.
    pub fn fork(&mut self) -> Self {
        Self::new("fork", self.below(1 << 30) as u64)
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.as_mut().map_or(0.5, |rng| rng.random())
    }

    /// Uniform in the logarithm, for sizes and rates.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        libm::expf(self.range(libm::logf(low), libm::logf(high)))
    }

    /// Within `limit` of zero, and more often near it.
    pub fn about(&mut self, limit: f32) -> f32 {
        self.range(0.0, limit) - self.range(0.0, limit)
    }

    pub fn offset(&mut self, x: f32, y: f32, z: f32) -> Vec3 {
        vec3(self.about(x), self.about(y), self.about(z))
    }

    pub fn within(&mut self, low: [f32; 3], high: [f32; 3]) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| self.range(low[axis], high[axis])))
    }

    pub fn direction(&mut self) -> Vec3 {
        self.offset(1.0, 1.0, 1.0).normalize_or(Vec3::Y)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0, 1.0) < probability
    }

    /// A value from the range with this probability, and otherwise zero.
    pub fn sometimes(&mut self, probability: f32, low: f32, high: f32) -> f32 {
        f32::from(self.chance(probability)) * self.range(low, high)
    }

    pub fn sign(&mut self) -> f32 {
        self.pick(&[1.0, -1.0])
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0
            .as_mut()
            .map_or(0, |rng| rng.random_range(0..count as u32) as usize)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn weighted<T: Copy>(&mut self, options: &[(usize, T)]) -> T {
        let mut roll = self.below(options.iter().map(|option| option.0).sum());
        for &(weight, option) in options {
            if roll < weight {
                return option;
            }
            roll -= weight;
        }
        unreachable!("the roll is below the sum of the weights")
    }
}
