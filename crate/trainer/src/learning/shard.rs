//! One machine's share of the clips.

use std::str::FromStr;

use anyhow::{Context, Result};

use crate::data::Clip;

/// The Kth of N shares, written `K/N`.
#[derive(Clone, Copy)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Dealt in turn, since long clips tend to stand together.
    pub fn of(self, clips: &[Clip]) -> Vec<Clip> {
        let share = clips.iter().skip(self.number - 1).step_by(self.count);
        share.cloned().collect()
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once('/')
            .and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()))
            .filter(|(number, count)| (1..=*count).contains(number))
            .map(|(number, count)| Self { number, count })
            .context("write K/N with K from 1 to N, such as 3/16")
    }
}
