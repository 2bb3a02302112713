//! The few rows of a frame that the grid works on at once.

use std::ops::Range;

use crate::frame::{Frame, Pixels};

pub struct Strip {
    /// Only every this many rows of the frame are read. Rows are numbered among those.
    skip: usize,
    fetched: Vec<u8>,
}

impl Strip {
    pub fn new(skip: usize) -> Self {
        Self {
            skip,
            fetched: Vec::new(),
        }
    }

    /// The bytes from the first of `rows` on, and the distance from one row to the next.
    pub fn read<'a>(&'a mut self, frame: &Frame<'a>, rows: Range<usize>) -> (&'a [u8], usize) {
        let (first, stride) = (rows.start * self.skip, frame.layout.stride);
        match frame.pixels {
            Pixels::Borrowed(bytes) => (&bytes[first * stride..], self.skip * stride),
            Pixels::Fetched(source) => {
                let length = rows.len() * stride;
                if self.fetched.len() < length {
                    // Or else it would double.
                    self.fetched.reserve_exact(length - self.fetched.len());
                    self.fetched.resize(length, 0);
                }
                source.copy_rows(first, self.skip, &mut self.fetched[..length]);
                (&self.fetched, stride)
            }
        }
    }
}
