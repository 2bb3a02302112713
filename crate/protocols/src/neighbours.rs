//! Drawn and real clips side by side in code space. Where real clips of an action lie nearest to
//! another drawn movement, or far from all, the drawing lacks something.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use kinelet::Model;
use kinelet::learn::Variation;
use kinelet::research::direction;
use rayon::prelude::*;

use crate::table::{self, mean, percent};
use crate::{drawn, footage, stranger};

const ROUNDS: usize = 10;
const LISTED: usize = 4;

pub fn run(data: &Path, model: &Model) -> Result<()> {
    let (codebook, clips) = (model.codebook(), drawn::clips(ROUNDS));
    let drawn = drawn::map(&clips, model.settings(), |_, features| {
        direction(codebook, &codebook.encode(&features))
    })?;
    let mut tested = stranger::tested(data, model)?;
    tested.retain(|(label, _)| model.actions().iter().any(|action| action == label));
    let real = Vec::from_iter(tested.iter().map(|(_, footage)| footage.clip.clone()));
    let real = footage::encode(codebook, &real, |_| vec![Variation::default()])?;
    let nearest = real.par_iter().map(|codes| {
        let own = direction(codebook, &codes[0]);
        let cosine = |other: &Vec<f32>| own.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
        let all = drawn.iter().map(cosine).zip(&clips);
        all.max_by(|a, b| a.0.total_cmp(&b.0))
    });
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for ((label, footage), nearest) in tested.iter().zip(nearest.collect::<Vec<_>>()) {
        (groups.entry((label, footage.set)).or_default()).extend(nearest);
    }

    table::header(["Action", "Source", "Cosine", "Nearest drawn movements"]);
    for ((label, set), nearest) in groups {
        let mut counts = BTreeMap::<_, usize>::new();
        for (_, clip) in &nearest {
            *counts.entry(clip.movement).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let listed = counts.iter().take(LISTED);
        let listed = Vec::from_iter(listed.map(|(name, count)| format!("{name} {count}")));
        let cosine = mean(nearest.iter().map(|&(cosine, _)| f64::from(cosine)));
        table::row(label, [set.into(), percent(cosine), listed.join(", ")]);
    }
    Ok(())
}
