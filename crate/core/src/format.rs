//! The envelope of every stored thing: magic, version, a postcard body and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;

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
            _ => match postcard::take_from_bytes(body) {
                Ok((body, [])) => Ok(body),
                _ => Err(self.damaged("its contents cannot be read")),
            },
        }
    }

    pub fn damaged(&self, how: &'static str) -> Error {
        Error::Damaged(self.kind, how)
    }
}

/// A checksum of anything that can be stored.
pub fn fingerprint(value: &impl Serialize) -> u32 {
    CRC.checksum(&postcard::to_extend(value, Vec::new()).expect("plain data serialises"))
}
