#![allow(clippy::all)]
use crate::{
    drawn,
    footage::{self, Footage},
    recipe::*,
};
use anyhow::Result;
use kinelet::{
    Codes, Event, Extractor, LiveScore, Model, NONE, Options, Region, Variation, tune,
    tuning::cached,
};
use kinelet_cli::video;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::Path;

pub fn vary(model: Model) -> Result<Model> {
    Ok(model.lab_vary(|s| {
        s.features.grid_rows = tune!("ROWS", s.features.grid_rows as f32) as u16;
        s.cost = tune!("COST", s.cost);
        s.window = tune!("WINDOW", s.window);
        s.features.points = tune!("POINTS", s.features.points as f32) as u16;
        s.features.swing_points = tune!("HOT", s.features.swing_points as f32) as u16;
    }))
}

pub fn run(data: &Path, dictionary: &Path, what: &str) -> Result<()> {
    if what == "dict" {
        std::fs::write(dictionary, drawn::base(&drawn::dictionary()?)?.to_bytes())?;
        return Ok(());
    }
    let base = vary(kinelet_cli::model_file::load(dictionary)?)?;
    let codebook = base.codebook();
    const S: [&str; 6] = ["chalearn", "everyday", "ixmas", "kth", "ucf101", "weizmann"];
    let tested: Vec<Footage> = footage::read(data, &S)?
        .into_iter()
        .filter(|f| f.scored_as().is_some())
        .collect();
    let tests: Vec<Vec<Codes>> = cached("test", || {
        video::map(
            "test",
            &Vec::from_iter(tested.iter().map(|f| f.clip.clone())),
            |i, video| {
                let frames = video.collect()?;
                let (t0, t1) = (frames[0].seconds, frames.last().unwrap().seconds);
                if (t1 - t0) * frames.len() as f64 / ((frames.len() - 1) as f64) < 0.999 {
                    return Ok(vec![]);
                }
                let f = &tested[i];
                let up = f
                    .upper_body()
                    .filter(|_| ARM_ACTIONS.contains(&f.scored_as().unwrap()));
                [Region::WHOLE]
                    .into_iter()
                    .chain(up)
                    .map(|region| {
                        let mut e = Extractor::new(
                            &codebook.settings().features,
                            &Variation {
                                region,
                                ..Default::default()
                            },
                        )?;
                        for g in &frames {
                            e.push(&g.frame()?, g.seconds)?;
                        }
                        for k in 1..4 {
                            e.push(&frames.last().unwrap().frame()?, t1 + k as f64 / 30.0)?;
                        }
                        Ok(codebook.encode(&e.finish()))
                    })
                    .collect()
            },
        )
        .unwrap()
    });
    let models: Vec<Vec<u8>> = cached(&format!("models-{what}"), || {
        let recipe = Recipe::new(data, codebook).unwrap();
        S.iter()
            .map(|s| recipe.fit(|f| f.set != *s).unwrap().to_bytes())
            .collect()
    });
    let models: BTreeMap<_, _> = S
        .iter()
        .zip(&models)
        .map(|(s, b)| {
            (
                *s,
                Model::from_bytes(b).unwrap().lab_bias(&[
                    tune!("BEND", 0.0),
                    tune!("JUMP", 0.0),
                    tune!("JACK", 0.0),
                    tune!("PUNCH", 0.0),
                    tune!("SQUAT", 0.0),
                    tune!("WALK", 0.0),
                    tune!("WAVE", 0.0),
                ]),
            )
        })
        .collect();
    for sensitivity in std::env::var("SENS")
        .unwrap_or("0.4 0.5 0.6".into())
        .split(' ')
        .map(|s| s.parse::<f32>().unwrap())
    {
        let options = Options {
            sensitivity,
            ..Default::default()
        };
        let events: Vec<Vec<Vec<Event>>> = tested
            .par_iter()
            .zip(&tests)
            .map(|(f, t)| {
                t.iter()
                    .map(|c| models[f.set].replay(c, &options).unwrap())
                    .collect()
            })
            .collect();
        let mut tally: BTreeMap<(usize, &str, &str), LiveScore> = BTreeMap::new();
        let mut wrong: BTreeMap<String, usize> = BTreeMap::new();
        let mut all = LiveScore::default();
        for ((f, e), t) in tested.iter().zip(&events).zip(&tests) {
            for (k, e) in e.iter().enumerate() {
                let label = f.scored_as().unwrap();
                if label == "clap" {
                    continue;
                }
                let right = tally.entry((k, label, f.set)).or_default().add(
                    label,
                    t[k].lab_len() as f64 / 15.0 - 0.1,
                    e,
                );
                if k == 0 {
                    all.add(label, 0.0, e);
                }
                if !right {
                    let fired: Vec<_> = e
                        .iter()
                        .filter(|e| matches!(e, Event::Action { .. }))
                        .map(|e| e.label())
                        .collect();
                    if !fired.is_empty() {
                        *wrong
                            .entry(format!(
                                "{}{}:{}>{}",
                                if k == 1 { "^" } else { "" },
                                &f.set[..1],
                                f.clip.label,
                                fired.join("+")
                            ))
                            .or_default() += 1;
                    }
                    if tune!("LIST", 0.0) > 0.0 {
                        println!(
                            "{k} {} {fired:?} {:.2?}",
                            f.name,
                            models[f.set].lab_peaks(&t[k], 3)
                        );
                    }
                }
            }
        }
        let mut total = 0.0;
        let mut line = String::new();
        for k in 0..2 {
            for a in ACTIONS {
                let v: Vec<_> = tally
                    .iter()
                    .filter(|(key, _)| key.0 == k && key.1 == a)
                    .map(|(key, s)| (key.2, 100.0 * s.recall().unwrap()))
                    .collect();
                if v.is_empty() {
                    continue;
                }
                let m = v.iter().map(|x| x.1).sum::<f64>() / v.len() as f64;
                if k == 0 {
                    total += m / 7.0;
                }
                line += &format!(
                    " {}{a} {m:.0}({})",
                    if k == 1 { "^" } else { "" },
                    v.iter()
                        .map(|x| format!("{}{:.0}", &x.0[..1], x.1))
                        .collect::<Vec<_>>()
                        .join(" ")
                );
            }
        }
        let fa: Vec<_> = tally
            .iter()
            .filter(|(k, _)| k.1 == NONE)
            .map(|(k, s)| format!("{}{}/{:.0}s", &k.2[..1], s.false_events, s.seconds))
            .collect();
        println!(
            "s{sensitivity} MEAN {total:.1} delay {:.2} FA {}\n  {line}",
            all.median_delay().unwrap(),
            fa.join(" ")
        );
        if tune!("W", 0.0) > 0.0 {
            println!("  {wrong:?}");
        }
    }
    Ok(())
}
