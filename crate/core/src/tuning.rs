//! Constants that can be overridden while the defaults are being chosen.
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[cold]
pub fn look_up(site: &'static AtomicU32, name: &str, default: f32) -> f32 {
    #[cfg(not(target_family = "wasm"))]
    let default = std::env::var(format!("TUNE_{name}")).map_or(default, |v| v.parse().unwrap());
    let _ = name;
    site.store(default.to_bits(), Relaxed);
    default
}

#[macro_export]
macro_rules! tune {
    ($name:literal, $default:expr) => {{
        static SITE: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(u32::MAX);
        match SITE.load(std::sync::atomic::Ordering::Relaxed) {
            u32::MAX => $crate::tuning::look_up(&SITE, $name, $default),
            bits => f32::from_bits(bits),
        }
    }};
}

impl crate::Codes {
    pub fn lab_len(&self) -> usize {
        self.ticks.len()
    }
}
impl crate::Model {
    pub fn lab_bias(&self, by: &[f32]) -> Self {
        let mut p = self.parts();
        for (b, d) in p.views[0].classifiers[0].biases.iter_mut().zip(by) {
            *b += d;
        }
        Self::new(self.codebook().clone(), p).unwrap()
    }
    pub fn lab_vary(&self, change: impl Fn(&mut crate::Settings)) -> Self {
        let mut stored = self.codebook().stored().clone();
        change(&mut stored.settings);
        Self::new(crate::Codebook::from_stored(stored).unwrap(), self.parts()).unwrap()
    }
}
impl crate::Model {
    /// The best margin of each action that lasts for `hold` ticks.
    pub fn lab_peaks(&self, codes: &crate::Codes, hold: usize) -> Vec<f32> {
        let s = self.settings();
        let (c, length) = (&self.view(0).classifiers[0], s.ticks(s.window));
        let mut v = vec![0.0; s.atoms()];
        let trace: Vec<Vec<f32>> = (1..codes.ticks.len() + 6)
            .map(|end| {
                crate::pooling::pool(
                    s,
                    codes
                        .ticks
                        .iter()
                        .take(end)
                        .skip(end.saturating_sub(length)),
                    &mut v,
                );
                c.weights
                    .iter()
                    .zip(&c.biases)
                    .map(|(w, b)| crate::matrix::dot(w, &v) + b)
                    .collect()
            })
            .collect();
        (0..c.biases.len())
            .map(|a| {
                trace
                    .windows(hold)
                    .map(|w| w.iter().map(|m| m[a]).fold(9.0, f32::min))
                    .fold(-9.0, f32::max)
            })
            .collect()
    }
}
pub fn cached<T: serde::Serialize + serde::de::DeserializeOwned>(
    name: &str,
    make: impl FnOnce() -> T,
) -> T {
    let Ok(prefix) = std::env::var("TUNE_CACHE") else {
        return make();
    };
    let path = format!("{prefix}{name}");
    if let Ok(bytes) = std::fs::read(&path) {
        return postcard::from_bytes(&bytes).unwrap();
    }
    let value = make();
    std::fs::write(path, postcard::to_extend(&value, Vec::new()).unwrap()).unwrap();
    value
}
