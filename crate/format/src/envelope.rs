//! What surrounds every stored thing: magic and version before it, and a checksum after.

use crate::{Error, Result};

const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

pub struct Envelope {
    /// What messages call it.
    pub kind: &'static str,
    pub magic: [u8; 8],
    /// The version that is written, and the newest that is read.
    pub version: u32,
}

impl Envelope {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let head = [&self.magic[..], &self.version.to_le_bytes()].concat();
        [&head, body, &checksum([&head, body]).to_le_bytes()].concat()
    }

    /// The version and the body.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8])> {
        let rest = (bytes.strip_prefix(&self.magic)).ok_or(Error::Foreign(self.kind))?;
        let cut_short = || self.damaged("it is cut short");
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (body, stored) = rest.split_last_chunk().ok_or_else(cut_short)?;
        if checksum([&bytes[..bytes.len() - 4]]) != u32::from_le_bytes(*stored) {
            return Err(self.damaged("it is cut short or changed: the checksum does not match"));
        }
        match u32::from_le_bytes(*version) {
            0 => Err(self.damaged("its version is unknown")),
            version if version > self.version => Err(Error::Newer(self.kind)),
            version => Ok((version, body)),
        }
    }

    pub fn damaged(&self, how: &'static str) -> Error {
        Error::Damaged(self.kind, how)
    }

    pub fn unreadable(&self) -> Error {
        self.damaged("its contents cannot be read, or have too many parts")
    }
}

/// The CRC-32 of the pieces, one after another.
pub fn checksum<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut digest = CRC.digest();
    pieces.into_iter().for_each(|piece| digest.update(piece));
    digest.finalize()
}
