//! Decoders that give up after a number of reads, their *ration*. An empty list takes a byte or
//! two in a file and 24 in memory, so a limit on the file's size does not bound the memory.
//! Floats, text and runs of bytes take no more memory than file, and cost little or no ration.

use std::convert::Infallible;

use postcard::de_flavors::{Flavor, Slice, UnexpectedEnd};
use prost::bytes::Buf;
use serde::Deserialize;

pub fn protobuf<T: prost::Message + Default>(bytes: &[u8], ration: usize) -> Option<T> {
    let mut source = Rationed { bytes, ration };
    let message = T::decode(&mut source).ok()?;
    (source.ration > 0).then_some(message)
}

pub fn postcard<'a, T: Deserialize<'a>>(bytes: &'a [u8], ration: usize) -> Option<T> {
    let mut source = Rationed { bytes, ration };
    let (value, _) = source.next()?;
    source.bytes.is_empty().then_some(value)
}

pub struct Rationed<Bytes> {
    pub bytes: Bytes,
    pub ration: usize,
}

impl<'a> Rationed<&'a [u8]> {
    /// The next postcard value, and the bytes that held it.
    pub fn next<T: Deserialize<'a>>(&mut self) -> Option<(T, &'a [u8])> {
        let mut reader = postcard::Deserializer::from_flavor(Rationed {
            bytes: Slice::new(self.bytes),
            ration: self.ration,
        });
        let value = T::deserialize(&mut reader).ok()?;
        let rest = reader.finalize().ok()?;
        let read = &self.bytes[..self.bytes.len() - rest.bytes.len()];
        *self = rest;
        Some((value, read))
    }
}

impl<'a> Flavor<'a> for Rationed<Slice<'a>> {
    type Remainder = Rationed<&'a [u8]>;
    type PopError = UnexpectedEnd;
    type FinalizeError = Infallible;

    fn pop(&mut self) -> Result<u8, UnexpectedEnd> {
        self.ration = self.ration.checked_sub(1).ok_or(UnexpectedEnd)?;
        self.bytes.pop()
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint()
    }

    fn try_take_n(&mut self, count: usize) -> Result<&'a [u8], UnexpectedEnd> {
        self.bytes.try_take_n(count)
    }

    fn finalize(self) -> Result<Self::Remainder, Infallible> {
        Ok(Rationed {
            bytes: self.bytes.finalize()?,
            ration: self.ration,
        })
    }
}

impl Buf for Rationed<&[u8]> {
    fn remaining(&self) -> usize {
        self.bytes.len()
    }

    fn chunk(&self) -> &[u8] {
        self.bytes
    }

    /// Ends the input when the ration is used up.
    fn advance(&mut self, count: usize) {
        self.ration = self.ration.saturating_sub(1);
        self.bytes = match self.ration {
            0 => &[],
            _ => &self.bytes[count..],
        };
    }

    fn get_f32_le(&mut self) -> f32 {
        self.bytes.get_f32_le()
    }
}
