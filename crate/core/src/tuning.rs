//! Constants that can be overridden while the defaults are being chosen.
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static SITES: Mutex<Vec<&'static AtomicU32>> = Mutex::new(Vec::new());
static VALUES: Mutex<Vec<(String, f32)>> = Mutex::new(Vec::new());

pub fn set(values: Vec<(String, f32)>) {
    *VALUES.lock().unwrap() = values;
    SITES
        .lock()
        .unwrap()
        .drain(..)
        .for_each(|site| site.store(u32::MAX, Relaxed));
}

#[cold]
pub fn look_up(site: &'static AtomicU32, name: &str, default: f32) -> f32 {
    let value = VALUES
        .lock()
        .unwrap()
        .iter()
        .rfind(|v| v.0 == name)
        .map_or(default, |v| v.1);
    SITES.lock().unwrap().push(site);
    site.store(value.to_bits(), Relaxed);
    value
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

impl crate::Codebook {
    pub fn lab_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self.stored(), Vec::new()).unwrap()
    }
    pub fn lab_from(bytes: &[u8], settings: crate::Settings) -> Self {
        let mut stored: crate::coding::StoredCodebook = postcard::from_bytes(bytes).unwrap();
        stored.settings = settings;
        Self::from_stored(stored).unwrap()
    }
}

impl crate::Extractor {
    #[allow(clippy::type_complexity)]
    pub fn lab_debug(&self) -> (usize, Vec<u8>, Vec<[f32; 4]>, [f32; 4]) {
        let o = self.stream.observer().unwrap();
        let p = &o.motion.picture().image;
        let pixels = (0..p.height).flat_map(|y| p.row(y)).map(|&v| v as u8);
        let cells = o.motion.field().cells.iter().zip(&o.focus.salience);
        let cells = cells.map(|(c, s)| [c.x, c.y, c.activity, *s]);
        let f = &o.focus;
        (
            p.width,
            pixels.collect(),
            cells.collect(),
            [f.x, f.y, f.scale, f.strength],
        )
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
