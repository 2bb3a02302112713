//! What else goes on in a room, drawn over a clip. It goes on while the clip's ends are held, too.

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::Result;
use kinelet_trainer::video::{self, GreyFrame};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::conditions::scaled;
use crate::footage;
use crate::joining::{self, frame_at};

const WIDTH: usize = 320;
const HEIGHT: usize = 240;
/// The camera's greatest shift, as a share of the picture, and its greatest roll in radians.
const SWAY: f32 = 0.02;
const ROLL: f32 = 0.005;
/// In pixels, from a walker's middle.
const WALKER_REACH: isize = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Disturbance {
    /// Leaves sway in the outer fifth of the picture.
    Plant,
    /// A fan spins, and turns from side to side.
    Fan,
    /// Sport plays on a screen in a corner, a quarter as wide as the picture.
    Screen,
    /// Someone half as tall as the picture comes in as the clip begins, and crosses in front.
    PasserBy,
    Sway,
}

impl Disturbance {
    pub const ALL: [(&str, Self); 5] = [
        ("A plant", Self::Plant),
        ("A fan", Self::Fan),
        ("A screen", Self::Screen),
        ("A passer-by", Self::PasserBy),
        ("Camera sway", Self::Sway),
    ];
}

/// The real footage that disturbances are made of.
pub struct Props {
    programmes: Vec<Vec<GreyFrame>>,
    /// Black wherever the walker is not.
    walkers: Vec<Vec<GreyFrame>>,
}

impl Props {
    pub fn read(data: &Path) -> Result<Self> {
        let sport = Vec::from_iter(footage::clips(data, "ucf-sports")?.into_iter().step_by(4));
        let mut walks = footage::clips(data, "weizmann")?;
        walks.retain(|clip| clip.label == "walk");
        Ok(Self {
            programmes: video::map("Reading", &sport, |_, video| {
                Ok(fitted(&video.collect()?, [WIDTH / 4, HEIGHT / 4]))
            })?,
            walkers: video::map("Reading", &walks, |_, video| {
                Ok(right_across(&cut_out(fitted(
                    &video.collect()?,
                    [WIDTH, HEIGHT],
                ))))
            })?,
        })
    }

    /// The clip with its ends held. `number` chooses the side of the picture and all else.
    pub fn disturb(&self, clip: &[GreyFrame], kind: Disturbance, number: usize) -> Vec<GreyFrame> {
        let mut frames = joining::held(&fitted(clip, [WIDTH, HEIGHT]));
        for frame in &mut frames {
            let random = &mut Xoshiro256PlusPlus::seed_from_u64(number as u64);
            let (seconds, is_right) = (frame.seconds, number % 2 == 1);
            let time = seconds as f32 + random.random_range(5.0..100.0);
            let mut canvas = Canvas { frame, is_right };
            match kind {
                Disturbance::Plant => canvas.plant(time, random),
                Disturbance::Fan => canvas.fan(time, random),
                Disturbance::Screen => {
                    canvas.screen(self.programme(number, seconds + 2.0 * joining::HOLD))
                }
                Disturbance::PasserBy => {
                    canvas.walker(&self.walkers[number % self.walkers.len()], seconds)
                }
                Disturbance::Sway => sway(frame, time, random),
            }
        }
        frames
    }

    /// One clip follows another, with a cut.
    fn programme(&self, first: usize, mut seconds: f64) -> &GreyFrame {
        let mut clips = self.programmes.iter().cycle().skip(first);
        loop {
            let clip = clips.next().expect("it cycles");
            match frame_at(clip, seconds) {
                Some(frame) => return frame,
                None => seconds -= joining::length(clip),
            }
        }
    }
}

fn fitted(clip: &[GreyFrame], size: [usize; 2]) -> Vec<GreyFrame> {
    let size = size.map(|side| side as f32);
    let fit = |frame: &GreyFrame| {
        let zoom = (size[0] / frame.width as f32).min(size[1] / frame.height as f32);
        scaled(frame, size, zoom)
    };
    clip.iter().map(fit).collect()
}

/// Blackens what is like each pixel's median, which is the background.
fn cut_out(mut clip: Vec<GreyFrame>) -> Vec<GreyFrame> {
    for at in 0..WIDTH * HEIGHT {
        let mut greys = Vec::from_iter(clip.iter().map(|frame| frame.pixels[at]));
        let (_, &mut background, _) = greys.select_nth_unstable(clip.len() / 2);
        for pixel in clip.iter_mut().map(|frame| &mut frame.pixels[at]) {
            *pixel = if pixel.abs_diff(background) > 18 {
                (*pixel).max(1)
            } else {
                0
            };
        }
    }
    clip
}

/// Repeats a walker's stride, from beyond one side of the picture to beyond the other.
fn right_across(clip: &[GreyFrame]) -> Vec<GreyFrame> {
    let middle = |frame: &GreyFrame| {
        let mut columns = Vec::from_iter(
            (0..WIDTH * HEIGHT)
                .filter(|&at| frame.pixels[at] > 0)
                .map(|at| at % WIDTH),
        );
        columns.sort_unstable();
        columns[columns.len() / 2] as isize
    };
    let shifted = |frame: &GreyFrame, by: isize| {
        let source = |at: usize| (at % WIDTH).checked_add_signed(-by).filter(|&x| x < WIDTH);
        let pixel = |at: usize| source(at).map_or(0, |x| frame.pixels[at / WIDTH * WIDTH + x]);
        Vec::from_iter((0..WIDTH * HEIGHT).map(pixel))
    };
    let clip = &clip[4..];
    let step = |frames: usize| middle(&clip[frames]) - middle(&clip[0]);
    let difference = |frames: &usize| {
        let pairs = shifted(&clip[0], step(*frames))
            .into_iter()
            .zip(&clip[*frames].pixels);
        pairs
            .filter(|&(one, &other)| (one == 0) != (other == 0))
            .count()
    };
    let stride = (20..36)
        .min_by_key(difference)
        .expect("the range is not empty");
    let (step, start) = (step(stride), middle(&clip[0]));
    let is_in_reach =
        |place: isize| (-WALKER_REACH..WIDTH as isize + WALKER_REACH).contains(&place);
    let frames = (-8..8).flat_map(|round| {
        clip[..stride]
            .iter()
            .enumerate()
            .map(move |(number, frame)| (round * step, number, frame))
    });
    let frames = frames.filter(|&(by, number, _)| {
        is_in_reach(start + by + step * number as isize / stride as isize)
    });
    let interval = joining::length(clip) / clip.len() as f64;
    let place = |(number, (by, _, frame)): (usize, (isize, usize, &GreyFrame))| GreyFrame {
        pixels: shifted(frame, by),
        seconds: number as f64 * interval,
        ..*frame
    };
    frames.enumerate().map(place).collect()
}

struct Canvas<'a> {
    frame: &'a mut GreyFrame,
    /// Whether x counts from the right.
    is_right: bool,
}

impl Canvas<'_> {
    fn blend(&mut self, x: usize, y: usize, grey: f32, cover: f32) {
        let x = if self.is_right { WIDTH - 1 - x } else { x };
        let pixel = &mut self.frame.pixels[y * WIDTH + x];
        *pixel =
            (f32::from(*pixel) + cover.clamp(0.0, 1.0) * (grey - f32::from(*pixel)) + 0.5) as u8;
    }

    fn ellipse(&mut self, centre: [f32; 2], radii: [f32; 2], angle: f32, grey: f32) {
        let span = |at: f32, side: usize| {
            (at - radii[0] - 1.0) as usize..((at + radii[0] + 2.0) as usize).min(side)
        };
        let (sine, cosine) = angle.sin_cos();
        for y in span(centre[1], HEIGHT) {
            for x in span(centre[0], WIDTH) {
                let (dx, dy) = (x as f32 - centre[0], y as f32 - centre[1]);
                let (along, across) = (
                    (dx * cosine + dy * sine) / radii[0],
                    (dy * cosine - dx * sine) / radii[1],
                );
                self.blend(
                    x,
                    y,
                    grey,
                    (1.0 - (along * along + across * across).sqrt()) * radii[1],
                );
            }
        }
    }

    /// The whole bends in a draught, most at the top, and each leaf flutters.
    fn plant(&mut self, time: f32, random: &mut Xoshiro256PlusPlus) {
        let bend =
            random.random_range(3.0..7.0) * (TAU * random.random_range(0.3..0.8) * time).sin();
        for _ in 0..45 {
            let mut between = |low: f32, high: f32| random.random_range(low..high);
            let (x, y) = (between(6.0, 56.0), between(50.0, 220.0));
            let flutter = (TAU * (between(0.8, 3.0) * time + between(0.0, 1.0))).sin();
            let centre = [x + bend * (240.0 - y) / 190.0 + 2.0 * flutter, y + flutter];
            self.ellipse(
                centre,
                [9.0, 4.0],
                between(0.0, TAU) + 0.2 * flutter,
                between(20.0, 200.0),
            );
        }
    }

    fn fan(&mut self, time: f32, random: &mut Xoshiro256PlusPlus) {
        let hub = [
            34.0 + 6.0 * (TAU * time / 7.0).sin(),
            random.random_range(40.0..170.0),
        ];
        let (turns, grey) = (
            random.random_range(1.0..12.0) * time,
            random.random_range(20.0..230.0),
        );
        for blade in [0.0, 1.0, 2.0] {
            let angle = TAU * (turns + blade / 3.0);
            let centre = [hub[0] + 14.0 * angle.cos(), hub[1] + 14.0 * angle.sin()];
            self.ellipse(centre, [13.0, 7.0], angle, grey);
        }
    }

    fn screen(&mut self, picture: &GreyFrame) {
        for (at, &grey) in picture.pixels.iter().enumerate() {
            self.blend(
                4 + at % picture.width,
                24 + at / picture.width,
                grey.into(),
                1.0,
            );
        }
    }

    fn walker(&mut self, clip: &[GreyFrame], seconds: f64) {
        for (at, &grey) in frame_at(clip, seconds)
            .iter()
            .flat_map(|frame| frame.pixels.iter().enumerate())
        {
            if grey > 0 {
                self.blend(at % WIDTH, at / WIDTH, grey.into(), 1.0);
            }
        }
    }
}

fn sway(frame: &mut GreyFrame, time: f32, random: &mut Xoshiro256PlusPlus) {
    let mut swing = || {
        let [slow, fast] =
            [0.2..0.6, 0.6..1.3].map(|hertz| (TAU * random.random_range(hertz) * time).sin());
        0.7 * slow + 0.3 * fast
    };
    let (width, height) = (WIDTH as f32, HEIGHT as f32);
    let (shift, roll) = (
        [SWAY * width * swing(), SWAY * height * swing()],
        ROLL * swing(),
    );
    let steady = frame.pixels.clone();
    for (row, pixels) in frame
        .pixels
        .as_chunks_mut::<WIDTH>()
        .0
        .iter_mut()
        .enumerate()
    {
        for (column, pixel) in pixels.iter_mut().enumerate() {
            let (x, y) = (column as f32, row as f32);
            let (x, y) = (
                (x + shift[0] - roll * (y - height / 2.0)).clamp(0.0, width - 1.01),
                (y + shift[1] + roll * (x - width / 2.0)).clamp(0.0, height - 1.01),
            );
            let (left, top) = (x as usize, y as usize);
            let mix = |one: f32, other: f32, share: f32| one + share * (other - one);
            let along = |at: usize| mix(steady[at].into(), steady[at + 1].into(), x - left as f32);
            let at = top * WIDTH + left;
            *pixel = (mix(along(at), along(at + WIDTH), y - top as f32) + 0.5) as u8;
        }
    }
}
