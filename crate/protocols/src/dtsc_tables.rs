//! The DTSC paper's protocol: one class has no pairs, and 30% of the other classes' events have.
//!
//! The paper tests only the class without pairs. A method that codes everything badly can score well
//! on that, so each figure here comes with the accuracy on the other classes' unpaired events.

use std::path::Path;

use anyhow::Result;
use kinelet::learn::{Codebook, Example, Form};
use kinelet::{Model, research};
use kinelet_trainer::progress;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::ixmas::{Ixmas, VIEWS, accuracy, view_pairs};
use crate::table::{self, mean, percent};

const PAIRED_SHARE: f64 = 0.3;
const LAMBDAS: [f32; 4] = [0.1, 0.4, 1.0, 5.0];
const RHOS: [f32; 4] = [0.5, 1.0, 5.0, 10.0];

#[derive(Clone, Copy)]
enum Method {
    NoTransfer,
    Corrected,
    Paper(f32, f32),
}

/// Accuracy on the class without pairs, and on the others.
type Outcome = [f64; 2];

pub fn run(data: &Path, codebook: &Codebook) -> Result<()> {
    let ixmas = Ixmas::new(data, codebook)?;
    let fit = |view| {
        research::fit_uncalibrated(codebook, &Ixmas::examples(ixmas.clips(view, |_| true)), 0)
    };
    let models = (0..VIEWS).map(fit).collect::<Result<Vec<_>, _>>()?;
    let measure = |method| {
        let views: Vec<_> = view_pairs().collect();
        let outcomes = views
            .into_par_iter()
            .map(|(from, to)| transfer(&ixmas, &models[from], from, to, method));
        outcomes.collect::<Result<Vec<_>>>()
    };
    progress::note("Table 1");
    let mut outcomes = measure(Method::Paper(0.4, 5.0))?.into_iter();
    table::header(["Source \\ target", "cam0", "cam1", "cam2", "cam3", "cam4"]);
    for from in 0..VIEWS {
        let cells = (0..VIEWS).map(|to| (to != from).then(|| outcomes.next()).flatten());
        table::row(
            format!("cam{from}"),
            cells.map(|cell| cell.map_or(String::new(), |cell| text(&[cell]))),
        );
    }
    progress::note("Table 2");
    table::header(
        ["ρ \\ λ".into()]
            .into_iter()
            .chain(LAMBDAS.map(|lambda| lambda.to_string())),
    );
    for rho in RHOS {
        let cells = LAMBDAS
            .iter()
            .map(|&lambda| Ok(text(&measure(Method::Paper(lambda, rho))?)));
        table::row(rho, cells.collect::<Result<Vec<_>>>()?);
    }
    table::header(["", "All 20 pairs"]);
    table::row("No transfer", [text(&measure(Method::NoTransfer)?)]);
    table::row("DTSC as a correction", [text(&measure(Method::Corrected)?)]);
    Ok(())
}

fn text(outcomes: &[Outcome]) -> String {
    let [orphan, others] =
        [0, 1].map(|part| percent(mean(outcomes.iter().map(|outcome| outcome[part]))));
    format!("{orphan} ({others})")
}

fn transfer(
    ixmas: &Ixmas,
    model: &Model,
    from: usize,
    to: usize,
    method: Method,
) -> Result<Outcome> {
    let sources = ixmas
        .clips(from, |_| true)
        .map(|shot| Example::new(&shot.clip.label, &shot.codes[0]));
    let sources = &Vec::from_iter(sources);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut outcomes = Vec::new();
    for orphan in model.actions() {
        let mut draw = |clip: &Example| clip.label != orphan && random.random_bool(PAIRED_SHARE);
        let is_paired: Vec<_> = sources.iter().map(&mut draw).collect();
        let shots = |view, paired: bool| {
            let shots = ixmas.clips(view, |_| true).zip(&is_paired);
            shots
                .filter(move |(_, is_paired)| **is_paired == paired)
                .map(|(shot, _)| shot)
        };
        let pairs = Ixmas::pairs(shots(from, true), shots(to, true));
        let adapt = |form| research::adapt_untested(model, &pairs, "source", "target", form);
        let adapted = match method {
            Method::NoTransfer => model.clone(),
            Method::Corrected => adapt(Form::Corrected)?,
            Method::Paper(lambda, rho) => adapt(Form::Paper {
                lambda,
                rho,
                sources,
            })?,
        };
        let tested = |is_orphan| {
            shots(to, false).filter(move |shot| (shot.clip.label == *orphan) == is_orphan)
        };
        outcomes.push([true, false].map(|is_orphan| accuracy(&adapted, tested(is_orphan))));
    }
    Ok([0, 1].map(|part| mean(outcomes.iter().map(|outcome| outcome[part]))))
}
