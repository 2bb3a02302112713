//! What is stored, apart from what runs. docs/format.md describes it.
//!
//! Each version has types of its own, which stay as they were released. A file is read into the
//! types of its version, migrated to the newest, and only then turned into what runs.

mod envelope;
mod migrate;
mod ration;
mod v1;
pub mod v2;

#[cfg(test)]
mod tests;

pub use envelope::{Envelope, checksum};
use prost::Message;

/// Why bytes cannot be read, with what they were taken for.
#[derive(Debug, PartialEq)]
pub enum Error {
    Foreign(&'static str),
    /// And how.
    Damaged(&'static str, &'static str),
    Newer(&'static str),
}

pub type Result<T> = std::result::Result<T, Error>;

pub const MODEL: Envelope = Envelope {
    kind: "model file",
    magic: *b"KINELETM",
    version: 2,
};
pub const LINK: Envelope = Envelope {
    kind: "link",
    magic: *b"KINELETL",
    version: 2,
};
const NEGATIVES: Envelope = Envelope {
    kind: "file of negatives",
    magic: *b"KINELETN",
    version: 2,
};
const TAKE: Envelope = Envelope {
    kind: "take",
    magic: *b"KINELETT",
    version: 1,
};

/// In reads, of which a label takes up to three: enough for every view to name every action twice,
/// and for a link to name each once and have notes on it.
const MODEL_RATION: usize = 256_000;
const LINK_RATION: usize = 12_000;

pub fn read_model(bytes: &[u8]) -> Result<v2::Model> {
    let model = match MODEL.open(bytes)? {
        (1, body) => v1::Model::read(body, MODEL_RATION).map(Into::into),
        (_, body) => ration::protobuf(body, MODEL_RATION),
    };
    model.ok_or(MODEL.unreadable())
}

pub fn write_model(model: &v2::Model) -> Vec<u8> {
    MODEL.seal(&model.encode_to_vec())
}

pub fn read_link(bytes: &[u8]) -> Result<v2::Link> {
    let link = match LINK.open(bytes)? {
        (1, body) => ration::postcard::<v1::Link>(body, LINK_RATION).map(Into::into),
        (_, body) => ration::protobuf(body, LINK_RATION),
    };
    link.ok_or(LINK.unreadable())
}

pub fn write_link(link: &v2::Link) -> Vec<u8> {
    LINK.seal(&link.encode_to_vec())
}

pub fn read_negatives(bytes: &[u8]) -> Result<v2::Negatives> {
    ration::protobuf(NEGATIVES.open(bytes)?.1, LINK_RATION).ok_or(NEGATIVES.unreadable())
}

pub fn write_negatives(negatives: &v2::Negatives) -> Vec<u8> {
    NEGATIVES.seal(&negatives.encode_to_vec())
}

/// A take's width and height, and its pictures one after another.
pub type Take<'a> = (u16, u16, &'a [u8]);

/// `is_sane` has the last word on its size.
pub fn read_take(bytes: &[u8], is_sane: fn(&Take) -> bool) -> Result<Take<'_>> {
    let take = ration::postcard(TAKE.open(bytes)?.1, usize::MAX).ok_or(TAKE.unreadable())?;
    (is_sane(&take).then_some(take)).ok_or(TAKE.damaged("its size or length is out of range"))
}

pub fn write_take(take: Take) -> Vec<u8> {
    TAKE.seal(&postcard::to_vec(&take).expect("plain data serialises"))
}
