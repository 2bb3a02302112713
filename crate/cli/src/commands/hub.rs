use std::io::Write;

use crate::network::{self, Name};
use crate::progress::note;
use crate::watching::Stop;
use anyhow::Result;
use clap::Args;

use super::arguments::{Firing, ModelChoice, Printing};
use super::mqtt::Mqtt;
use super::write_event;

/// Fuse the scores of one room's `watch --mqtt` nodes into one stream of events
#[derive(Args)]
pub struct Hub {
    /// The nodes' broker: mqtt[s]://[USER@]HOST[:PORT]
    #[arg(long, value_name = "BROKER")]
    mqtt: String,
    #[command(flatten)]
    network: Mqtt,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    firing: Firing,
}

impl Hub {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let model = self.model.load()?;
        let membership = self.network.membership(&self.mqtt, Name::hub())?;
        let hub = network::Hub::join(membership, model.actions(), &self.firing.options(&model))?;
        let fused = hub.run(&Stop::on_signal()?, |event| {
            write_event(out, &event.clone().into(), &self.printing)
        })?;
        note(format!("Fused {fused} readings"));
        Ok(())
    }
}
