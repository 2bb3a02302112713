//! What a node sends, and how many nodes a hub holds.

use std::fs;
use std::thread;
use std::time::Duration;

use kinelet_cli::network::messages::{self, Scores};
use kinelet_cli::watching::{Stop, clock};
use rumqttc::QoS;

use crate::mosquitto::Mosquitto;
use crate::running::Running;
use crate::support::Scratch;
use crate::{record, table};

const SECONDS: u32 = 10;
const TICKS_A_SECOND: f64 = 15.0;

pub fn run() {
    let scratch = Scratch::new();
    let recorded = one_node(&scratch);
    table(&[
        "Simulated nodes",
        "Scores fused",
        "Hub's share of a core",
        "Events",
    ]);
    for nodes in [100, 1000, 4000] {
        simulate(&scratch, &recorded, nodes);
    }
}

/// Prints a real node's traffic, and returns its scores.
fn one_node(scratch: &Scratch) -> Vec<String> {
    record(scratch, "camera.mp4", "320x240", "300k", SECONDS);
    let broker = Mosquitto::open(scratch);
    let listener = broker.listen();
    scratch.run(&format!(
        "watch camera.mp4 --mqtt {} --name door",
        broker.address()
    ));
    listener.on("kinelet/home/door/status", 2);
    // A header, two bytes of length and two for the topic's.
    let sizes = listener
        .all()
        .into_iter()
        .map(|(topic, payload)| 5 + topic.len() + payload.len());
    println!(
        "One node sends {} bytes a second\n",
        sizes.sum::<usize>() / SECONDS as usize
    );
    listener.on("kinelet/home/door/scores", 1)
}

/// Replays the scores under many names, in real time, over one connection.
fn simulate(scratch: &Scratch, recorded: &[String], nodes: usize) {
    let broker = Mosquitto::open(scratch);
    let mut hub =
        Running::start(&mut scratch.kinelet(&format!("hub --json --mqtt {}", broker.address())));
    hub.await_message("Connected");
    let client = broker.subscribe("kinelet/home/hub/status").client;
    let began = clock::now() + 0.5;
    for (tick, text) in recorded.iter().enumerate() {
        let due = began + tick as f64 / TICKS_A_SECOND;
        Stop::default().sleep_until(due);
        let mut scores: Scores = serde_json::from_str(text).unwrap();
        scores.sent = messages::shift(due, clock::unix_offset());
        scores.reading.at = scores.sent;
        let payload = serde_json::to_vec(&scores).unwrap();
        for node in 0..nodes {
            let topic = format!("kinelet/home/n{node}/scores");
            client
                .publish(topic, QoS::AtMostOnce, false, payload.clone())
                .unwrap();
        }
    }
    let took = clock::now() - began;
    thread::sleep(Duration::from_millis(500));
    let share = cpu_seconds(hub.process.id()) / took;
    let events = hub.stop("TERM").len();
    let messages = hub.messages();
    let fused: f64 = messages.rsplit(' ').nth(1).unwrap().parse().unwrap();
    let fused = 100.0 * fused / (nodes * recorded.len()) as f64;
    println!(
        "| {nodes} | {fused:.1}% in {took:.1} s | {:.0}% | {events} |",
        100.0 * share
    );
}

fn cpu_seconds(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let hundredths = status.split(' ').skip(13).take(2);
    hundredths
        .map(|field| field.parse::<f64>().unwrap())
        .sum::<f64>()
        / 100.0
}
