//! The core's calls on an input of the usual size and on one ten times as large, on one thread.

use cpu_time::ThreadTime;
use kinelet::learn::{self, CodedTake, Codes, Example, Form, Pair, Recorder, Take, Variation};
use kinelet::{Fusion, Link, Model, Options, Reading, Recognizer};
use kinelet_cli::video::{self, GreyFrame};
use kinelet_cli::{data, model_file};

use crate::support::real_data;
use crate::table;

const FPS: f64 = 25.0;

pub fn run() {
    let clips = data::read(&[real_data("ixmas/clips.csv")]).unwrap();
    let clips = Vec::from_iter(clips.into_iter().step_by(6).take(200));
    let videos = video::map("Decoding", &clips, |_, video| video.collect()).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    one_thread.install(|| compare(&videos));
}

fn compare(videos: &[Vec<GreyFrame>]) {
    let (base, options) = (
        model_file::load(model_file::DEFAULT.as_ref()).unwrap(),
        Options::default(),
    );
    let takes = Vec::from_iter(videos.iter().filter_map(|video| take(video)));
    let coded = Vec::from_iter(takes.iter().map(|take| CodedTake::new(take, &base)));
    let codes = |take: &Take| {
        base.codebook().encode(
            &take
                .features(&base.settings().features, &Variation::default())
                .unwrap(),
        )
    };
    let codes: Vec<Codes> = takes.iter().map(codes).collect();
    let labels = Vec::from_iter((0..50).map(|number| format!("action {number}")));
    // Neighbouring clips show the same action.
    let labelled = |takes: usize, each: usize| {
        Vec::from_iter((0..takes).map(|take| (labels[take / each].as_str(), &coded[take])))
    };
    let fit = |clips: usize, each: usize| {
        let examples = (0..clips).map(|clip| Example {
            group: clip % 3,
            ..Example::new(&labels[clip / each], &codes[clip])
        });
        learn::fit(base.codebook(), &Vec::from_iter(examples), 0).unwrap()
    };
    let taught = [1, 10].map(|n| learn::teach(&base, &labelled(15 * n, 3), false).unwrap());
    let fitted = fit(150, 30);

    let cases: [(&str, &dyn Fn(usize)); 10] = [
        ("`Recognizer::push`, 10 s", &|n| {
            let mut recognizer = Recognizer::new(&base, &options).unwrap();
            for (index, frame) in videos[100].iter().cycle().take(250 * n).enumerate() {
                recognizer
                    .push(&frame.frame().unwrap(), index as f64 / FPS)
                    .unwrap();
            }
        }),
        ("`Fusion::push`, 10 s of 5 cameras", &|n| fuse(&base, 5 * n)),
        ("`teach`, 3 takes of 5 actions: more actions", &|n| {
            drop(learn::teach(&base, &labelled(15 * n, 3), false).unwrap())
        }),
        ("`teach`, the same: more takes", &|n| {
            drop(learn::teach(&base, &labelled(15 * n, 3 * n), false).unwrap())
        }),
        ("`review`, the same: more actions", &|n| {
            drop(learn::review(&base, &labelled(15 * n, 3), false).unwrap())
        }),
        ("`fit`, 3 clips of 5 actions: more actions", &|n| {
            drop(fit(15 * n, 3))
        }),
        ("`fit`, the same: more clips", &|n| drop(fit(15 * n, 3 * n))),
        ("`adapt`, 15 pairs", &|n| {
            let pairs = (0..150).step_by(10 / n).map(|clip| Pair {
                label: Some(&labels[clip / 30]),
                source: &codes[clip],
                target: &codes[clip ^ 1],
                variations: &[],
            });
            learn::adapt(&fitted, &Vec::from_iter(pairs), "a", "b", Form::default()).unwrap();
        }),
        ("Making and opening a `Link`, 5 actions", &|n| {
            drop({
                let text = Link::new(&taught[n / 10], &base).unwrap().to_string();
                text.parse::<Link>().unwrap().open(&base).unwrap()
            })
        }),
        ("`to_bytes` and `from_bytes`, 5 actions", &|n| {
            drop(Model::from_bytes(&taught[n / 10].to_bytes()).unwrap())
        }),
    ];
    table(&[
        "Call, usual input",
        "ms",
        "At ten times",
        "MB",
        "At ten times",
    ]);
    for (name, call) in cases {
        let [usual, large] = [1, 10].map(|times| {
            let began = ThreadTime::now();
            let bytes = allocation_counter::measure(|| call(times)).bytes_max;
            (1e3 * began.elapsed().as_secs_f64(), bytes as f64 / 1e6)
        });
        println!(
            "| {name} | {:.1} | {:.1}× | {:.2} | {:.1}× |",
            usual.0,
            large.0 / usual.0,
            usual.1,
            large.1 / usual.1
        );
    }
}

fn take(video: &[GreyFrame]) -> Option<Take> {
    let mut recorder = Recorder::new(None);
    for frame in video {
        recorder
            .push(&frame.frame().unwrap(), frame.seconds)
            .unwrap();
    }
    recorder.take(0.0, f64::INFINITY).ok()
}

fn fuse(model: &Model, cameras: usize) {
    let mut fusion = Fusion::new(model.actions(), &Options::default()).unwrap();
    let names = Vec::from_iter((0..cameras).map(|camera| camera.to_string()));
    let count = model.actions().len() + 1;
    let mut reading = Reading {
        scores: vec![1.0 / count as f32; count],
        moving: true,
        ..Reading::default()
    };
    for tick in 0..150 {
        reading.at = f64::from(tick) / 15.0;
        for name in &names {
            fusion.push(name, &reading).unwrap();
        }
    }
}
