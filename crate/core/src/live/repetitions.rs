//! Counts repetitions: the swings of the flow along its main axis.

use crate::describe::Signature;
use crate::matrix::{add_scaled, dot, normalise, quantile};

/// What each tick of the smoothed flow keeps of those before it.
const INERTIA: f32 = 0.82;
/// A stroke must reach this share of a typical one.
const LEAST_SWING: f32 = 0.35;
/// A longer action is counted in pieces of this many seconds.
const PIECE: f32 = 20.0;

/// Counts strokes in the flow as it is, and in the flow smoothed over time. Smoothing hides a
/// jumping jack's two bounces, which would double its count, but it also hides small quick waves.
/// So the smoothed count is used unless it is well under half of the plain one.
pub struct Repetitions {
    plain: Strokes,
    smoothed: Strokes,
}

impl Repetitions {
    pub fn new(rate: f32) -> Self {
        Self {
            plain: Strokes::new(rate, 0.0),
            smoothed: Strokes::new(rate, INERTIA),
        }
    }

    pub fn clear(&mut self) {
        self.plain.clear();
        self.smoothed.clear();
    }

    pub fn push(&mut self, signature: &Signature) {
        let softened = signature.map(|flow| flow / (flow.abs() + 0.1).sqrt());
        self.plain.push(softened);
        self.smoothed.push(softened);
    }

    /// Counts all that has been pushed as part of the action.
    pub fn confirm(&mut self) {
        self.plain.confirm();
        self.smoothed.confirm();
    }

    pub fn count(&self) -> u32 {
        let (plain, smoothed) = (self.plain.count(), self.smoothed.count());
        let is_believed = plain <= 2 * smoothed + 1 + smoothed / 8;
        (if is_believed { smoothed } else { plain } / 2).max(1)
    }
}

struct Strokes {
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

impl Strokes {
    fn new(rate: f32, inertia: f32) -> Self {
        let room = (PIECE * rate) as usize;
        Self {
            inertia,
            signatures: Vec::with_capacity(room),
            axis: Signature::default(),
            earlier: 0,
            strokes: 0,
            swings: Vec::with_capacity(room),
            sizes: Vec::with_capacity(room),
        }
    }

    fn clear(&mut self) {
        self.signatures.clear();
        (self.earlier, self.strokes) = (0, 0);
        self.axis = Signature::default();
    }

    fn push(&mut self, mut signature: Signature) {
        if self.signatures.len() == self.signatures.capacity() {
            // The stroke under way will be counted again in the next piece.
            self.earlier += std::mem::take(&mut self.strokes).saturating_sub(1);
            self.signatures.clear();
        }
        if let Some(last) = self.signatures.last() {
            add_scaled(&mut signature, self.inertia, last);
        }
        self.signatures.push(signature);
    }

    fn confirm(&mut self) {
        // Power iteration, carried on from tick to tick. The nudge starts it, and frees it if stuck.
        add_scaled(
            &mut self.axis,
            0.01,
            &self.signatures[self.signatures.len() - 1],
        );
        self.project();
        self.axis = Signature::default();
        for (signature, &swing) in self.signatures.iter().zip(&self.swings) {
            add_scaled(&mut self.axis, swing, signature);
        }
        normalise(&mut self.axis);
        self.project();

        self.sizes.clear();
        self.sizes
            .extend(self.swings.iter().map(|swing| swing.abs()));
        let threshold = LEAST_SWING * quantile(&mut self.sizes, 0.85).unwrap_or(0.0);
        let mut direction = 0.0;
        self.strokes = 0;
        for swing in &self.swings {
            if swing.abs() > threshold && swing.signum() != direction {
                (self.strokes, direction) = (self.strokes + 1, swing.signum());
            }
        }
    }

    fn count(&self) -> u32 {
        self.earlier + self.strokes
    }

    /// Finds how far each signature lies from the mean, along the axis.
    fn project(&mut self) {
        let along = self
            .signatures
            .iter()
            .map(|signature| dot(signature, &self.axis));
        self.swings.clear();
        self.swings.extend(along);
        let mean = self.swings.iter().sum::<f32>() / self.swings.len() as f32;
        self.swings.iter_mut().for_each(|swing| *swing -= mean);
    }
}
