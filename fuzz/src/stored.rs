//! The core's formats. An input is the body alone, and gets a right checksum, as a forged file would.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use kinelet::learn::{
    self, CodedTake, Codes, DescriptorSample, Example, Features, Form, Pair, Recorder, Take,
    Variation,
};
use kinelet::settings::{FeatureSettings, Settings};
use kinelet::{Frame, Link, Model, Options, PixelFormat, Recognizer, research};
use serde_json::json;

use crate::Parser;

/// The magic and the version.
const HEADER: usize = 12;
const SIDE: usize = 36;

pub const MODEL: Parser = Parser {
    name: "model",
    read: |body| {
        static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| BASE.to_bytes());
        _ = Model::from_bytes(body);
        for model in in_each_version(body, &FILE).flat_map(|file| Model::from_bytes(&file)) {
            let again = Model::from_bytes(&model.to_bytes()).unwrap();
            assert_eq!(again.summary().settings, *model.settings());
            recognise(&model);
        }
    },
    seeds: || {
        let models = [BASE.clone(), taught(true), adapted(), small_model("lrsc")];
        let mut seeds = Vec::from(models.map(|model| body(&model.to_bytes())));
        seeds.push(body(include_bytes!(
            "../../crate/core/tests/version1/model.kinelet"
        )));
        seeds
    },
};

pub const LINK: Parser = Parser {
    name: "link",
    read: |body| {
        static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| link(false));
        _ = open(&String::from_utf8_lossy(body));
        for model in
            in_each_version(body, &FILE).flat_map(|file| open(&URL_SAFE_NO_PAD.encode(file)))
        {
            Model::from_bytes(&model.to_bytes()).unwrap();
            assert_shares(&learn::predict(&model, &CODES[0]).scores);
            learn::replay(&model, &CODES[0], &Options::default()).unwrap();
        }
    },
    seeds: || {
        let old = include_str!("../../crate/core/tests/version1/link-on-model.txt");
        [
            link(false),
            link(true),
            URL_SAFE_NO_PAD.decode(old).unwrap(),
        ]
        .map(|file| body(&file))
        .into()
    },
};

pub const TAKE: Parser = Parser {
    name: "take",
    read: |body| {
        static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| TAKES[0].to_bytes());
        _ = Take::from_bytes(body);
        if let Ok(take) = Take::from_bytes(&seal(body, &FILE)) {
            assert!(Take::from_bytes(&take.to_bytes()).unwrap() == take);
            if let Ok(model) = learn::teach(&BASE, &[("new", &CodedTake::new(&take, &BASE))], false)
            {
                assert_shares(&learn::predict(&model, &CODES[0]).scores);
            }
        }
    },
    // Width, height and the number of pixels, then the pixels.
    seeds: || {
        let take = |width: u8, height: u8| {
            let pixels = (0..3 * width * height).map(|at| at.wrapping_mul(37));
            let sizes = [width, height, 3 * width * height];
            sizes.into_iter().chain(pixels).collect()
        };
        vec![take(6, 6), take(1, 40), take(40, 1)]
    },
};

pub const FEATURES: Parser = Parser {
    name: "features",
    read: |body| {
        static FILE: LazyLock<Vec<u8>> = LazyLock::new(feature_file);
        if let Ok(features) = Features::from_bytes(&seal(body, &FILE)) {
            assert!(features.points().all(|point| point.descriptor.len() == 162));
        }
    },
    seeds: || vec![body(&feature_file())],
};

fn seal(body: &[u8], like: &[u8]) -> Vec<u8> {
    const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut bytes = [&like[..HEADER], body].concat();
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    bytes
}

fn in_each_version(body: &[u8], like: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let first = [&like[..8], &1_u32.to_le_bytes()].concat();
    [seal(body, &first), seal(body, like)].into_iter()
}

fn open(link: &str) -> kinelet::Result<Model> {
    link.parse::<Link>()?.open(&BASE)
}

fn body(file: &[u8]) -> Vec<u8> {
    file[HEADER..file.len() - 4].into()
}

fn assert_shares(scores: &[f32]) {
    let is_share = |score: &f32| (0.0..=1.001).contains(score);
    assert!(scores.iter().all(is_share), "{scores:?}");
}

fn recognise(model: &Model) {
    let period = 1.0 / f64::from(model.settings().features.rate);
    let mut recognizer = Recognizer::new(model, &Options::default()).unwrap();
    for (tick, pixels) in FILMS[0].iter().enumerate() {
        recognizer
            .push(&frame(pixels), tick as f64 * period)
            .unwrap();
        assert_shares(recognizer.scores());
    }
    recognizer.flush();
    for view in model.views() {
        model.with_view(view).unwrap();
    }
}

/// A textured patch that crosses the picture, in each of four directions.
static FILMS: LazyLock<[Vec<Vec<u8>>; 4]> = LazyLock::new(|| {
    [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(|(right, down)| {
        let pixel = |at: usize, shift: f32| {
            let x = (at % SIDE) as f32 - 18.0 - right * shift;
            let y = (at / SIDE) as f32 - 18.0 - down * shift;
            let cover = (6.0 - x.abs().max(y.abs())).clamp(0.0, 1.0);
            (70.0 + cover * (90.0 + 70.0 * (0.7 * x).sin() * (0.7 * y).sin())) as u8
        };
        let picture = |shift: i8| (0..SIDE * SIDE).map(|at| pixel(at, shift.into())).collect();
        (-7..8).map(picture).collect()
    })
});

fn frame(pixels: &[u8]) -> Frame<'_> {
    Frame::new(pixels, SIDE, SIDE, PixelFormat::Grey).unwrap()
}

static TAKES: LazyLock<[Take; 4]> = LazyLock::new(|| {
    FILMS.each_ref().map(|film| {
        let mut recorder = Recorder::new(None);
        for (tick, pixels) in film.iter().enumerate() {
            recorder.push(&frame(pixels), tick as f64 / 15.0).unwrap();
        }
        recorder.take(f64::MIN, f64::MAX).unwrap()
    })
});

static BASE: LazyLock<Model> = LazyLock::new(|| small_model("default"));
static CODES: LazyLock<[Codes; 4]> = LazyLock::new(|| {
    features(&BASE.settings().features).map(|features| BASE.codebook().encode(&features))
});

fn features(settings: &FeatureSettings) -> [Features; 4] {
    (TAKES.each_ref()).map(|take| take.features(settings, &Variation::default()).unwrap())
}

fn feature_file() -> Vec<u8> {
    features(&BASE.settings().features)[0].to_bytes()
}

/// So small that a mutation is likely to hit its structure and not a weight.
fn small_model(preset: &str) -> Model {
    let coding = json!({"projection": 2, "clusters": 2, "atoms": 2});
    let fields = json!({
        "features": {"grid_rows": 32, "scales": {"sigma2": [1], "tau2": [0.5], "threshold": 0}},
        "cuboid": coding, "track": coding, "shape": coding,
    });
    let settings = Settings::preset(preset).unwrap();
    let settings = kinelet_cli::settings::overridden(&settings, &fields).unwrap();
    let features = features(&settings.features);
    let mut sample = DescriptorSample::new(&settings, 0);
    (features.iter().cycle().take(32)).for_each(|clip| sample.add(clip));
    let codebook = sample.learn().unwrap();
    let codes = features.map(|clip| codebook.encode(&clip));
    let examples = [0, 1, 2, 3].map(|clip| Example {
        group: clip / 2,
        ..Example::new(["across", "upright"][clip % 2], &codes[clip])
    });
    let model = research::fit_uncalibrated(&codebook, &examples, 0).unwrap();
    learn::with_negatives(&model, &examples, 0).unwrap()
}

fn taught(keep_actions: bool) -> Model {
    let [right, down] = [0, 1].map(|take| CodedTake::new(&TAKES[take], &BASE));
    let lessons = [("right", &right), ("down", &down)];
    learn::teach(&BASE, &lessons, keep_actions).unwrap()
}

fn link(keep_actions: bool) -> Vec<u8> {
    let text = Link::new(&taught(keep_actions), &BASE).unwrap().to_string();
    URL_SAFE_NO_PAD.decode(text).unwrap()
}

fn adapted() -> Model {
    let pairs = [0, 1, 2, 3].map(|clip| Pair {
        label: Some(["across", "upright"][clip % 2]),
        source: &CODES[clip],
        target: &CODES[3 - clip],
        variations: &[],
    });
    (research::adapt_untested(&BASE, &pairs, "a", "b", Form::default())).unwrap()
}
