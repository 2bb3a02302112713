//! Tells the views of one scene from videos that merely share a command line.

use anyhow::{Result, ensure};
use kinelet::Model;
use kinelet::learn::{Codes, Extractor, Variation, show_one_scene};
use rayon::prelude::*;

use crate::data::Clip;
use crate::video::{Source, Video};

/// The seconds of each video that are compared.
const COMPARED: f64 = 30.0;

/// Fails unless each file moves in step with another. Other sources can be read only once.
pub fn check_one_scene(model: &Model, sources: &[Source]) -> Result<()> {
    let files = sources.iter().filter_map(|source| match source {
        Source::File(path) if path.is_file() || path.is_dir() => Some(Clip::whole(path)),
        _ => None,
    });
    let files = Vec::from_iter(files);
    if files.len() < 2 {
        return Ok(());
    }
    let codes = files
        .par_iter()
        .map(|file| beginning(model, file))
        .collect::<Result<Vec<_>>>()?;
    for (place, file) in files.iter().enumerate() {
        let mut others = (0..files.len()).filter(|&other| other != place);
        ensure!(
            others.any(|other| show_one_scene(model, &codes[place], &codes[other])),
            "{file} does not move in step with the other videos, and `watch` fuses views of one scene. \
             For the actions in each of several videos, use `kinelet segments`. If they do show one scene, add --fuse"
        );
    }
    Ok(())
}

fn beginning(model: &Model, file: &Clip) -> Result<Codes> {
    let mut extractor = Extractor::new(&model.settings().features, &Variation::default())?;
    Video::open(file)?.for_each_until(COMPARED, |grey| {
        Ok(extractor.push(&grey.frame()?, grey.seconds)?)
    })?;
    Ok(model.codebook().encode(&extractor.finish()))
}
