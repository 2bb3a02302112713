//! Writes the shipped models.

use std::fs;
use std::path::Path;

use anyhow::Result;
use kinelet::Model;
use kinelet::learn::{self, Codebook, Form};
use kinelet_trainer::progress::note;

use crate::drawn::{self, Drawn};
use crate::footage::is_held_out;
use crate::ixmas::{Ixmas, OVERHEAD};
use crate::recipe::Recipe;

pub const DEFAULT: &str = "models/default.kinelet";
const IXMAS: &str = "models/ixmas.kinelet";
const DEFAULT_TERMS: &str = "The classifier is for research use only: it was trained on IXMAS, Weizmann, KTH, UCF101, \
    UCF Sports, ChaLearn LAP 2014, GRID and Intel's sample videos. The dictionary is under MIT or Apache-2.0.";
const IXMAS_TERMS: &str =
    "For personal and academic use only: trained on IXMAS (Weinland, Ronfard and Boyer, 2006).";

pub fn write(data: &Path, codebook: &Codebook) -> Result<()> {
    let recipe = Recipe::new(data, codebook)?;
    note("Fitting the classifier");
    let model = recipe.fit(|footage| !is_held_out(&footage.clip))?;
    save(DEFAULT, model, &recipe.drawn, DEFAULT_TERMS)?;
    save(
        IXMAS,
        two_views(data, codebook)?,
        &recipe.drawn,
        IXMAS_TERMS,
    )
}

/// Learns IXMAS from its side cameras, and is carried overhead from the first of them.
fn two_views(data: &Path, codebook: &Codebook) -> Result<Model> {
    let ixmas = Ixmas::new(data, codebook)?;
    let seen = |view| {
        ixmas
            .clips(view, |_| true)
            .filter(|shot| !is_held_out(&shot.clip))
    };
    let side = learn::fit(codebook, &Ixmas::examples((0..OVERHEAD).flat_map(seen)), 0)?;
    let pairs = Ixmas::pairs(seen(0), seen(OVERHEAD));
    let adapted = learn::adapt(&side, &pairs, "side", "overhead", Form::Corrected)?;
    note(format!(
        "Overhead: {:.3} before, {:.3} after",
        adapted.before, adapted.after
    ));
    Ok(adapted.model.with_view("side")?)
}

fn save(path: &str, model: Model, drawn: &[Drawn], terms: &str) -> Result<()> {
    note(format!("Writing {path}"));
    Ok(fs::write(
        path,
        drawn::remember(&model, drawn)?
            .with_terms(terms.into())
            .to_bytes(),
    )?)
}
