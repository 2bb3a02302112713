//! What a hub is sent, and the addresses of brokers and cameras. Nothing is connected to.

use std::ffi::OsString;

use kinelet::{Event, Options};
use kinelet_cli::network::messages::{self, CONFIRMED, Finished, SCORES, STATUS, UNCONFIRMED};
use kinelet_cli::network::{Broker, Ledger, Name, Room};
use kinelet_cli::video::Source;
use serde_json::json;

use crate::Parser;

const LEAVES: [&str; 4] = [SCORES, UNCONFIRMED, CONFIRMED, STATUS];

fn actions() -> [String; 2] {
    ["punch", "wave"].map(String::from)
}

/// A line is a message: a byte each for the node, the topic and the wait, then the payload.
pub const MESSAGES: Parser = Parser {
    name: "messages",
    read: |bytes| {
        let ledger = Ledger::new([].into_iter());
        let mut room = Room::new(&actions(), &Options::default(), ledger, 0.0).unwrap();
        let mut now = 0.0;
        for line in bytes.split(|&byte| byte == b'\n') {
            if let [node, leaf, wait, payload @ ..] = line {
                now += f64::from(wait.saturating_sub(b'0')) / 10.0;
                let name = format!("n{}", node % 4).parse().unwrap();
                _ = room.take(&name, LEAVES[usize::from(leaf % 4)], payload, now);
                room.advance(now, node % 8 < 7);
            }
        }
        room.close(now);
        let reports = room.ledger.reports();
        for report in &reports {
            assert!(actions().iter().any(|label| label == report.event.label()));
        }
        let ends = Vec::from_iter(reports.iter().filter_map(|one| Finished::of(&one.event)));
        let starts = (reports.iter()).filter(|one| matches!(one.event, Event::Action { .. }));
        assert_eq!(starts.count(), ends.len());
        for end in ends {
            assert!(
                (0.0..=1.001).contains(&end.score) && end.count >= 1,
                "{end:?}"
            );
            assert!(end.start <= end.end, "{end:?}");
            // The hub's journal must be readable on its next run.
            let kept = serde_json::to_vec(&end.shifted(1.8e9)).unwrap();
            serde_json::from_slice::<Finished>(&kept).unwrap();
        }
    },
    seeds: || {
        let scores = (1..8).map(|tick| {
            let at = f64::from(tick) / 10.0;
            let scores = json!({
                "sent": at, "camera": 0, "actions": messages::actions_tag(&actions()),
                "at": at, "scores": [0.0, 0.9, 0.1], "moving": true, "count": 2,
            });
            format!("001{scores}\n")
        });
        let finished = json!([
            {"id": 5, "label": "wave", "score": 0.9, "start": 0.1, "at": 3.0, "end": 2.0, "count": 2}
        ]);
        let late = format!("11Z{finished}\n1205\n");
        let live = scores.collect::<String>() + "031offline\n";
        [live.clone() + &late, live, late].map(Vec::from).into()
    },
};

/// The input is tried as an address, and as the password in one.
pub const ADDRESSES: Parser = Parser {
    name: "addresses",
    read: |bytes| {
        const SECRET: &str = "\u{10fffd}";
        let text = String::from_utf8_lossy(bytes).replace(SECRET, "");
        // TLS would read the system's certificates for every input.
        if !text.to_lowercase().starts_with("mqtts") {
            _ = Broker::new(&text, None, None);
        }
        Source::from(OsString::from(&text)).is_camera();
        if let Ok(name) = text.parse::<Name>() {
            assert!(!name.to_string().contains(['/', '+', '#', '.']));
        }
        let login = format!("user:{SECRET}{text}{SECRET}@host:1");
        let camera = Source::from(OsString::from(format!("rtsp://{login}/path")));
        let broker = Broker::new(&format!("mqtt://{login}"), None, None).unwrap();
        assert!(!format!("{camera} {broker}").contains(SECRET));
    },
    seeds: || {
        let addresses = [
            "mqtt://u:p%40@[::1]:7/",
            "http://h/a.mp4?b#c",
            "file:///a",
            "door-1",
        ];
        addresses.map(Vec::from).into()
    },
};
