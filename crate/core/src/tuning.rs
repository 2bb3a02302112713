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
