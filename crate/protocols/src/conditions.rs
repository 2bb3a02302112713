//! Other cameras that a clip might have been filmed with. They change the frames themselves.

use kinelet_trainer::video::GreyFrame;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const DIM_GAIN: f32 = 0.35;
/// The standard deviation of the noise in dim light, in grey levels.
const DIM_NOISE: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    AsFilmed,
    Mirrored,
    /// The picture has this many times the pixels along each side.
    Resized(f32),
    /// The person is half as large in a picture of the same size.
    Distant,
    /// The nearest frames, at this rate.
    Rate(f64),
    /// The picture is extended to 9:16, so that nobody is cut off.
    Portrait,
    Dim,
}

impl Condition {
    pub const OTHERS: [(&str, Self); 9] = [
        ("Mirrored", Self::Mirrored),
        ("Half size", Self::Resized(0.5)),
        ("Double size", Self::Resized(2.0)),
        ("Person half as large", Self::Distant),
        ("7 fps", Self::Rate(7.0)),
        ("15 fps", Self::Rate(15.0)),
        ("60 fps", Self::Rate(60.0)),
        ("Portrait", Self::Portrait),
        ("Dim and noisy", Self::Dim),
    ];

    /// What a clip of this label then shows.
    pub fn shown(self, label: &str) -> &str {
        match (self, label) {
            (Self::Mirrored, "swipe-left") => "swipe-right",
            (Self::Mirrored, "swipe-right") => "swipe-left",
            _ => label,
        }
    }

    pub fn apply(self, frames: &[GreyFrame]) -> impl Iterator<Item = GreyFrame> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        self.times(frames)
            .into_iter()
            .map(move |(seconds, frame)| GreyFrame {
                seconds,
                ..self.picture(frame, &mut random)
            })
    }

    fn times(self, frames: &[GreyFrame]) -> Vec<(f64, &GreyFrame)> {
        let (Self::Rate(rate), [first, .., last]) = (self, frames) else {
            return frames.iter().map(|frame| (frame.seconds, frame)).collect();
        };
        let length = last.seconds - first.seconds;
        let times = (0..=(length * rate) as usize).map(|number| number as f64 / rate);
        times
            .map(|time| {
                (
                    time,
                    &frames[(time / length * (frames.len() - 1) as f64).round() as usize],
                )
            })
            .collect()
    }

    fn picture(self, frame: &GreyFrame, random: &mut Xoshiro256PlusPlus) -> GreyFrame {
        let (width, height) = (frame.width as f32, frame.height as f32);
        let mut changed = match self {
            Self::Resized(zoom) => return scaled(frame, [width * zoom, height * zoom], zoom),
            Self::Distant => return scaled(frame, [width, height], 0.5),
            Self::Portrait => return scaled(frame, [width, width * 16.0 / 9.0], 1.0),
            _ => frame.clone(),
        };
        if self == Self::Mirrored {
            changed
                .pixels
                .chunks_exact_mut(frame.width)
                .for_each(<[u8]>::reverse);
        } else if self == Self::Dim {
            for pixel in &mut changed.pixels {
                // Four uniform bytes add up to nearly a Gaussian, with this mean and deviation.
                let noise = (random
                    .random::<[u8; 4]>()
                    .map(f32::from)
                    .iter()
                    .sum::<f32>()
                    - 510.0)
                    / 147.8;
                *pixel = (DIM_GAIN * f32::from(*pixel) + DIM_NOISE * noise + 0.5) as u8;
            }
        }
        changed
    }
}

/// The frame, zoomed, in the middle of a mid-grey picture of `size`. Each pixel is the mean of four samples.
pub fn scaled(frame: &GreyFrame, size: [f32; 2], zoom: f32) -> GreyFrame {
    let [width, height] = size.map(|side| side as usize);
    let sources = |count: usize, length: usize| {
        let source = move |at: f32| (at - (count / 2) as f32) / zoom + (length / 2) as f32;
        let inside = move |at: f32| (0.0..length as f32).contains(&at).then_some(at as usize);
        Vec::from_iter(
            (0..count)
                .map(|at| inside(source(at as f32 + 0.25)).zip(inside(source(at as f32 + 0.75)))),
        )
    };
    let (columns, mut pixels) = (sources(width, frame.width), vec![128; width * height]);
    for (out, rows) in pixels
        .chunks_exact_mut(width)
        .zip(sources(height, frame.height))
    {
        let Some((upper, lower)) = rows else { continue };
        let [upper, lower] = [upper, lower].map(|row| &frame.pixels[row * frame.width..]);
        for (out, columns) in out.iter_mut().zip(&columns) {
            if let &Some((left, right)) = columns {
                let pair = |row: &[u8]| u16::from(row[left]) + u16::from(row[right]);
                *out = ((pair(upper) + pair(lower)) / 4) as u8;
            }
        }
    }
    GreyFrame {
        pixels,
        width,
        height,
        seconds: frame.seconds,
    }
}
