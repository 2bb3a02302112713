//! Cameras joined over MQTT. A [`Node`] publishes one watcher's events and scores, never pixels;
//! a [`Hub`] fuses the nodes of one room.

mod broker;
mod discovery;
mod forgetting;
mod hub;
mod journal;
mod ledger;
mod link;
pub mod messages;
mod node;
mod room;

pub use broker::Broker;
pub use forgetting::forget;
pub use hub::Hub;
pub use journal::CAPACITY as JOURNAL_CAPACITY;
pub use ledger::{Ledger, Report};
pub use messages::{Name, Place};
pub use node::{Membership, Node};
pub use room::Room;
