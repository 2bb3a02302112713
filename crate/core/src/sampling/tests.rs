use super::*;
use crate::frame::{PixelFormat, RowSource};

/// The time and picture of each tick.
fn ticks<'a>(frames: impl IntoIterator<Item = (f64, Frame<'a>)>) -> Vec<(f64, Plane)> {
    let (mut sampler, mut ticks) = (
        Sampler::new(&FeatureSettings::default(), Region::WHOLE),
        Vec::new(),
    );
    for (time, frame) in frames {
        let mut keep = |step: Step<Plane>| {
            if let Step::Tick(time, picture) = step {
                ticks.push((time, picture.clone()));
            }
        };
        sampler.push(&frame, time, &mut keep).unwrap();
    }
    ticks
}

fn pattern(x: usize, y: usize) -> u8 {
    (x * x / 7 + y * 13 + x * y) as u8
}

fn assert_grid(frame: Frame, size: (usize, usize), expected: impl Fn(usize, usize) -> f32) {
    let picture = &ticks([(0.0, frame)])[0].1;
    assert_eq!((picture.width, picture.height), size);
    for (x, y) in (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y))) {
        assert!(
            (picture.at(x, y) - expected(x, y)).abs() < 1e-3,
            "at {x}, {y}"
        );
    }
}

#[test]
fn a_grid_pixel_is_the_mean_of_its_block_however_the_frame_is_turned() {
    let grey: Vec<_> = (0..320 * 240).map(|i| pattern(i % 320, i / 320)).collect();
    let frame = Frame::new(&grey, 320, 240, PixelFormat::Grey).unwrap();
    let mean = |x: usize, y: usize| {
        (0..4)
            .map(|i| f32::from(pattern(2 * x + i % 2, 2 * y + i / 2)))
            .sum::<f32>()
            / 4.0
    };
    assert_grid(frame, (160, 120), mean);
    assert_grid(frame.mirrored(), (160, 120), |x, y| mean(159 - x, y));
    assert_grid(frame.rotated(1), (120, 160), |x, y| mean(y, 119 - x));
    assert_grid(frame.rotated(2), (160, 120), |x, y| mean(159 - x, 119 - y));
    assert_grid(frame.rotated(3), (120, 160), |x, y| mean(159 - y, x));
}

#[test]
fn colour_becomes_bt601_brightness() {
    let bytes = |x, y| [pattern(x, y), pattern(y, x), pattern(x + 9, y), 255];
    let pixels: Vec<_> = (0..160 * 120)
        .flat_map(|i| bytes(i % 160, i / 160))
        .collect();
    for (format, weights) in [
        (PixelFormat::Rgba, [77.0, 150.0, 29.0]),
        (PixelFormat::Bgra, [29.0, 150.0, 77.0]),
    ] {
        assert_grid(
            Frame::new(&pixels, 160, 120, format).unwrap(),
            (160, 120),
            |x, y| {
                weights
                    .iter()
                    .zip(bytes(x, y))
                    .map(|(weight, byte)| weight / 256.0 * f32::from(byte))
                    .sum()
            },
        );
    }
}

struct Elsewhere<'a>(&'a [u8], usize);

impl RowSource for Elsewhere<'_> {
    fn copy_rows(&self, first: usize, step: usize, out: &mut [u8]) {
        let rows = self.0.chunks(self.1).skip(first).step_by(step);
        let copied = out
            .chunks_mut(self.1)
            .zip(rows)
            .map(|(out, row)| out.copy_from_slice(row));
        assert_eq!(copied.count() * self.1, out.len());
    }
}

#[test]
fn blocks_and_fetched_rows_give_the_same_grid_as_weighted_rows() {
    use PixelFormat::{Bgr, Bgra, Grey, Rgba, VideoLuma};
    for (width, height) in [(640, 480), (1280, 720), (333, 517)] {
        for format in [Grey, VideoLuma, Rgba, Bgra, Bgr] {
            let row = width * format.bytes();
            let bytes = Vec::from_iter((0..row * height).map(|at| pattern(at % row, at / row)));
            let (frame, source) = (
                Frame::new(&bytes, width, height, format).unwrap(),
                Elsewhere(&bytes, row),
            );
            let fetched = Frame::from_rows(&source, width, height, format).unwrap();
            // A mirrored frame is never summed in blocks.
            let mirrored = &ticks([(0.0, frame.mirrored())])[0].1;
            let size = (mirrored.width, mirrored.height);
            assert_grid(frame, size, |x, y| mirrored.at(size.0 - 1 - x, y));
            assert_grid(fetched, size, |x, y| mirrored.at(size.0 - 1 - x, y));
            assert_grid(fetched.rotated(2), size, |x, y| {
                mirrored.at(x, size.1 - 1 - y)
            });
        }
    }
}

#[test]
fn a_steady_fade_is_sampled_evenly_at_any_frame_rate() {
    for fps in [10, 12, 24, 30, 60] {
        let pictures: Vec<_> = (0..=fps)
            .map(|number| vec![(240 / fps * number) as u8; 32 * 24])
            .collect();
        let frames = pictures.iter().enumerate();
        let ticks = ticks(frames.map(|(number, grey)| {
            (
                number as f64 / fps as f64,
                Frame::new(grey, 32, 24, PixelFormat::Grey).unwrap(),
            )
        }));
        assert_eq!(ticks.len(), 16, "{fps} fps");
        for pair in ticks[1..].windows(2) {
            assert!((pair[1].0 - pair[0].0 - 1.0 / 15.0).abs() < 1e-9);
            assert!(
                (pair[1].1.at(5, 5) - pair[0].1.at(5, 5) - 16.0).abs() < 0.05,
                "{fps} fps"
            );
        }
    }
}
