//! Puts frames of any size and rate on the pipeline's own grid and clock.

mod blocks;
mod clock;
mod grid;
mod luma;
mod strip;
mod taps;

use clock::Clock;
use grid::Grid;

use crate::error::{Error, Result};
use crate::frame::{Frame, Region};
use crate::plane::Plane;
use crate::settings::FeatureSettings;

/// Beyond this many seconds, an `f64` no longer tells one frame's time from the next.
pub const LATEST_TIME: f64 = 1e12;
/// With several people, a picture wider than this for its height gets a larger grid.
const WIDEST: f32 = 1.8;

/// What a frame leads to.
pub enum Step<'a, T> {
    /// Time jumped or the picture changed shape: what follows is a new video.
    Break,
    /// A tick, with its time.
    Tick(f64, &'a T),
}

struct Video {
    grid: Grid,
    clock: Clock,
    latest: f64,
}

pub struct Sampler {
    rows: usize,
    rate: f32,
    pub region: Region,
    /// How many people the grid should have room for.
    pub people: usize,
    video: Option<Video>,
}

impl Sampler {
    pub fn new(settings: &FeatureSettings, region: Region) -> Self {
        Self {
            rows: settings.grid_rows.into(),
            rate: settings.rate,
            region,
            people: 1,
            video: None,
        }
    }

    pub fn push(
        &mut self,
        frame: &Frame,
        time: f64,
        step: &mut dyn FnMut(Step<Plane>),
    ) -> Result<()> {
        if !(-LATEST_TIME..LATEST_TIME).contains(&time) {
            return Err(Error::Frame(
                "its timestamp is not a finite time; give the time at which it was filmed".into(),
            ));
        }
        let new_grid = || {
            let grid = Grid::new(frame.layout, self.region, self.rows);
            // A row of people in a very wide picture would each have too few pixels.
            let excess = grid.width as f32 / grid.height as f32 / WIDEST;
            match excess.min(self.people as f32) {
                more @ 1.1.. => Grid::new(
                    frame.layout,
                    self.region,
                    (self.rows as f32 * more.sqrt()) as usize,
                ),
                _ => grid,
            }
        };
        if let Some(video) = &mut self.video {
            if time == video.latest {
                return Ok(());
            }
            let size = (video.grid.width, video.grid.height);
            if video.grid.layout != frame.layout {
                video.grid = new_grid();
            }
            let continues = (0.0..=Frame::LONGEST_GAP).contains(&(time - video.latest));
            if !continues || size != (video.grid.width, video.grid.height) {
                self.video = None;
                step(Step::Break);
            }
        }
        let video = self.video.get_or_insert_with(|| {
            let grid = new_grid();
            Video {
                clock: Clock::new(grid.width, grid.height, self.rate, time),
                grid,
                latest: time,
            }
        });
        video.latest = time;
        video.clock.push(
            time,
            |plane| video.grid.resample(frame, plane),
            &mut |time, picture| step(Step::Tick(time, picture)),
        );
        Ok(())
    }

    /// Ends the video, after holding its last frame for some more ticks.
    pub fn finish(&mut self, held_ticks: usize, tick: &mut dyn FnMut(f64, &Plane)) {
        if let Some(mut video) = self.video.take() {
            (0..held_ticks).for_each(|_| video.clock.hold(tick));
        }
    }
}

#[cfg(test)]
mod tests;
