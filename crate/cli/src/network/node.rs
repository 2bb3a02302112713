//! What every member of a room does: announce itself, and publish its events.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;
use kinelet::{Event, PersonEvent, Reading};
use rumqttc::{Client, LastWill, Publish, QoS};
use serde::Serialize;

use super::journal::Journal;
use super::link::{self, News};
use super::messages::{
    self, ACTION, ACTION_END, CONFIRMED, Finished, OFFLINE, ONLINE, REPETITION, SCORES, STATUS,
    Scores, UNCONFIRMED,
};
use super::{Broker, Name, Place, discovery};
use crate::progress::note;
use crate::watching::{Stop, clock};

const KEEP_ALIVE: Duration = Duration::from_secs(5);
const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// Seconds that leaving may take.
const FAREWELL: f64 = 3.0;

/// Who we are, and where.
pub struct Membership {
    pub broker: Broker,
    pub place: Place,
    /// The journal's folder, if not the user's own for such things.
    pub state: Option<PathBuf>,
    /// Whether to tell Home Assistant.
    pub discovery: bool,
}

/// Takes times on [`clock::now`]. Nothing here waits for the broker, until [`Self::leave`].
pub struct Node {
    membership: Membership,
    actions: Vec<String>,
    actions_tag: u32,
    subscriptions: Vec<String>,
    journal: Journal,
    news: Receiver<News>,
    session: Option<Session>,
}

struct Session {
    client: Client,
    /// For each message that the broker has yet to acknowledge, the id of its action.
    awaited: VecDeque<Option<u64>>,
    last_sent: u64,
}

impl Node {
    /// A camera's node, for a model with these actions.
    pub fn join(membership: Membership, actions: &[String]) -> Result<Self> {
        let confirmations = membership.place.topic(CONFIRMED);
        Self::subscribing(membership, actions, vec![confirmations])
    }

    pub(super) fn subscribing(
        membership: Membership,
        actions: &[String],
        subscriptions: Vec<String>,
    ) -> Result<Self> {
        let Membership { broker, place, .. } = &membership;
        // What was meant for one broker must not go to another.
        let at = broker.to_string().replace([':', '\\'], "-");
        let journal = Journal::open(
            membership.state.as_deref(),
            &format!("{}.{}@{at}", place.room, place.name),
        )?;

        let mut options = broker.options(&place.id());
        let will = LastWill::new(place.topic(STATUS), OFFLINE, QoS::AtLeastOnce, true);
        options.set_last_will(will).set_keep_alive(KEEP_ALIVE);
        options.set_max_packet_size(MAX_MESSAGE_BYTES, MAX_MESSAGE_BYTES);
        Ok(Self {
            news: link::open(options, broker.to_string()),
            membership,
            actions: actions.into(),
            actions_tag: messages::actions_tag(actions),
            subscriptions,
            journal,
            session: None,
        })
    }

    /// Scores are of no use late, so without a connection they are dropped.
    pub fn scores(&mut self, camera: usize, mut reading: Reading) {
        let offset = clock::unix_offset();
        reading.at = messages::shift(reading.at, offset);
        (reading.scores.iter_mut()).for_each(|score| *score = (*score * 1e4).round() / 1e4);
        reading.lasted = (reading.lasted * 100.0).round() / 100.0;
        reading.progress = (reading.progress * 100.0).floor() / 100.0;
        let scores = Scores {
            sent: messages::shift(clock::now(), offset),
            camera: camera as u8,
            actions: self.actions_tag,
            reading,
        };
        if let Some(session) = &self.session {
            let topic = self.membership.place.topic(SCORES);
            let _ = (session.client).try_publish(topic, QoS::AtMostOnce, false, to_json(&scores));
        }
    }

    /// An `actionend` is kept until it is delivered. An `action` or a `repetition` is sent now or
    /// never, since it may switch something.
    pub fn event(&mut self, event: &PersonEvent) {
        let offset = clock::unix_offset();
        let event = event
            .clone()
            .map_times(|time| messages::shift(time, offset));
        if let Some(finished) = Finished::of(&event.event) {
            self.journal.add(Finished {
                person: event.person,
                bounds: event.bounds,
                ..finished
            });
            self.send_finished();
            self.send_unconfirmed();
        } else {
            let is_repetition = matches!(event.event, Event::Repetition { .. });
            let leaf = if is_repetition { REPETITION } else { ACTION };
            self.send(
                self.membership.place.topic(leaf),
                false,
                payload(&event, None),
                None,
            );
        }
    }

    /// Deals with what the broker has sent. To be called several times a second.
    pub fn attend(&mut self) -> Result<()> {
        while let Some(message) = self.receive(Duration::ZERO)? {
            let id = serde_json::from_slice(&message.payload);
            if id.is_ok_and(|id| self.journal.mark_confirmed(id)) {
                self.send_unconfirmed();
            }
        }
        Ok(())
    }

    /// Delivers what is left, if the broker can be reached soon, and signs off.
    pub fn leave(mut self) -> Result<()> {
        let deadline = clock::now() + FAREWELL;
        while self.undelivered() > 0 && clock::now() < deadline {
            self.receive(Stop::GLANCE)?;
        }
        self.send(
            self.membership.place.topic(STATUS),
            true,
            OFFLINE.into(),
            None,
        );
        let is_awaiting = |session: &Session| !session.awaited.is_empty();
        while self.session.as_ref().is_some_and(is_awaiting) && clock::now() < deadline {
            self.receive(Stop::GLANCE)?;
        }
        if let Some(session) = &self.session
            && session.client.try_disconnect().is_ok()
        {
            while clock::now() < deadline && self.news.recv_timeout(Stop::GLANCE).is_ok() {}
        }
        if self.undelivered() > 0 {
            note(format!(
                "warning: {} finished actions have not reached the broker. They wait in {} for the next run",
                self.undelivered(),
                self.journal.path().display()
            ));
        }
        Ok(())
    }

    /// The next message on a subscribed topic, unless nothing at all comes for `patience`.
    pub(super) fn receive(&mut self, patience: Duration) -> Result<Option<Publish>> {
        while let Ok(news) = self.news.recv_timeout(patience) {
            match news {
                News::Message(message) => return Ok(Some(message)),
                News::Refused(error) => return Err(error),
                News::Lost => self.session = None,
                News::Connected(client) => self.begin(client),
                News::Acknowledged => {
                    let session = self.session.as_mut();
                    if let Some(Some(id)) = session.and_then(|session| session.awaited.pop_front())
                    {
                        self.journal.mark_published(id);
                    }
                    self.send_finished();
                }
            }
        }
        Ok(None)
    }

    pub(super) fn is_connected(&self) -> bool {
        self.session.is_some()
    }

    pub(super) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(super) fn confirm(&mut self, node: &Name, id: u64) {
        self.send(
            self.membership.place.topic_of(node, CONFIRMED),
            true,
            to_json(&id),
            None,
        );
    }

    fn undelivered(&self) -> usize {
        self.journal.after(self.journal.published()).count()
    }

    /// Says everything again, since a restarted broker may have kept nothing.
    fn begin(&mut self, client: Client) {
        for topic in &self.subscriptions {
            // What matters is retained, and comes again after a lost connection.
            let _ = client.try_subscribe(topic, QoS::AtMostOnce);
        }
        self.session = Some(Session {
            client,
            awaited: VecDeque::new(),
            last_sent: self.journal.published(),
        });
        let place = self.membership.place.clone();
        if self.membership.discovery {
            for (topic, entity) in discovery::announcements(&place, &self.actions) {
                self.send(topic, true, to_json(&entity), None);
            }
        }
        self.send(place.topic(STATUS), true, ONLINE.into(), None);
        self.send_finished();
        self.send_unconfirmed();
    }

    fn send_finished(&mut self) {
        let Some(session) = &self.session else { return };
        let unsent: Vec<_> = self.journal.after(session.last_sent).cloned().collect();
        for action in unsent {
            let (topic, id) = (self.membership.place.topic(ACTION_END), Some(action.id));
            if !self.send(topic, false, payload(&action.person_event(), id), id) {
                break;
            }
        }
    }

    /// The broker's acknowledgement does not mean that the hub was listening.
    fn send_unconfirmed(&mut self) {
        let place = &self.membership.place;
        if place.name != Name::hub() {
            let actions: Vec<_> = self.journal.after(self.journal.confirmed()).collect();
            // An empty message removes the retained one.
            let list = if actions.is_empty() {
                Vec::new()
            } else {
                to_json(&actions)
            };
            self.send(place.topic(UNCONFIRMED), true, list, None);
        }
    }

    /// Tells whether the message is on its way.
    fn send(&mut self, topic: String, retain: bool, payload: Vec<u8>, id: Option<u64>) -> bool {
        let Some(session) = &mut self.session else {
            return false;
        };
        let sent = (session.client).try_publish(topic, QoS::AtLeastOnce, retain, payload);
        if sent.is_ok() {
            session.awaited.push_back(id);
            session.last_sent = id.unwrap_or(session.last_sent);
        }
        sent.is_ok()
    }
}

fn payload(event: &PersonEvent, id: Option<u64>) -> Vec<u8> {
    #[derive(Serialize)]
    struct Payload<'a> {
        #[serde(flatten)]
        event: &'a PersonEvent,
        /// Home Assistant's name for the label.
        event_type: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<u64>,
    }
    let event_type = event.event.label();
    to_json(&Payload {
        event,
        event_type,
        id,
    })
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data serialises")
}
