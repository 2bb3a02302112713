//! Home Assistant's MQTT discovery: a device with two event entities.

use serde_json::{Value, json};

use super::messages::{ACTION, ACTION_END, Place, STATUS};

/// Topics and payloads, to be retained.
pub fn announcements(place: &Place, actions: &[String]) -> [(String, Value); 2] {
    let Place { room, name } = place;
    [(ACTION, "Action"), (ACTION_END, "Action end")].map(|(leaf, title)| {
        let entity = json!({
            "name": title,
            "unique_id": format!("{}.{leaf}", place.id()),
            "state_topic": place.topic(leaf),
            "event_types": actions,
            "availability_topic": place.topic(STATUS),
            "device": {
                "identifiers": [place.id()],
                "name": format!("Kinelet {room} {name}"),
                "sw_version": env!("CARGO_PKG_VERSION"),
            },
        });
        let topic = format!("homeassistant/event/kinelet-{room}/{name}-{leaf}/config");
        (topic, entity)
    })
}
