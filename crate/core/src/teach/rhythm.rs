//! Whether a take shows its action once or several times.

use crate::coding::Codes;
use crate::describe::softened;
use crate::matrix::{argmax, dot};

/// In a take of repetitions, at least this share of the flow is a repeat of earlier flow. Two of
/// them give a half at best. A gesture with a circle or a few knocks in it stays under this.
const LEAST_REPEATED: f32 = 0.3;

/// The ticks that a repetition takes, by the flow's autocorrelation, or `None` for a gesture.
pub fn period(codes: &Codes) -> Option<usize> {
    let flows = codes.ticks[..codes.length].iter();
    let flows = Vec::from_iter(flows.map(|tick| softened(&tick.signature)));
    let overlap = |lag: usize| {
        let (earlier, later) = (&flows[..flows.len() - lag], &flows[lag..]);
        dot(earlier.as_flattened(), later.as_flattened())
    };
    let overlaps = Vec::from_iter((0..flows.len()).map(overlap));
    let turned = overlaps.iter().position(|&overlap| overlap < 0.0)?;
    let lag = turned + argmax(&overlaps[turned..]);
    (overlaps[lag] > LEAST_REPEATED * overlaps[0]).then_some(lag)
}
