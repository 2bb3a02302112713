//! Clears what a broker retains of a node.

use std::time::Duration;

use anyhow::{Context, Result};
use rumqttc::QoS;

use super::link::{self, News};
use super::messages::{CONFIRMED, STATUS, UNCONFIRMED};
use super::{Membership, discovery};

const PATIENCE: Duration = Duration::from_secs(10);

/// Returns once the broker has acknowledged it all.
pub fn forget(Membership { broker, place, .. }: &Membership) -> Result<()> {
    let mut topics = Vec::from([STATUS, UNCONFIRMED, CONFIRMED].map(|leaf| place.topic(leaf)));
    topics.extend(
        discovery::announcements(place, &[])
            .into_iter()
            .map(|(topic, _)| topic),
    );
    let news = link::open(broker.options(&place.id()), broker.to_string());
    let mut awaited = topics.len();
    while awaited > 0 {
        let item = news
            .recv_timeout(PATIENCE)
            .ok()
            .filter(|item| !matches!(item, News::Lost));
        match item.with_context(|| format!("cannot reach the broker {broker}"))? {
            News::Refused(error) => return Err(error),
            // An empty message removes the retained one.
            News::Connected(client) => topics
                .iter()
                .try_for_each(|topic| client.publish(topic, QoS::AtLeastOnce, true, []))?,
            News::Acknowledged => awaited -= 1,
            News::Message(_) | News::Lost => {}
        }
    }
    Ok(())
}
