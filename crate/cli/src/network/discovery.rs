//! Home Assistant's MQTT discovery: a device with an entity for each event, and a trigger.

use serde_json::{Value, json};

use super::messages::{ACTION, ACTION_END, OFFLINE, ONLINE, Place, REPETITION, STATUS};

/// Topics and payloads, to be retained.
pub fn announcements(place: &Place, actions: &[String]) -> Vec<(String, Value)> {
    let Place { room, name } = place;
    let announcement = |component: &str, leaf: &str, mut fields: Value| {
        fields["device"] = json!({
            "identifiers": [place.id()],
            "name": format!("Kinelet {room} {name}"),
            "sw_version": env!("CARGO_PKG_VERSION"),
        });
        (
            format!("homeassistant/{component}/kinelet-{room}/{name}-{leaf}/config"),
            fields,
        )
    };
    let entity = |component, leaf, title: &str, mut fields: Value| {
        fields["name"] = title.into();
        fields["unique_id"] = format!("{}.{leaf}", place.id()).into();
        fields["state_topic"] = place.topic(leaf).into();
        announcement(component, leaf, fields)
    };
    // These have no availability: coming back from unavailable, one would repeat its last event.
    let event = |leaf, title| entity("event", leaf, title, json!({ "event_types": actions }));
    let connection = json!({
        "device_class": "connectivity",
        "entity_category": "diagnostic",
        "payload_on": ONLINE,
        "payload_off": OFFLINE,
    });
    let trigger = json!({
        "automation_type": "trigger",
        "topic": place.topic(ACTION),
        "type": "action",
        "subtype": "recognised",
    });
    vec![
        event(ACTION, "Action"),
        event(REPETITION, "Repetition"),
        event(ACTION_END, "Action end"),
        entity("binary_sensor", STATUS, "Connected", connection),
        announcement("device_automation", ACTION, trigger),
    ]
}
