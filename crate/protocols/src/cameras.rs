//! The new-camera protocol, and all five cameras together. One person is left out at a time.

use std::path::Path;

use anyhow::Result;
use kinelet::learn::{self, Codebook, Form, Pair};
use kinelet::{Fusion, research};
use kinelet_trainer::progress;
use rayon::prelude::*;

use crate::ixmas::{Ixmas, OVERHEAD, VIEWS, accuracy, live_recall, view_pairs};
use crate::table::{self, mean, percent};

const METHODS: [&str; 6] = [
    "No transfer",
    "Trained on the pairs' target clips alone",
    "DTSC, the paper's form",
    "DTSC, `kinelet adapt`",
    "The same, with unlabelled pairs",
    "All seven labelled in the target view",
];

struct Fold {
    /// For each pair of views and each method: the accuracy on whole clips, and the recall live.
    transfers: Vec<[[f64; 2]; METHODS.len()]>,
    /// Without each camera in turn, and last with all.
    fused: Vec<f64>,
}

pub fn run(data: &Path, codebook: &Codebook) -> Result<()> {
    let ixmas = Ixmas::new(data, codebook)?;
    let bar = progress::stage("Leaving out each person", ixmas.people);
    let folds = (0..ixmas.people)
        .into_par_iter()
        .map(|person| fold(&ixmas, codebook, person).inspect(|_| bar.inc(1)));
    let folds = folds.collect::<Result<Vec<_>>>()?;
    let of_pair = |pair: usize, method: usize, way: usize| {
        mean(folds.iter().map(|fold| fold.transfers[pair][method][way]))
    };

    table::header([
        "",
        "All 20",
        "Between side views",
        "To or from overhead",
        "All 20, live",
        "Overhead, live",
    ]);
    for (method, name) in METHODS.iter().enumerate() {
        let over = |overhead: &[bool], way| {
            let chosen = view_pairs()
                .enumerate()
                .filter(|(_, (from, to))| overhead.contains(&[from, to].contains(&&OVERHEAD)));
            percent(mean(chosen.map(|(pair, _)| of_pair(pair, method, way))))
        };
        table::row(
            name,
            [
                over(&[false, true], 0),
                over(&[false], 0),
                over(&[true], 0),
                over(&[false, true], 1),
                over(&[true], 1),
            ],
        );
    }
    let gains = (0..view_pairs().count()).map(|pair| of_pair(pair, 3, 0) - of_pair(pair, 0, 0));
    println!(
        "\nThe least gain of any pair of views over no transfer: {}",
        percent(gains.fold(1.0, f64::min))
    );

    table::header([
        "Fused", "No cam0", "No cam1", "No cam2", "No cam3", "No cam4", "All five",
    ]);
    table::row(
        "Accuracy",
        (0..=VIEWS).map(|missing| percent(mean(folds.iter().map(|fold| fold.fused[missing])))),
    );
    Ok(())
}

fn fold(ixmas: &Ixmas, codebook: &Codebook, person: usize) -> Result<Fold> {
    let tested = |view| ixmas.clips(view, move |other| other == person);
    let labelled = |view| ixmas.clips(view, move |other| other != person);
    let paired = |view| {
        ixmas.clips(view, move |other| {
            (1..=2).any(|step| other == (person + step) % ixmas.people)
        })
    };
    let (mut models, mut alone) = (Vec::new(), Vec::new());
    for view in 0..VIEWS {
        let fit = |examples: Vec<_>| learn::fit(codebook, &examples, 0);
        models.push(fit(Ixmas::examples(labelled(view)))?);
        alone.push(fit(Ixmas::examples(paired(view)))?);
    }
    let transfer = |(from, to): (usize, usize)| {
        let pairs = Ixmas::pairs(paired(from), paired(to));
        let unlabelled: Vec<_> = pairs
            .iter()
            .map(|&pair| Pair {
                label: None,
                ..pair
            })
            .collect();
        let sources = &Ixmas::examples(labelled(from));
        let adapt = |pairs| learn::adapt(&models[from], pairs, "source", "target", Form::Corrected);
        let candidates = [
            &models[from],
            &alone[to],
            &research::adapt_untested(
                &models[from],
                &pairs,
                "source",
                "target",
                Form::Paper {
                    lambda: 0.4,
                    rho: 5.0,
                    sources,
                },
            )?,
            &adapt(&pairs)?.model,
            &adapt(&unlabelled)?.model,
            &models[to],
        ];
        Ok(candidates.map(|model| [accuracy(model, tested(to)), live_recall(model, tested(to))]))
    };

    let scores = |view: usize| {
        Vec::from_iter(
            tested(view).map(|shot| learn::predict(&models[view], &shot.codes[0]).scores),
        )
    };
    let scores: Vec<_> = (0..VIEWS).map(scores).collect();
    let fused = |missing: usize| {
        mean(tested(0).enumerate().map(|(event, shot)| {
            let present = (0..VIEWS)
                .filter(|&view| view != missing)
                .map(|view| &scores[view][event][..]);
            let scores = Fusion::combine(&Vec::from_iter(present));
            let best = scores
                .iter()
                .zip(models[0].actions())
                .max_by(|a, b| a.0.total_cmp(b.0));
            best.is_some_and(|(_, label)| *label == shot.clip.label)
        }))
    };
    Ok(Fold {
        transfers: view_pairs().map(transfer).collect::<Result<_>>()?,
        fused: (0..=VIEWS).map(fused).collect(),
    })
}
