//! Boxes on the grid.

/// In grid pixels, with x first and y second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub low: [f32; 2],
    pub high: [f32; 2],
}

impl Bounds {
    pub fn of_size(size: [f32; 2]) -> Self {
        Self {
            low: [0.0; 2],
            high: size,
        }
    }

    pub fn around(centre: [f32; 2], reach: f32) -> Self {
        Self {
            low: centre.map(|at| at - reach),
            high: centre.map(|at| at + reach),
        }
    }

    pub fn centre(&self) -> [f32; 2] {
        [0, 1].map(|axis| (self.low[axis] + self.high[axis]) / 2.0)
    }

    pub fn size(&self) -> [f32; 2] {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    /// The room between the two along each axis. It is negative where they overlap.
    pub fn gaps(&self, other: &Self) -> [f32; 2] {
        [0, 1]
            .map(|axis| (other.low[axis] - self.high[axis]).max(self.low[axis] - other.high[axis]))
    }

    /// How far outside a point is. It is negative inside.
    pub fn distance(&self, point: [f32; 2]) -> f32 {
        let [x, y] = self.gaps(&Self::around(point, 0.0));
        x.max(y)
    }

    #[must_use]
    pub fn joined(&self, other: &Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    #[must_use]
    pub fn grown(&self, by: f32) -> Self {
        Self {
            low: self.low.map(|at| at - by),
            high: self.high.map(|at| at + by),
        }
    }

    /// To the right.
    #[must_use]
    pub fn shifted(mut self, by: f32) -> Self {
        (self.low[0], self.high[0]) = (self.low[0] + by, self.high[0] + by);
        self
    }

    /// Draws in one side, to leave out `other` but nothing of `kept`.
    pub fn exclude(&mut self, other: &Self, kept: &Self) {
        let gaps = kept.gaps(other);
        let axis = usize::from(gaps[1] > gaps[0]);
        if other.centre()[axis] < kept.centre()[axis] {
            self.low[axis] = self.low[axis].max(other.high[axis].min(kept.low[axis]));
        } else {
            self.high[axis] = self.high[axis].min(other.low[axis].max(kept.high[axis]));
        }
    }
}
