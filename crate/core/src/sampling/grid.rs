//! Crops, turns, greys and resizes a frame in one pass over its pixels.

use fearless_simd::{f32x4, prelude::*};
use fearless_simd_macros::simd;

use super::strip::Strip;
use super::taps::Taps;
use super::{blocks, luma};
use crate::frame::{Frame, Layout, PixelFormat, Region};
use crate::plane::Plane;
use crate::simd::{greater, load4, vectorised};

pub struct Grid {
    pub layout: Layout,
    pub width: usize,
    pub height: usize,
    across: Taps,
    down: Taps,
    strip: Strip,
    is_blocks: bool,
    grey_rows: Vec<f32>,
    /// Four rows, one in each lane: of the frame's columns, and of the grid's.
    interleaved: Vec<f32>,
    narrowed: Vec<f32>,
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
        // A large frame has far more rows than it takes to quiet noise: two or three a grid row are read.
        let skip = ((layout.height as f32 * spans[1].1.min(1.0) / rows as f32 / 2.0 + 0.25)
            as usize)
            .max(1);
        let padded = layout.width.next_multiple_of(4);
        let across = Taps::new(layout.width, spans[0], columns, reversed[0]);
        let down = Taps::new(layout.height / skip, spans[1], rows, reversed[1]);
        let is_blocks = across.are_runs_of(blocks::SIZE.0) && down.are_runs_of(blocks::SIZE.1);
        Self {
            layout,
            width,
            height,
            across,
            down,
            strip: Strip::new(skip),
            is_blocks: is_blocks && !sideways && layout.format.bytes() != 3,
            grey_rows: vec![0.0; 4 * padded],
            interleaved: vec![0.0; 4 * padded],
            narrowed: vec![0.0; 4 * columns],
        }
    }

    /// Writes the frame's brightness, 0 to 255. The frame must have this grid's layout.
    pub fn resample(&mut self, frame: &Frame, out: &mut Plane) {
        match self.is_blocks {
            true => self.average_blocks(frame, out),
            false => vectorised!(resample(self, frame, out)),
        }
        out.extend_edges();
    }

    fn average_blocks(&mut self, frame: &Frame, out: &mut Plane) {
        for top in (0..self.height).step_by(4) {
            let (bytes, step) = self.strip.read(frame, 2 * top..2 * top + 8);
            for y in 0..4 {
                let rows = [&bytes[2 * y * step..], &bytes[(2 * y + 1) * step..]];
                blocks::average(rows, self.layout.format, out.row_mut(top + y));
            }
        }
    }
}

#[simd]
fn resample<S: Simd>(simd: S, grid: &mut Grid, frame: &Frame, out: &mut Plane) {
    let padded = grid.grey_rows.len() / 4;
    let (black, gain) = luma::levels(grid.layout.format);
    // Four output rows at a time, one in each lane, so that the pass across needs no shuffles.
    for top in (0..grid.down.outputs()).step_by(4) {
        let taps: [_; 4] = std::array::from_fn(|lane| grid.down.of(top + lane));
        let (start, end) = taps
            .iter()
            .fold((usize::MAX, 0), |(start, end), (first, weights)| {
                (start.min(*first), end.max(first + weights.len()))
            });
        let (bytes, step) = grid.strip.read(frame, start..end);
        for ((first, weights), grey) in taps
            .into_iter()
            .zip(grid.grey_rows.chunks_exact_mut(padded))
        {
            let (rows, grey) = (
                &bytes[(first - start) * step..],
                &mut grey[..grid.layout.width],
            );
            sum_rows(rows, step, grid.layout.format, weights, grey);
        }
        for (x, target) in grid
            .interleaved
            .as_chunks_mut::<16>()
            .0
            .iter_mut()
            .enumerate()
        {
            let rows = &grid.grey_rows[4 * x..];
            let lanes = [
                load4(simd, rows, 0),
                load4(simd, rows, padded),
                load4(simd, rows, 2 * padded),
                load4(simd, rows, 3 * padded),
            ];
            f32x4::store_four_interleaved(lanes, target);
        }
        let columns = grid.interleaved.as_chunks::<4>().0;
        for ((first, weights), target) in grid
            .across
            .iter()
            .zip(grid.narrowed.as_chunks_mut::<4>().0.iter_mut())
        {
            let mut sum = f32x4::splat(simd, 0.0);
            for (pixels, &weight) in columns[first..][..weights.len()].iter().zip(weights) {
                sum += f32x4::from_slice(simd, pixels) * weight;
            }
            sum.store_slice(target);
        }
        for value in &mut grid.narrowed {
            *value = greater(*value - black, 0.0) * gain;
        }
        if grid.layout.quarter_turns % 2 == 1 {
            for (y, lanes) in grid.narrowed.as_chunks::<4>().0.iter().enumerate() {
                out.row_mut(y)[top..top + 4].copy_from_slice(lanes);
            }
            continue;
        }
        let (corner, stride) = (out.index(0, top as isize), out.stride);
        for (block, lanes) in grid.narrowed.as_chunks::<16>().0.iter().enumerate() {
            for (lane, row) in f32x4::load_four_interleaved(simd, lanes)
                .into_iter()
                .enumerate()
            {
                row.store_slice(&mut out.values[corner + lane * stride + 4 * block..][..4]);
            }
        }
    }
}

/// The weighted sum of the rows' brightness. Colour comes out 256 times as large.
#[inline(always)]
fn sum_rows(data: &[u8], step: usize, format: PixelFormat, weights: &[f32], sums: &mut [f32]) {
    let [first, green, third] = luma::weights(format);
    // One product weighs the first and third bytes and adds them, in its upper half.
    let outer = u32::from(first) << 16 | u32::from(third);
    let colour = |pixel: [u8; 4]| {
        let pixel = u32::from_le_bytes(pixel);
        (((pixel & 0x00ff_00ff).wrapping_mul(outer) >> 16) + (pixel >> 8 & 0xff) * u32::from(green))
            as i32 as f32
    };
    let last = weights.len() - 1;
    for row in (0..weights.len()).step_by(2) {
        let next = (row + 1).min(last);
        let rows = [&data[row * step..], &data[next * step..]];
        let shares = [
            f32::from(row > 0),
            weights[row],
            weights[next] * f32::from(next > row),
        ];
        match format {
            PixelFormat::Rgba | PixelFormat::Bgra => mix(sums, rows, shares, colour),
            PixelFormat::Rgb | PixelFormat::Bgr => mix(sums, rows, shares, |pixel: [u8; 3]| {
                let pixel = pixel.map(u16::from);
                (pixel[0] * first + pixel[1] * green + pixel[2] * third).into()
            }),
            PixelFormat::Grey | PixelFormat::VideoLuma => {
                mix(sums, rows, shares, |[grey]| grey.into())
            }
        }
    }
}

/// `shares` are those of the sums so far and of the two rows.
#[inline(always)]
fn mix<const BYTES: usize>(
    sums: &mut [f32],
    rows: [&[u8]; 2],
    shares: [f32; 3],
    brightness: impl Fn([u8; BYTES]) -> f32,
) {
    let (upper, lower) = (
        &rows[0].as_chunks().0[..sums.len()],
        &rows[1].as_chunks().0[..sums.len()],
    );
    for x in 0..sums.len() {
        sums[x] = shares[0] * sums[x]
            + shares[1] * brightness(upper[x])
            + shares[2] * brightness(lower[x]);
    }
}
