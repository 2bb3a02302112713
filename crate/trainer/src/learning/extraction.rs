//! From one video to its features.

use anyhow::Result;
use kinelet::learn::{Codebook, Codes, Extractor, Features, Variation};
use kinelet::settings::FeatureSettings;

use crate::video::{GreyFrame, Video};

/// The video's features in each variation, from one decoding. `also` sees every frame too.
pub fn extract(
    video: Video,
    settings: &FeatureSettings,
    variations: &[Variation],
    mut also: impl FnMut(&GreyFrame) -> Result<()>,
) -> Result<Vec<Features>> {
    let extractors = variations.iter().map(|seen| Extractor::new(settings, seen));
    let mut extractors = extractors.collect::<kinelet::Result<Vec<_>>>()?;
    video.for_each(|grey| {
        for extractor in &mut extractors {
            extractor.push(&grey.frame()?, grey.seconds)?;
        }
        also(grey)
    })?;
    Ok(extractors.into_iter().map(Extractor::finish).collect())
}

/// The video's features, as filmed.
pub fn features(video: Video, settings: &FeatureSettings) -> Result<Features> {
    Ok(extract(video, settings, &[Variation::default()], |_| Ok(()))?.remove(0))
}

/// Like [`extract`], and coded.
pub fn encode(
    video: Video,
    codebook: &Codebook,
    variations: &[Variation],
    also: impl FnMut(&GreyFrame) -> Result<()>,
) -> Result<Vec<Codes>> {
    let features = extract(video, &codebook.settings().features, variations, also)?;
    Ok(features.iter().map(|each| codebook.encode(each)).collect())
}
