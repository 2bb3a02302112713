//! The arguments of a node and of a hub.

use std::env;
use std::path::PathBuf;

use crate::network::{Broker, Membership, Name, Place};
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Mqtt {
    /// The nodes of one room see the same scene
    #[arg(long, default_value = "home", requires = "mqtt")]
    room: Name,
    /// Trust the certificates in this file, not the system's
    #[arg(long, value_name = "FILE.pem", requires = "mqtt")]
    mqtt_ca: Option<PathBuf>,
    /// Do not announce this to Home Assistant
    #[arg(long, requires = "mqtt")]
    no_discovery: bool,
    /// Where undelivered actions wait [default: kinelet in the user's state folder]
    #[arg(long, value_name = "FOLDER", env = "KINELET_STATE")]
    state: Option<PathBuf>,
}

impl Mqtt {
    pub fn membership(self, broker: &str, name: Name) -> Result<Membership> {
        // Not an option, which any user could read in the list of processes.
        let password = env::var("KINELET_MQTT_PASSWORD").ok();
        Ok(Membership {
            broker: Broker::new(broker, password.as_deref(), self.mqtt_ca.as_deref())?,
            place: Place {
                room: self.room,
                name,
            },
            state: self.state,
            discovery: !self.no_discovery,
        })
    }
}
