use crate::network::{self, Name};
use crate::progress::note;
use anyhow::Result;
use clap::Args;

use super::mqtt::Mqtt;

/// Remove a node or hub that has stopped for good from its broker, and so from Home Assistant
#[derive(Args)]
pub struct Forget {
    /// Its broker: mqtt[s]://[USER@]HOST[:PORT]
    #[arg(long, value_name = "BROKER")]
    mqtt: String,
    /// Its name in its room, or `hub`
    #[arg(long)]
    name: Name,
    #[command(flatten)]
    network: Mqtt,
}

impl Forget {
    pub fn run(self) -> Result<()> {
        let membership = self.network.membership(&self.mqtt, self.name)?;
        network::forget(&membership)?;
        note(format!(
            "The broker has forgotten {}",
            membership.place.name
        ));
        Ok(())
    }
}
