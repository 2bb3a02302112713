//! For the benchmark: each stage's time, beside a count of its arithmetic and memory traffic.

use std::time::{Duration, Instant};

use crate::coding::Encoder;
use crate::describe::Volume;
use crate::error::Result;
use crate::features::{Observer, Subject};
use crate::frame::{Frame, Region};
use crate::live::{Options, Spotter};
use crate::model::Model;
use crate::motion::Motion;
use crate::network::{DENSE_INPUTS, Network};
use crate::plane::Plane;
use crate::sampling::{Sampler, Step};

/// In the order of what [`measure`] returns.
pub const NAMES: [&str; 6] = [
    "Grid and clock",
    "Change and flow",
    "Histograms",
    "Points and descriptors",
    "Coding and network",
    "Pooling, SVM and events",
];

/// A stage's totals over a clip.
#[derive(Clone, Copy, Default)]
pub struct Stage {
    /// On this thread.
    pub time: Duration,
    /// On single values, in its main loops.
    pub operations: usize,
    /// Read or written by those loops.
    pub bytes: usize,
}

impl Stage {
    fn run(&mut self, work: impl FnOnce()) {
        let began = Instant::now();
        work();
        self.time += began.elapsed();
    }

    fn count(&mut self, times: usize, operations: usize, bytes: usize) {
        self.operations += times * operations;
        self.bytes += times * bytes;
    }
}

/// Runs the stages one after another on 640×480 RGBA frames at 30 fps.
pub fn measure(model: &Model, frames: &[Frame]) -> Result<[Stage; 6]> {
    let [
        mut sampling,
        mut flow,
        mut histograms,
        mut describing,
        mut coding,
        mut spotting,
    ] = [Stage::default(); 6];
    let settings = model.settings();
    let (mut sampler, mut pictures) = (Sampler::new(&settings.features, Region::WHOLE), Vec::new());
    let mut copying = Stage::default();
    for (number, frame) in frames.iter().enumerate() {
        let (began, mut keep) = (Instant::now(), |step: Step<Plane>| {
            if let Step::Tick(time, picture) = step {
                copying.run(|| pictures.push((time, picture.clone())));
            }
        });
        sampler.push(frame, number as f64 / 30.0, &mut keep)?;
        sampling.time += began.elapsed();
    }
    sampling.time -= copying.time;
    let (width, height) = (pictures[0].1.width, pictures[0].1.height);
    let pixels = width * height;
    // Eight pixels of the frame for each of the grid's.
    sampling.count(frames.len() * pixels, 8 * 10 + 8 + 5, 8 * 4 + 5 * 4);

    // The observer repeats the work of these two, which is then taken off its time.
    let (mut motion, mut volume) = (
        Motion::new(width, height, true),
        Volume::new(width, height, crate::describe::reach(1.0)),
    );
    for (_, picture) in &pictures {
        flow.run(|| motion.push(picture));
        histograms.run(|| volume.push(&motion, motion.field()));
        let active = motion
            .field()
            .cells
            .iter()
            .filter(|cell| cell.activity > 0.0)
            .count();
        flow.count(pixels, 35, 14 * 4);
        // An 8×8 patch at about three shifts and one refinement, and a third as many on coarser levels.
        flow.count(active * 64 * 4 / 3, 3 * 7 + 26, 15 * 4);
        histograms.count(pixels, 22 + 4, 2 * 4 + 4 * 4);
    }
    let mut observer = Observer::new(&settings.features, Subject::People(1), width, height);
    let (mut encoder, mut spotter) = (
        Encoder::new(model.codebook()),
        Spotter::new(model, &Options::default())?,
    );
    let mut code = encoder.empty_code();
    for (time, picture) in &pictures {
        describing.run(|| observer.observe(&settings.features, picture));
        coding.run(|| encoder.encode(&observer.main().observation, &mut code));
        let entries = code.entries.len();
        spotting.count(settings.ticks(settings.window) * entries, 1, 16);
        spotting.run(|| spotter.tick(*time, |slot| std::mem::swap(slot, &mut code)));
        for (channel, coder) in settings.channels() {
            let length = settings.features.length(channel);
            let descriptors =
                observer.main().observation.descriptors[channel as usize].len() / length;
            // Corners of boxes, each interpolated from eight entries of 16 sums.
            describing.count(
                descriptors * [32, 109, 75][channel as usize],
                15 * 16,
                8 * 64,
            );
            // The projection and the correlations. The lasso's own steps are not counted.
            coding.count(
                descriptors * coder.dimensions(length) * (length + usize::from(coder.atoms)),
                2,
                4,
            );
        }
        coding.count(network_products(model, entries), 2, 4);
        spotting.count(
            model.codebook().width() * (3 * model.actions().len() + 2),
            2,
            4,
        );
    }
    describing.time = describing.time.saturating_sub(flow.time + histograms.time);
    Ok([sampling, flow, histograms, describing, coding, spotting])
}

/// The multiplications of a tick in which this many atoms are used.
fn network_products(model: &Model, entries: usize) -> usize {
    let codebook = model.codebook();
    let blocks = codebook
        .weights()
        .network
        .iter()
        .flat_map(|network| &network.blocks);
    let input = codebook.network().map_or(0, Network::width) * (entries + DENSE_INPUTS);
    input + blocks.map(|(_, taps)| taps.values.len()).sum::<usize>()
}

/// The operations and the bytes a second of this core, as the matrix kernel reaches them in the
/// first and the second level of its cache.
pub fn limits() -> (f64, f64) {
    let values_a_second = |rows: usize| {
        let (matrix, weights, mut out) = (
            crate::matrix::Matrix::zeros(rows, 96),
            vec![1.0; rows],
            [0.0; 96],
        );
        let round = |_| {
            let mut stage = Stage::default();
            stage.run(|| {
                (0..100).for_each(|_| matrix.combine(&weights, std::hint::black_box(&mut out)))
            });
            stage.time
        };
        (100 * rows * 96) as f64 / (0..50).map(round).min().unwrap_or_default().as_secs_f64()
    };
    (2.0 * values_a_second(64), 4.0 * values_a_second(1024))
}
