//! Home Assistant's MQTT discovery: a device with an entity for each event.

use serde_json::{Value, json};

use super::messages::{ACTION, ACTION_END, Place, REPETITION, STATUS};

/// Topics and payloads, to be retained.
pub fn announcements(place: &Place, actions: &[String]) -> [(String, Value); 3] {
    let Place { room, name } = place;
    let events = [
        (ACTION, "Action"),
        (REPETITION, "Repetition"),
        (ACTION_END, "Action end"),
    ];
    events.map(|(leaf, title)| {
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
