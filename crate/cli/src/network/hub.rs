//! Listens to a room's nodes, and publishes their fused events as a node itself.

use std::collections::HashSet;

use anyhow::Result;
use kinelet::{Event, Options};
use rumqttc::Publish;

use super::ledger::{Ledger, Report};
use super::messages::{self, CONFIRMED, OFFLINE, SCORES, STATUS, UNCONFIRMED};
use super::room::{MAX_NODES, Room};
use super::{Membership, Name, Node};
use crate::progress::note;
use crate::watching::{Stop, clock};

pub struct Hub {
    node: Node,
    room: Room,
    /// Nodes that have been complained of, since they send many times a second.
    faulty: HashSet<Name>,
    scores_fused: u64,
}

impl Hub {
    /// The place's name should be [`Name::hub`].
    pub fn join(membership: Membership, actions: &[String], options: &Options) -> Result<Self> {
        let from_unix = -clock::unix_offset();
        let mut room = Room::new(actions, options, Ledger::new([].into_iter()), from_unix)?;
        let topics = [CONFIRMED, UNCONFIRMED, STATUS, SCORES]
            .map(|leaf| membership.place.topic_of('+', leaf));
        let node = Node::subscribing(membership, actions, topics.into())?;
        room.ledger = Ledger::new(
            node.journal()
                .after(0)
                .map(|action| action.shifted(from_unix)),
        );
        Ok(Self {
            node,
            room,
            faulty: HashSet::new(),
            scores_fused: 0,
        })
    }

    /// Hands over each event, in Unix time, until asked to stop. Returns how many scores it fused.
    pub fn run(
        mut self,
        stop: &Stop,
        mut on_event: impl FnMut(&Event) -> Result<()>,
    ) -> Result<u64> {
        let (mut result, mut next_round) = (Ok(()), 0.0);
        while result.is_ok() && !stop.is_requested() {
            if let Some(message) = self.node.receive(Stop::GLANCE)? {
                self.take(&message);
            }
            let mut confirmations = Vec::new();
            // This looks at every node, so not for each message.
            if clock::now() >= next_round {
                next_round = clock::now() + Stop::GLANCE.as_secs_f64();
                self.room.from_unix = -clock::unix_offset();
                confirmations = self.room.advance(clock::now(), self.node.is_connected());
            }
            result = self.report(confirmations, &mut on_event);
        }
        let confirmations = self.room.close(clock::now());
        let last = self.report(confirmations, &mut on_event);
        self.node.leave()?;
        result.and(last).map(|()| self.scores_fused)
    }

    fn report(
        &mut self,
        confirmations: Vec<(Name, u64)>,
        on_event: &mut impl FnMut(&Event) -> Result<()>,
    ) -> Result<()> {
        let reports = self.room.ledger.reports();
        for Report { event, is_late } in &reports {
            if !is_late || matches!(event, Event::ActionEnd { .. }) {
                self.node.event(&event.clone().into());
            }
        }
        // Only now that the actions are in our own journal may the nodes forget them.
        for (node, id) in confirmations {
            self.node.confirm(&node, id);
        }
        let to_unix = -self.room.from_unix;
        (reports.iter()).try_for_each(|report| on_event(&messages::shifted(&report.event, to_unix)))
    }

    fn take(&mut self, message: &Publish) {
        let mut parts = message.topic.split('/').skip(2);
        let name = parts.next().and_then(|name| name.parse().ok());
        let (Some(name), Some(leaf)) = (name, parts.next()) else {
            return;
        };
        if let Err(error) = self.read(&name, leaf, &message.payload)
            && self.faulty.len() < MAX_NODES
            && self.faulty.insert(name.clone())
        {
            note(format!(
                "warning: ignoring a message from the node {name}: {error:#}"
            ));
        }
    }

    fn read(&mut self, node: &Name, leaf: &str, payload: &[u8]) -> Result<()> {
        self.room.take(node, leaf, payload, clock::now())?;
        match leaf {
            SCORES if !payload.is_empty() => self.scores_fused += 1,
            STATUS if payload == OFFLINE.as_bytes() => _ = self.faulty.remove(node),
            _ => {}
        }
        Ok(())
    }
}
