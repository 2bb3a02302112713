//! Harris3D: det μ − k·trace³ μ, of the second-moment matrix μ of the smoothed video.

use super::filter::{Blur, History, gaussian};
use super::scale_space::Response;
use crate::plane::Plane;

const K: f32 = 0.0005;
/// μ is averaged over this many times the variances that the video is smoothed with.
const INTEGRATION: f32 = 2.0;
/// The distinct entries of μ, as pairs of the axes x, y and t.
const ENTRIES: [(usize, usize); 6] = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)];

pub struct Harris {
    blur: Blur,
    blurred: History,
    smoothing: Vec<f32>,
    smoothed: History,
    /// Makes derivatives comparable across scales, for brightness from 0 to 1.
    units: [f32; 3],
    gradients: [Plane; 3],
    product: Plane,
    window: Blur,
    products: [History; 6],
    averaging: Vec<f32>,
    moments: [Plane; 6],
}

impl Harris {
    pub fn new(sigma2: f32, tau2: f32, width: usize, height: usize) -> Self {
        let (smoothing, averaging) = (gaussian(tau2), gaussian(INTEGRATION * tau2));
        let plane = Plane::new(width, height);
        Self {
            blur: Blur::new(sigma2, width),
            blurred: History::new(smoothing.len(), width, height),
            smoothing,
            smoothed: History::new(3, width, height),
            units: [sigma2, sigma2, tau2].map(|variance| variance.sqrt() / 255.0),
            gradients: std::array::from_fn(|_| plane.clone()),
            window: Blur::new(INTEGRATION * sigma2, width),
            products: std::array::from_fn(|_| History::new(averaging.len(), width, height)),
            averaging,
            moments: std::array::from_fn(|_| plane.clone()),
            product: plane,
        }
    }

    fn differentiate(&mut self) {
        let (later, now, earlier) = (
            self.smoothed.aged(0),
            self.smoothed.aged(1),
            self.smoothed.aged(2),
        );
        for y in 0..now.height {
            let row = y as isize;
            let differences = [
                (now.shifted_row(1, row), now.shifted_row(-1, row)),
                (now.shifted_row(0, row + 1), now.shifted_row(0, row - 1)),
                (later.row(y), earlier.row(y)),
            ];
            for ((gradient, unit), (after, before)) in
                self.gradients.iter_mut().zip(self.units).zip(differences)
            {
                for ((out, after), before) in gradient.row_mut(y).iter_mut().zip(after).zip(before)
                {
                    *out = 0.5 * unit * (after - before);
                }
            }
        }
    }
}

impl Response for Harris {
    fn delay(&self) -> usize {
        self.smoothing.len() / 2 + 1 + self.averaging.len() / 2
    }

    fn push(&mut self, picture: &Plane, out: &mut Plane) {
        self.blurred.push(|plane| self.blur.apply(picture, plane));
        self.smoothed
            .push(|plane| self.blurred.filter(&self.smoothing, plane));
        self.differentiate();
        for ((products, moment), (a, b)) in
            self.products.iter_mut().zip(&mut self.moments).zip(ENTRIES)
        {
            let factors = self.gradients[a]
                .values
                .iter()
                .zip(&self.gradients[b].values);
            for (product, (a, b)) in self.product.values.iter_mut().zip(factors) {
                *product = a * b;
            }
            products.push(|plane| self.window.apply(&self.product, plane));
            products.filter(&self.averaging, moment);
        }
        let [xx, yy, tt, xy, xt, yt] = self
            .moments
            .each_ref()
            .map(|plane| &plane.values[..out.values.len()]);
        for (i, response) in out.values.iter_mut().enumerate() {
            let determinant = xx[i] * (yy[i] * tt[i] - yt[i] * yt[i])
                - xy[i] * (xy[i] * tt[i] - yt[i] * xt[i])
                + xt[i] * (xy[i] * yt[i] - yy[i] * xt[i]);
            let trace = xx[i] + yy[i] + tt[i];
            *response = determinant - K * trace * trace * trace;
        }
    }
}
