//! Crops, turns, greys and resizes a frame in one pass over its pixels.

use fearless_simd::{f32x4, prelude::*, u16x16, u32x8};
use fearless_simd_macros::simd;

use crate::frame::Layout;
use crate::plane::Plane;
use crate::simd::{load4, vectorised};
use crate::{Frame, PixelFormat, Region};

/// What the weights of one output pixel add up to. 255 times this fits 16 bits.
const UNIT: u16 = 256;

/// The source pixels that each output pixel along one axis is the mean of.
struct Taps {
    first: Vec<usize>,
    /// `count` weights for each output pixel; all zero outside the frame.
    weights: Vec<u16>,
    count: usize,
}

impl Taps {
    /// A box as wide as an output pixel, or as a source pixel if that is wider: the area mean when
    /// shrinking and linear interpolation when enlarging.
    fn new(source: usize, start: f32, length: f32, outputs: usize) -> Self {
        let size = source as f64;
        let step = f64::from(length) * size / outputs as f64;
        let half = step.max(1.0) / 2.0;
        let spans = (0..outputs).map(|output| {
            let centre = f64::from(start) * size + (output as f64 + 0.5) * step;
            (0.0..size)
                .contains(&centre)
                .then(|| ((centre - half).max(0.0), (centre + half).min(size)))
        });
        let widths = spans
            .clone()
            .flatten()
            .map(|(low, high)| high.ceil() as usize - low as usize);
        let count = widths.max().unwrap_or(1);
        let mut taps = Self {
            first: Vec::new(),
            weights: Vec::new(),
            count,
        };
        for span in spans {
            let first = span.map_or(0, |(low, _)| (low as usize).min(source - count));
            let share_below = |edge: usize| {
                span.map_or(0, |(low, high)| {
                    let share = ((edge as f64 - low) / (high - low)).clamp(0.0, 1.0);
                    (share * f64::from(UNIT) + 0.5) as u16
                })
            };
            taps.first.push(first);
            taps.weights
                .extend((first..first + count).map(|i| share_below(i + 1) - share_below(i)));
        }
        taps
    }

    #[inline(always)]
    fn of(&self, output: usize) -> (usize, &[u16]) {
        (
            self.first[output],
            &self.weights[output * self.count..][..self.count],
        )
    }
}

pub struct Grid {
    pub layout: Layout,
    pub width: usize,
    pub height: usize,
    across: Taps,
    across_weights: Vec<f32>,
    down: Taps,
    /// Whether the output runs backwards along the source's x and y.
    reversed: (bool, bool),
    sums: Vec<u16>,
    grey_rows: Vec<f32>,
    interleaved: Vec<f32>,
}

impl Grid {
    /// A grid with the aspect of `region` and the area of a 4:3 picture of `rows` rows.
    /// Parts of the region outside the frame are black.
    pub fn new(layout: Layout, region: Region, rows: usize) -> Self {
        let sideways = layout.quarter_turns % 2 == 1;
        let mut spans = [(region.x, region.width), (region.y, region.height)];
        let mut reversed = match layout.quarter_turns {
            0 => [false, false],
            1 => [true, false],
            2 => [true, true],
            _ => [false, true],
        };
        reversed[0] ^= layout.mirrored;
        for (span, reversed) in spans.iter_mut().zip(reversed) {
            if reversed {
                span.0 = 1.0 - span.0 - span.1;
            }
        }
        if sideways {
            spans.reverse();
            reversed.reverse();
        }
        let aspect = (layout.width as f32 * spans[0].1) / (layout.height as f32 * spans[1].1);
        let stretch = aspect.clamp(0.125, 8.0).sqrt();
        let side = rows as f32 * (4.0_f32 / 3.0).sqrt();
        let whole_blocks = |length: f32| ((length / 8.0 + 0.5) as usize).max(2) * 8;
        let (columns, rows) = (whole_blocks(side * stretch), whole_blocks(side / stretch));
        let (width, height) = if sideways {
            (rows, columns)
        } else {
            (columns, rows)
        };
        let across = Taps::new(layout.width, spans[0].0, spans[0].1, columns);
        let padded = layout.width.next_multiple_of(16);
        Self {
            layout,
            width,
            height,
            across_weights: across
                .weights
                .iter()
                .map(|&w| f32::from(w) / f32::from(UNIT))
                .collect(),
            across,
            down: Taps::new(layout.height, spans[1].0, spans[1].1, rows),
            reversed: (reversed[0], reversed[1]),
            sums: vec![0; padded * layout.format.bytes()],
            grey_rows: vec![0.0; 4 * padded],
            interleaved: vec![0.0; 4 * padded],
        }
    }

    /// Writes the frame's brightness, 0 to 255. The frame must have this grid's layout.
    pub fn resample(&mut self, frame: &Frame, out: &mut Plane) {
        vectorised!(resample(self, frame.data, out));
        out.extend_edges();
    }
}

#[simd]
fn resample<S: Simd>(simd: S, grid: &mut Grid, data: &[u8], out: &mut Plane) {
    let padded = grid.grey_rows.len() / 4;
    let (columns, rows) = (grid.across.first.len(), grid.down.first.len());
    let (x_step, y_step) = match grid.layout.quarter_turns % 2 {
        0 => (1, out.stride),
        _ => (out.stride, 1),
    };
    let origin = out.index(0, 0);
    // Four output rows at a time, one in each lane, so that the pass across needs no shuffles.
    for top in (0..rows).step_by(4) {
        for (lane, grey) in grid.grey_rows.chunks_exact_mut(padded).enumerate() {
            let (first, weights) = grid.down.of(top + lane);
            sum_rows(
                simd,
                &data[first * grid.layout.stride..],
                grid.layout,
                weights,
                &mut grid.sums,
            );
            to_grey(simd, &grid.sums, grid.layout.format, grey);
        }
        for (x, target) in grid.interleaved.chunks_exact_mut(16).enumerate() {
            let rows = &grid.grey_rows[4 * x..];
            let lanes = [
                load4(simd, rows, 0),
                load4(simd, rows, padded),
                load4(simd, rows, 2 * padded),
                load4(simd, rows, 3 * padded),
            ];
            f32x4::store_four_interleaved(lanes, target);
        }
        let row_starts: [usize; 4] = std::array::from_fn(|lane| {
            origin
                + y_step
                    * if grid.reversed.1 {
                        rows - 1 - top - lane
                    } else {
                        top + lane
                    }
        });
        let taps = grid
            .across
            .first
            .iter()
            .zip(grid.across_weights.chunks_exact(grid.across.count));
        for (x, (first, weights)) in taps.enumerate() {
            let mut sum = f32x4::splat(simd, 0.0);
            for (pixels, &weight) in grid.interleaved[4 * first..].chunks_exact(4).zip(weights) {
                sum += f32x4::from_slice(simd, pixels) * weight;
            }
            let column = x_step * if grid.reversed.0 { columns - 1 - x } else { x };
            for (start, value) in row_starts.into_iter().zip(sum.to_array()) {
                out.values[start + column] = value;
            }
        }
    }
}

/// The weighted sum of rows, byte by byte, whatever the bytes mean.
#[inline(always)]
fn sum_rows<S: Simd>(_: S, data: &[u8], layout: Layout, weights: &[u16], sums: &mut [u16]) {
    let length = layout.width * layout.format.bytes();
    let sums = &mut sums[..length];
    sums.fill(0);
    let last = weights.len() - 1;
    for pair in (0..=last).step_by(2) {
        let next = (pair + 1).min(last);
        let (upper, lower) = (&data[pair * layout.stride..], &data[next * layout.stride..]);
        let (a, b) = (weights[pair], if next > pair { weights[next] } else { 0 });
        for ((sum, &upper), &lower) in sums.iter_mut().zip(upper).zip(lower) {
            *sum = sum.wrapping_add(
                a.wrapping_mul(upper.into())
                    .wrapping_add(b.wrapping_mul(lower.into())),
            );
        }
    }
}

#[inline(always)]
fn to_grey<S: Simd>(simd: S, sums: &[u16], format: PixelFormat, grey: &mut [f32]) {
    let unit = f32::from(UNIT);
    // BT.601 in 256ths, which add up exactly, so that a grey pixel keeps its value.
    let (first, green, third) = match format {
        PixelFormat::Rgba => (77.0, 150.0, 29.0),
        PixelFormat::Bgra => (29.0, 150.0, 77.0),
        PixelFormat::Grey | PixelFormat::VideoLuma => {
            let (black, range) = if format == PixelFormat::Grey {
                (0.0, 255.0)
            } else {
                (16.0, 219.0)
            };
            for (grey, &sum) in grey.iter_mut().zip(sums) {
                *grey = crate::simd::greater(f32::from(sum) / unit - black, 0.0) * (255.0 / range);
            }
            return;
        }
    };
    for (grey, pixels) in grey.chunks_exact_mut(4).zip(sums.chunks_exact(16)) {
        let pairs: u32x8<S> = u16x16::from_slice(simd, pixels).bitcast();
        let (low, high) = pairs.split();
        let (front, back) = (low.unzip_low(high), low.unzip_high(high));
        let a: f32x4<S> = (front & 0xffff).cast_signed().to_float();
        let b: f32x4<S> = (front >> 16).cast_signed().to_float();
        let c: f32x4<S> = (back & 0xffff).cast_signed().to_float();
        ((a * first + b * green + c * third) * (1.0 / (256.0 * unit))).store_slice(grey);
    }
}
