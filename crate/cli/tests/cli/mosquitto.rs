//! A real broker on loopback, and a client that notes all it hears.

use std::env;
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use rumqttc::{Client, Event, MqttOptions, Packet, QoS};

use crate::running::{Running, eventually};
use crate::support::Scratch;

/// It keeps nothing through a restart.
pub struct Mosquitto {
    pub port: u16,
    configuration: PathBuf,
    process: Option<Running>,
}

impl Mosquitto {
    /// Not yet started. `settings` are lines of its configuration.
    pub fn new(scratch: &Scratch, settings: &str) -> Self {
        let free = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = free.local_addr().unwrap().port();
        // Started by root, it would otherwise become a user who cannot read the test's files.
        let text = format!("user root\nlistener {port} 127.0.0.1\n{settings}\n");
        let configuration = scratch.write("mosquitto.conf", text);
        Self {
            port,
            configuration,
            process: None,
        }
    }

    pub fn open(scratch: &Scratch) -> Self {
        let mut broker = Self::new(scratch, "allow_anonymous true");
        broker.start();
        broker
    }

    pub fn start(&mut self) {
        let path = env::var_os("PATH").unwrap_or_default();
        let program = (env::split_paths(&path).chain(["/usr/sbin".into()]))
            .map(|folder| folder.join("mosquitto"))
            .find(|program| program.exists())
            .expect("these tests need Mosquitto: apt install mosquitto");
        let process = Running::start(Command::new(program).arg("-c").arg(&self.configuration));
        let listens = eventually(|| TcpStream::connect(("127.0.0.1", self.port)).is_ok());
        assert!(listens, "{}", process.messages());
        self.process = Some(process);
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    pub fn address(&self) -> String {
        format!("mqtt://127.0.0.1:{}", self.port)
    }

    /// Subscribes to every topic, until the broker stops.
    pub fn listen(&self) -> Listener {
        self.subscribe("#")
    }

    pub fn subscribe(&self, filter: &str) -> Listener {
        let options = MqttOptions::new("listener", "127.0.0.1", self.port);
        let (client, mut connection) = Client::new(options, 1000);
        client.subscribe(filter, QoS::AtLeastOnce).unwrap();
        (connection.iter().map(Result::unwrap))
            .find(|event| matches!(event, Event::Incoming(Packet::SubAck(_))));
        let heard = Arc::new(Mutex::new(Vec::new()));
        let shared = heard.clone();
        thread::spawn(move || {
            for event in connection.iter().map_while(Result::ok) {
                if let Event::Incoming(Packet::Publish(message)) = event {
                    let payload = String::from_utf8(message.payload.into()).unwrap();
                    shared.lock().unwrap().push((message.topic, payload));
                }
            }
        });
        Listener { client, heard }
    }
}

pub struct Listener {
    pub client: Client,
    heard: Arc<Mutex<Vec<(String, String)>>>,
}

impl Listener {
    /// Topics and payloads.
    pub fn all(&self) -> Vec<(String, String)> {
        self.heard.lock().unwrap().clone()
    }

    /// The payloads on one topic, once there are at least `count`.
    #[track_caller]
    pub fn on(&self, topic: &str, count: usize) -> Vec<String> {
        let payloads = || -> Vec<_> {
            let on_topic = self.all().into_iter().filter(|(found, _)| found == topic);
            on_topic.map(|(_, payload)| payload).collect()
        };
        assert!(
            eventually(|| payloads().len() >= count),
            "{topic}: {:?}",
            payloads()
        );
        payloads()
    }
}
