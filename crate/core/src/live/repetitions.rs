//! Counts repetitions: the swings of the flow along its main axis.

use crate::describe::Signature;
use crate::matrix::{add_scaled, dot, normalise, quantile};
use crate::tune;

/// A longer action is counted in pieces of this many seconds.
const PIECE: f32 = 40.0;

pub struct Repetitions {
    signatures: Vec<Signature>,
    /// How many of the signatures are known to belong to the action.
    confirmed: usize,
    /// Strokes, out or back, in earlier pieces.
    strokes: u32,
    sizes: Vec<f32>,
}

impl Repetitions {
    pub fn new(rate: f32) -> Self {
        let room = (PIECE * rate) as usize;
        Self {
            signatures: Vec::with_capacity(room),
            confirmed: 0,
            strokes: 0,
            sizes: Vec::with_capacity(room),
        }
    }

    pub fn clear(&mut self) {
        self.signatures.clear();
        (self.confirmed, self.strokes) = (0, 0);
    }

    pub fn push(&mut self, signature: &Signature) {
        if self.signatures.len() == self.signatures.capacity() {
            self.confirm();
            // The stroke under way will be counted again in the next piece.
            self.strokes += self.strokes_in_piece().saturating_sub(1);
            self.signatures.clear();
            self.confirmed = 0;
        }
        let size = dot(signature, signature).sqrt();
        self.signatures
            .push(signature.map(|value| value / (size + 0.1).sqrt()));
    }

    /// All that has been pushed belongs to the action.
    pub fn confirm(&mut self) {
        self.confirmed = self.signatures.len();
    }

    pub fn count(&mut self) -> u32 {
        ((self.strokes + self.strokes_in_piece()) / 2).max(1)
    }

    fn strokes_in_piece(&mut self) -> u32 {
        let signatures = &self.signatures[..self.confirmed];
        let mut mean = Signature::default();
        signatures
            .iter()
            .for_each(|signature| add_scaled(&mut mean, 1.0 / signatures.len() as f32, signature));
        let along =
            |axis: &Signature, signature: &Signature| dot(axis, signature) - dot(axis, &mean);
        let Some(&largest) = signatures
            .iter()
            .max_by(|a, b| dot(*a, *a).total_cmp(&dot(*b, *b)))
        else {
            return 0;
        };
        let mut axis = largest;
        for _ in 0..12 {
            let mut next = Signature::default();
            signatures
                .iter()
                .for_each(|signature| add_scaled(&mut next, along(&axis, signature), signature));
            normalise(&mut next);
            axis = next;
        }
        self.sizes.clear();
        self.sizes.extend(
            signatures
                .iter()
                .map(|signature| along(&axis, signature).abs()),
        );
        let threshold = tune!("SWING", 0.35) * quantile(&mut self.sizes, 0.85).unwrap_or(0.0);
        let (mut strokes, mut direction) = (0, 0.0);
        for value in signatures.iter().map(|signature| along(&axis, signature)) {
            if value.abs() > threshold && value.signum() != direction {
                (strokes, direction) = (strokes + 1, value.signum());
            }
        }
        strokes
    }
}
