//! The envelope of every stored thing: magic, version, a postcard body and a checksum.

use postcard::de_flavors::{Flavor, Slice};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Error, Result};

const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

pub struct Envelope {
    /// What messages call it.
    pub kind: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
}

impl Envelope {
    pub fn seal(&self, body: &impl Serialize) -> Vec<u8> {
        let header = [&self.magic[..], &self.version.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(body, header).expect("plain data serialises");
        bytes.extend(CRC.checksum(&bytes).to_le_bytes());
        bytes
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        self.open_within(bytes, usize::MAX)
    }

    /// Like [`Self::open`], but gives up after this many bytes of lengths and integers. An empty
    /// list is one byte in a file and 24 in memory, so a limit on the file's size is not enough.
    pub fn open_within<T: DeserializeOwned>(&self, bytes: &[u8], ration: usize) -> Result<T> {
        let rest = bytes
            .strip_prefix(&self.magic)
            .ok_or(Error::Foreign(self.kind))?;
        let cut_short = || self.damaged("it is cut short");
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (body, checksum) = rest.split_last_chunk().ok_or_else(cut_short)?;
        if CRC.checksum(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(self.damaged("it is cut short or changed: the checksum does not match"));
        }
        match u32::from_le_bytes(*version) {
            version if version > self.version => Err(Error::Newer(self.kind, version)),
            version if version < self.version => Err(self.damaged("its version is unknown")),
            _ => {
                let bytes = Slice::new(body);
                let mut reader = postcard::Deserializer::from_flavor(Rationed { bytes, ration });
                match (T::deserialize(&mut reader), reader.finalize()) {
                    (Ok(body), Ok([])) => Ok(body),
                    _ => Err(self.damaged("its contents cannot be read, or have too many parts")),
                }
            }
        }
    }

    pub fn damaged(&self, how: &'static str) -> Error {
        Error::Damaged(self.kind, how)
    }
}

/// Counts the bytes that are read singly: all but those of text, floats and [`in_bulk`] lists.
struct Rationed<'a> {
    bytes: Slice<'a>,
    ration: usize,
}

impl<'a> Flavor<'a> for Rationed<'a> {
    type Remainder = &'a [u8];
    type Source = &'a [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        let left = self.ration.checked_sub(1);
        self.ration = left.ok_or(postcard::Error::DeserializeBadEncoding)?;
        self.bytes.pop()
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint()
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'a [u8]> {
        self.bytes.try_take_n(count)
    }

    fn finalize(self) -> postcard::Result<&'a [u8]> {
        self.bytes.finalize()
    }
}

/// Reads a list of bytes in one piece.
pub fn in_bulk<'a, D: Deserializer<'a>>(reader: D) -> std::result::Result<Vec<u8>, D::Error> {
    <&[u8]>::deserialize(reader).map(Vec::from)
}

/// A checksum of anything that can be stored.
pub fn fingerprint(value: &impl Serialize) -> u32 {
    CRC.checksum(&postcard::to_extend(value, Vec::new()).expect("plain data serialises"))
}
