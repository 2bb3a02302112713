//! The source pixels that each output pixel along one axis is the mean of.

/// Weights are whole numbers of this, so that a plain wall keeps its exact brightness.
const UNIT: f64 = 1.0 / 256.0;

pub struct Taps {
    first: Vec<usize>,
    /// `count` weights for each output pixel; all zero outside the frame.
    weights: Vec<f32>,
    count: usize,
}

impl Taps {
    /// A box as wide as an output pixel, or as a source pixel if that is wider: the area mean when
    /// shrinking and linear interpolation when enlarging. `start` and `length` are shares of the source.
    pub fn new(source: usize, (start, length): (f32, f32), outputs: usize, reversed: bool) -> Self {
        let size = source as f64;
        let step = f64::from(length) * size / outputs as f64;
        let half = step.max(1.0) / 2.0;
        let spans = (0..outputs).map(|output| {
            let output = if reversed {
                outputs - 1 - output
            } else {
                output
            };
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
                span.map_or(0.0, |(low, high)| {
                    let share = ((edge as f64 - low) / (high - low)).clamp(0.0, 1.0);
                    ((share / UNIT + 0.5).floor() * UNIT) as f32
                })
            };
            taps.first.push(first);
            taps.weights
                .extend((first..first + count).map(|i| share_below(i + 1) - share_below(i)));
        }
        taps
    }

    pub fn outputs(&self) -> usize {
        self.first.len()
    }

    /// Whether the outputs are the plain means of the source's runs of this length, in order.
    pub fn are_runs_of(&self, length: usize) -> bool {
        let is_even = self
            .weights
            .iter()
            .all(|&weight| weight == 1.0 / length as f32);
        is_even
            && self
                .first
                .iter()
                .copied()
                .eq((0..self.outputs()).map(|output| output * length))
    }

    /// An output's first source pixel, and the weights from there to the last that counts.
    #[inline(always)]
    pub fn of(&self, output: usize) -> (usize, &[f32]) {
        let weights = &self.weights[output * self.count..][..self.count];
        let last = weights
            .iter()
            .rposition(|&weight| weight > 0.0)
            .unwrap_or(0);
        (self.first[output], &weights[..=last])
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.first
            .iter()
            .copied()
            .zip(self.weights.chunks_exact(self.count))
    }
}
