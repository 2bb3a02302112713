//! The connection to the broker, kept up by a thread of its own.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::anyhow;
use rumqttc::{
    Client, ConnectReturnCode, ConnectionError, Event, MqttOptions, Outgoing, Packet, Publish,
    TlsError,
};

use crate::progress::note;
use crate::watching::clock::Backoff;

/// Messages that may wait in each direction.
const QUEUE: usize = 4096;
/// Seconds.
pub const LONGEST_RETRY: f64 = 4.0;

pub enum News {
    /// Each connection has a new client, and remembers nothing of the last.
    Connected(Client),
    Message(Publish),
    /// The broker has the oldest message that awaited this. MQTT keeps these in order.
    Acknowledged,
    Lost,
    /// The first connection failed in a way that waiting will not mend.
    Refused(anyhow::Error),
}

/// The news ends once a client has disconnected.
pub fn open(options: MqttOptions, broker: String) -> Receiver<News> {
    let (sender, news) = mpsc::sync_channel(QUEUE);
    thread::spawn(move || keep_connected(&options, &broker, &sender));
    news
}

fn keep_connected(options: &MqttOptions, broker: &str, news: &SyncSender<News>) -> Option<()> {
    let (mut backoff, mut has_worked, mut is_down) = (Backoff::up_to(LONGEST_RETRY), false, false);
    loop {
        let (client, mut connection) = Client::new(options.clone(), QUEUE);
        let error = loop {
            let item = match connection.recv().ok()? {
                Ok(Event::Incoming(Packet::ConnAck(_))) => {
                    note(format!("Connected to the broker {broker}"));
                    (has_worked, is_down) = (true, false);
                    News::Connected(client.clone())
                }
                Ok(Event::Incoming(Packet::PingResp)) => {
                    // Not on connecting: two nodes of one name would push each other off in a rush.
                    backoff = Backoff::up_to(LONGEST_RETRY);
                    continue;
                }
                Ok(Event::Incoming(Packet::Publish(message))) => News::Message(message),
                Ok(Event::Incoming(Packet::PubAck(_))) => News::Acknowledged,
                Ok(Event::Outgoing(Outgoing::Disconnect)) => return None,
                Ok(_) => continue,
                Err(error) => break error,
            };
            news.send(item).ok()?;
        };
        if let Some(advice) = refusal(&error).filter(|_| !has_worked) {
            let error = anyhow!("cannot join the broker {broker} ({error}). {advice}");
            return news.send(News::Refused(error)).ok();
        }
        if !std::mem::replace(&mut is_down, true) {
            note(format!(
                "warning: no connection to the broker {broker} ({error}). Check that it runs and \
                 that no other node has this name. Trying until there is one"
            ));
        }
        news.send(News::Lost).ok()?;
        thread::sleep(Duration::from_secs_f64(backoff.take()));
    }
}

fn refusal(error: &ConnectionError) -> Option<&'static str> {
    use ConnectReturnCode::{BadUserNamePassword, NotAuthorized};
    match error {
        ConnectionError::ConnectionRefused(BadUserNamePassword | NotAuthorized) => {
            Some("Check the user in its address, and the password in KINELET_MQTT_PASSWORD")
        }
        ConnectionError::Tls(TlsError::Io(error))
            if error.kind() != std::io::ErrorKind::InvalidData =>
        {
            None
        }
        ConnectionError::Tls(_) => Some(
            "Check that its certificate names this host, and give --mqtt-ca the PEM file of whoever signed it",
        ),
        _ => None,
    }
}
