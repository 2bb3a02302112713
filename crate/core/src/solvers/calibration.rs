//! Platt scaling: a sigmoid fitted to margins of windows that the SVMs were not trained on.

use crate::classifier::Calibration;

/// What is used when there are no held-out margins, and what few of them are drawn towards.
pub const PRIOR: Calibration = Calibration {
    slope: 5.0,
    offset: 0.0,
};

/// Each sample is a margin and a weight, negative if the window is not of that action.
pub fn fit(samples: &[(f32, f32)]) -> Calibration {
    let prior = [PRIOR.slope, PRIOR.offset].map(f64::from);
    // Keeps the slope finite when the margins separate the classes.
    let stiffness = [0.2, 1.0];
    let [mut slope, mut offset] = [1.0, 0.0];
    for _ in 0..50 {
        let mut gradient = [
            stiffness[0] * (slope - prior[0]),
            stiffness[1] * (offset - prior[1]),
        ];
        let [mut aa, mut ab, mut bb] = [stiffness[0], 0.0, stiffness[1]];
        for &(margin, weight) in samples {
            let (margin, truth, weight) = (
                f64::from(margin),
                f64::from(weight > 0.0),
                f64::from(weight.abs()),
            );
            let probability = 1.0 / (1.0 + libm::exp(-slope * margin - offset));
            let (error, curvature) = (
                weight * (probability - truth),
                weight * probability * (1.0 - probability),
            );
            gradient = [gradient[0] + error * margin, gradient[1] + error];
            [aa, ab, bb] = [
                aa + curvature * margin * margin,
                ab + curvature * margin,
                bb + curvature,
            ];
        }
        let determinant = aa * bb - ab * ab;
        let step = [
            bb * gradient[0] - ab * gradient[1],
            aa * gradient[1] - ab * gradient[0],
        ]
        .map(|s| s / determinant);
        let length = step[0].abs().max(step[1].abs());
        // Newton's full step can overshoot far from the optimum.
        slope -= step[0] / length.max(1.0);
        offset -= step[1] / length.max(1.0);
        if length < 1e-4 {
            break;
        }
    }
    // A negative slope would turn the order of the actions upside down.
    Calibration {
        slope: slope.max(1.0) as f32,
        offset: offset as f32,
    }
}
