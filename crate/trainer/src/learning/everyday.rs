//! Drawn movement that has no name. A classifier that has met only its own actions would take all
//! movement for one of them.

use anyhow::Result;
use kinelet::learn::{Codebook, Codes, Extractor, Features, Variation};
use kinelet::settings::FeatureSettings;
use kinelet::{Frame, PixelFormat};
use kinelet_puppet::Scene;
use rayon::prelude::*;

use super::Cache;

/// What people do before a camera while they do nothing. None is likely to be a user's action.
const MOVEMENTS: [&str; 16] = [
    "talk",
    "gesture",
    "explain",
    "sign",
    "sign-repeat",
    "fiddle",
    "laugh",
    "look-around",
    "lean",
    "shift-weight",
    "rub-face",
    "hand-signs",
    "talk",
    "sign",
    "camera-bump",
    "light-switch",
];
const ROUNDS: u64 = 6;

pub fn codes(codebook: &Codebook, cache: &Cache) -> Result<Vec<Codes>> {
    let settings = &codebook.settings().features;
    let clips = (0..ROUNDS).flat_map(|_| MOVEMENTS).zip(0..);
    let codes = Vec::from_iter(clips)
        .into_par_iter()
        .map(|(movement, seed)| {
            let identity = (
                Features::VERSION,
                kinelet_puppet::REVISION,
                movement,
                seed,
                settings,
            );
            let key = blake3::hash(&serde_json::to_vec(&identity)?);
            let features = match cache.claim(&key).then(|| cache.get(&key)).flatten() {
                Some(features) => features,
                None => film(movement, seed, settings)
                    .and_then(|features| cache.put(&key, &features).map(|()| features))?,
            };
            Ok(codebook.encode(&features))
        });
    codes.collect()
}

fn film(movement: &str, seed: u64, settings: &FeatureSettings) -> Result<Features> {
    let scene = Scene::random(movement, seed).expect("it is a drawn movement");
    let (mut extractor, mut grey) = (Extractor::new(settings, &Variation::default())?, Vec::new());
    for number in 0..scene.frames() {
        scene.render(number, &mut grey);
        let frame = Frame::new(&grey, scene.width(), scene.height(), PixelFormat::Grey)?;
        extractor.push(&frame, number as f64 / scene.fps())?;
    }
    Ok(extractor.finish())
}
