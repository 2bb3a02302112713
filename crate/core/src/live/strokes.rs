//! Counts the repetitions of any movement: the swings of its flow along their main axis.

use crate::describe::{Signature, softened};
use crate::matrix::{add_scaled, dot, normalise, quantile};

/// The flow is smoothed over this share of a repetition, which hides a jumping jack's two bounces.
const SMOOTHING: f32 = 0.45;
/// The seconds of a repetition, for an action whose model does not say. Longer ones count as this.
const USUAL_PERIOD: f32 = 1.0;
/// A stroke must reach this share of a typical one.
const LEAST_SWING: f32 = 0.4;
/// A longer action is counted in pieces of this many seconds.
const PIECE: f32 = 20.0;

pub struct StrokeCounter {
    rate: f32,
    /// What each tick of the smoothed flow keeps of those before it.
    inertia: f32,
    signatures: Vec<Signature>,
    /// The first principal component of the signatures, as far as it has been found.
    axis: Signature,
    /// Strokes, out or back, in earlier pieces and in this one.
    earlier: u32,
    strokes: u32,
    swings: Vec<f32>,
    sizes: Vec<f32>,
}

impl StrokeCounter {
    /// For `rate` ticks a second.
    pub fn new(rate: f32) -> Self {
        let room = (PIECE * rate) as usize;
        Self {
            rate,
            inertia: 0.0,
            signatures: Vec::with_capacity(room),
            axis: Signature::default(),
            earlier: 0,
            strokes: 0,
            swings: Vec::with_capacity(room),
            sizes: Vec::with_capacity(room),
        }
    }

    /// Begins an action whose repetitions take about `period` seconds.
    pub fn begin(&mut self, period: Option<f32>) {
        let period = period.map_or(USUAL_PERIOD, |period| period.min(USUAL_PERIOD));
        self.inertia = libm::expf(-1.0 / (SMOOTHING * period * self.rate));
        self.signatures.clear();
        (self.earlier, self.strokes) = (0, 0);
        self.axis = Signature::default();
    }

    pub fn push(&mut self, signature: &Signature) {
        if self.signatures.len() == self.signatures.capacity() {
            // The stroke under way will be counted again in the next piece.
            self.earlier += std::mem::take(&mut self.strokes).saturating_sub(1);
            self.signatures.clear();
        }
        let mut smoothed = softened(signature);
        if let Some(last) = self.signatures.last() {
            add_scaled(&mut smoothed, self.inertia, last);
        }
        self.signatures.push(smoothed);
    }

    /// The repetitions in all that has been pushed. It may fall as the axis becomes clearer.
    pub fn count(&mut self) -> u32 {
        // Power iteration, carried on from tick to tick. The nudge starts it, and frees it if stuck.
        let newest = self.signatures.last().map_or(&[][..], |newest| newest);
        add_scaled(&mut self.axis, 0.01, newest);
        self.project();
        self.axis = Signature::default();
        for (signature, &swing) in self.signatures.iter().zip(&self.swings) {
            add_scaled(&mut self.axis, swing, signature);
        }
        normalise(&mut self.axis);
        self.project();

        self.sizes.clear();
        (self.sizes).extend(self.swings.iter().map(|swing| swing.abs()));
        let threshold = LEAST_SWING * quantile(&mut self.sizes, 0.85).unwrap_or(0.0);
        let mut direction = 0.0;
        self.strokes = 0;
        for swing in &self.swings {
            if swing.abs() > threshold && swing.signum() != direction {
                (self.strokes, direction) = (self.strokes + 1, swing.signum());
            }
        }
        (self.earlier + self.strokes) / 2
    }

    /// Finds how far each signature lies from the mean, along the axis.
    fn project(&mut self) {
        let along = (self.signatures.iter()).map(|signature| dot(signature, &self.axis));
        self.swings.clear();
        self.swings.extend(along);
        let mean = self.swings.iter().sum::<f32>() / self.swings.len() as f32;
        self.swings.iter_mut().for_each(|swing| *swing -= mean);
    }
}
