//! Nodes and a hub, through Mosquitto.

use std::collections::BTreeSet;
use std::process::Command;

use rumqttc::QoS;
use serde_json::{Value, json};

use crate::mosquitto::Mosquitto;
use crate::running::{Running, outline};
use crate::support::Movement::{self, Bounce, Still, Sway};
use crate::support::{Scratch, film, json_lines, refuse, succeed};

const BOTH_ACTIONS: &str = "+sway -sway +bounce -bounce";

/// All is drawn before any starts, or on a busy machine they would show different moments.
fn nodes<const N: usize>(
    scratch: &Scratch,
    broker: &Mosquitto,
    names: [&str; N],
    movements: &[Movement],
) -> [Running; N] {
    for name in names {
        let person = usize::from(name.as_bytes()[0]) % 4;
        scratch.write(&format!("{name}.y4m"), film(movements, person));
    }
    names.map(|name| {
        let at = broker.address();
        let arguments =
            format!("watch {name}.y4m -m model.kinelet --json --mqtt {at} --name {name}");
        Running::start(&mut scratch.kinelet(&arguments))
    })
}

fn node(scratch: &Scratch, broker: &Mosquitto, name: &str, movements: &[Movement]) -> Running {
    let [node] = nodes(scratch, broker, [name], movements);
    node
}

fn hub(scratch: &Scratch, broker: &Mosquitto) -> Running {
    let arguments = format!("hub -m model.kinelet --json --mqtt {}", broker.address());
    let hub = Running::start(&mut scratch.kinelet(&arguments));
    hub.await_message("Connected");
    hub
}

fn parsed(payloads: Vec<String>) -> Vec<Value> {
    json_lines(payloads.join("\n").as_bytes())
}

#[test]
fn three_nodes_give_fused_events_though_one_is_killed() {
    let scratch = Scratch::with_model();
    let broker = Mosquitto::open(&scratch);
    let (listener, mut hub) = (broker.listen(), hub(&scratch, &broker));
    let [mut a, mut b, c] = nodes(
        &scratch,
        &broker,
        ["a", "b", "c"],
        &[Still, Sway, Still, Bounce, Still],
    );
    hub.await_events(1);
    drop(c);
    let stranger = (listener.client).publish("kinelet/home/x/scores", QoS::AtMostOnce, false, "{");
    stranger.unwrap();
    assert_eq!(
        [outline(&a.finish()), outline(&b.finish())],
        [BOTH_ACTIONS; 2]
    );
    assert_eq!(outline(&hub.stop("TERM")), BOTH_ACTIONS);
    assert!(hub.messages().contains("from the node x"));

    for name in ["a", "c", "hub"] {
        assert_eq!(
            listener.on(&format!("kinelet/home/{name}/status"), 2),
            ["online", "offline"]
        );
    }
    for name in ["a", "hub"] {
        let topic = format!("homeassistant/event/kinelet-home/{name}-action/config");
        let entity = &parsed(listener.on(&topic, 1))[0];
        assert_eq!(entity["event_types"], json!(["bounce", "sway"]));
        // Home Assistant would repeat the last event on each reconnection.
        assert_eq!(entity["availability_topic"], Value::Null);
        let fired = parsed(listener.on(entity["state_topic"].as_str().unwrap(), 2));
        assert_eq!(
            [&fired[0]["event_type"], &fired[1]["event_type"]],
            ["sway", "bounce"]
        );
        let ended = parsed(listener.on(&format!("kinelet/home/{name}/actionend"), 2));
        assert_eq!(outline(&ended), "-sway -bounce");
        let counts = ended
            .iter()
            .flat_map(|end| 1..=end["count"].as_u64().unwrap());
        let counts = Vec::from_iter(counts);
        let repetitions = listener.on(&format!("kinelet/home/{name}/repetition"), counts.len());
        assert_eq!(
            Vec::from_iter(parsed(repetitions).iter().map(|one| one["count"].clone())),
            counts
        );
    }
    // No room for pixels: these topics, and short messages.
    let heard = listener.all();
    let leaves: BTreeSet<_> = heard
        .iter()
        .filter_map(|(topic, _)| topic.rsplit('/').next())
        .collect();
    assert_eq!(
        Vec::from_iter(leaves),
        [
            "action",
            "actionend",
            "config",
            "confirmed",
            "repetition",
            "scores",
            "status",
            "unconfirmed"
        ]
    );
    assert!(heard.iter().all(|(_, payload)| payload.len() < 400));
}

#[test]
fn restarting_the_broker_within_an_action_neither_loses_nor_doubles_it() {
    let scratch = Scratch::with_model();
    let mut broker = Mosquitto::open(&scratch);
    let mut hub = hub(&scratch, &broker);
    let nodes = nodes(
        &scratch,
        &broker,
        ["a", "b"],
        &[Still, Sway, Sway, Still, Bounce, Still, Still],
    );
    hub.await_events(1);
    broker.kill();
    nodes[0].await_events(3);
    broker.start();
    for mut node in nodes {
        assert_eq!(outline(&node.finish()), BOTH_ACTIONS);
    }
    let fused = hub.stop("INT");
    assert_eq!(outline(&fused), BOTH_ACTIONS, "{fused:?}");
}

#[test]
fn finished_actions_outlive_a_node_that_is_killed_while_the_broker_is_down() {
    let scratch = Scratch::with_model();
    let mut broker = Mosquitto::new(&scratch, "allow_anonymous true");
    let cut_off = node(&scratch, &broker, "a", &[Sway, Still, Bounce, Still, Still]);
    cut_off.await_events(4);
    drop(cut_off);

    broker.start();
    let listener = broker.listen();
    for _ in 0..2 {
        node(&scratch, &broker, "a", &[Still]).finish();
    }
    listener.on("kinelet/home/a/status", 4);
    assert_eq!(
        outline(&parsed(listener.on("kinelet/home/a/actionend", 2))),
        "-sway -bounce"
    );

    // The hub comes after the node has gone, and again with the node's list still on the broker.
    let mut first = hub(&scratch, &broker);
    listener.on("kinelet/home/a/confirmed", 1);
    assert_eq!(outline(&first.stop("TERM")), BOTH_ACTIONS);
    let mut second = hub(&scratch, &broker);
    node(&scratch, &broker, "a", &[Still]).finish();
    assert_eq!(outline(&second.stop("TERM")), "");
    assert_eq!(
        listener.on("kinelet/home/a/unconfirmed", 1).last().unwrap(),
        ""
    );
    assert_eq!(listener.on("kinelet/home/hub/actionend", 2).len(), 2);
    // An old action must switch nothing.
    assert!(
        listener
            .all()
            .iter()
            .all(|(topic, _)| !topic.ends_with("/action"))
    );
}

#[test]
fn a_node_logs_in_over_tls_and_trusts_only_its_authority() {
    let scratch = Scratch::with_model();
    let run = |program: &str, arguments: &str| {
        succeed(
            Command::new(program)
                .args(arguments.split(' '))
                .current_dir(scratch.path("")),
        );
    };
    let certify = |name: &str, options: &str| {
        let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        run(
            "openssl",
            &format!(
                "req -x509 {key} -subj /CN={name} -keyout {name}.key -out {name}.pem {options}"
            ),
        );
    };
    certify("ours", "-days 2");
    certify("other", "-days 2");
    certify(
        "broker",
        "-CA ours.pem -CAkey ours.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    );
    run("mosquitto_passwd", "-b -c passwords camera s3cret");
    let settings = [
        ("certfile", "broker.pem"),
        ("keyfile", "broker.key"),
        ("password_file", "passwords"),
    ]
    .map(|(setting, file)| format!("{setting} {}", scratch.path(file).display()));
    let mut broker = Mosquitto::new(&scratch, &settings.join("\n"));
    broker.start();

    let join = |command: &str, login: &str, authority: &str| {
        let at = format!("mqtts://{login}@127.0.0.1:{}", broker.port);
        scratch.kinelet(&format!(
            "{command} -m model.kinelet --json --mqtt {at} --mqtt-ca {authority}"
        ))
    };
    let watch = "watch new/sway/p4.y4m --name a";
    let mut hub = Running::start(&mut join("hub", "camera:s3cret", "ours.pem"));
    succeed(join(watch, "camera", "ours.pem").env("KINELET_MQTT_PASSWORD", "s3cret"));
    hub.await_events(2);
    assert_eq!(outline(&hub.stop("TERM")), "+sway -sway");

    for (login, authority, cause) in [
        ("camera:s3cret2", "ours.pem", "Check the user"),
        ("camera:s3cret", "other.pem", "--mqtt-ca"),
        ("camera:s3cret", "clips.csv", "no certificate"),
    ] {
        for command in [watch, "hub"] {
            let output = refuse(&mut join(command, login, authority), &[cause]);
            assert!(!String::from_utf8_lossy(&output.stderr).contains("s3cret"));
        }
    }
}

#[test]
fn names_cannot_reach_other_topics() {
    let scratch = Scratch::new();
    let at = Mosquitto::new(&scratch, "").address();
    for (options, cause) in [
        ("--name a/b", "a to z"),
        ("--name a --room +", "a to z"),
        ("--name Hub", "Choose another"),
        ("", "--name"),
    ] {
        refuse(
            &mut scratch.kinelet(&format!("watch x.mp4 --mqtt {at} {options}")),
            &[cause],
        );
    }
    refuse(&mut scratch.kinelet("watch x.mp4 --room hall"), &["--mqtt"]);
}

#[test]
fn each_person_is_named_on_the_topics_and_in_print() {
    let scratch = Scratch::with_model();
    scratch.write("left.y4m", film(&[Still, Sway, Still], 0));
    scratch.write("right.y4m", film(&[Still, Bounce, Still], 1));
    scratch.ffmpeg("-i left.y4m -i right.y4m -filter_complex hstack two.y4m");
    let watch = "watch two.y4m -m model.kinelet --people 2";
    let printed = scratch.run(watch);
    assert!(
        printed.contains("person 1: ") && printed.contains("person 2: "),
        "{printed}"
    );
    refuse(
        &mut scratch.kinelet(&format!("{watch} left.y4m")),
        &["one source"],
    );

    let broker = Mosquitto::open(&scratch);
    let listener = broker.listen();
    scratch.run(&format!("{watch} --mqtt {} --name a", broker.address()));
    for leaf in ["action", "actionend"] {
        let events = parsed(listener.on(&format!("kinelet/home/a/{leaf}"), 2));
        assert_ne!(events[0]["person"], events[1]["person"]);
        for event in events {
            let is_left = event["box"]["x"].as_f64().unwrap() < 0.5;
            assert_eq!(event["label"], if is_left { "sway" } else { "bounce" });
        }
    }
}

#[test]
fn a_node_that_is_forgotten_leaves_nothing_on_the_broker() {
    let scratch = Scratch::with_model();
    let broker = Mosquitto::open(&scratch);
    node(&scratch, &broker, "a", &[Sway]).finish();
    let retained = || {
        let listener = broker.listen();
        (listener.client.publish("last", QoS::AtLeastOnce, false, "")).unwrap();
        listener.on("last", 1);
        listener.all().len() - 1
    };
    assert_eq!(retained(), 7);
    scratch.run(&format!("forget --mqtt {} --name a", broker.address()));
    assert_eq!(retained(), 0);
}
