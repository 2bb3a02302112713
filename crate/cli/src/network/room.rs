//! One room's nodes, fused. Time is passed in, and is the hub's own.

use std::collections::{BTreeMap, HashMap, VecDeque};

use anyhow::{Result, ensure};
use kinelet::{Event, Fusion, Options};

use super::Name;
use super::journal::CAPACITY;
use super::ledger::Ledger;
use super::link::LONGEST_RETRY;
use super::messages::{self, CONFIRMED, Finished, OFFLINE, SCORES, STATUS, Scores, UNCONFIRMED};
use crate::watching::clock::Follower;

pub const MAX_NODES: usize = 4096;
// All in seconds.
/// Scores further apart than this have a gap between them.
const GAP: f64 = 0.8;
/// After this long with no scores, they have broken off.
const SILENCE: f64 = 1.5;
/// How long nodes have to come back and say how an action went on.
const COMEBACK: f64 = 2.0 * LONGEST_RETRY;
/// A node's finished action waits this long, for the fusion and the other nodes to have their say.
const HEARING: f64 = 2.0;

/// What a [`super::Hub`] makes of the messages, without the network.
pub struct Room {
    fusion: Fusion,
    actions: Vec<String>,
    actions_tag: u32,
    allowed: Vec<String>,
    peers: HashMap<Name, Peer>,
    pub ledger: Ledger,
    /// The first guess at a node's clock: that it keeps Unix time as we do.
    pub from_unix: f64,
    /// When the last scores came, and the time that they were for.
    latest: Option<(f64, f64)>,
    give_up_at: f64,
    /// The action that a node was in the midst of as its scores resumed: its label, its start,
    /// and that moment.
    under_way: Option<(String, f64, f64)>,
}

struct Peer {
    clock: Follower,
    /// The time of each camera's last scores.
    cameras: BTreeMap<u8, f64>,
    /// The stretches that the fusion has heard, on the node's clock.
    heard: VecDeque<(f64, f64)>,
    /// Its actions that are yet to be dealt with, and when each is due.
    waiting: BTreeMap<u64, (f64, Finished)>,
    confirmed: u64,
}

impl Room {
    pub fn new(
        actions: &[String],
        options: &Options,
        ledger: Ledger,
        from_unix: f64,
    ) -> Result<Self> {
        Ok(Self {
            fusion: Fusion::new(actions, options)?,
            actions: actions.into(),
            actions_tag: messages::actions_tag(actions),
            allowed: options.allow.as_deref().unwrap_or(actions).into(),
            peers: HashMap::new(),
            ledger,
            from_unix,
            latest: None,
            give_up_at: 0.0,
            under_way: None,
        })
    }

    /// Takes what was published on one of a node's topics.
    pub fn take(&mut self, node: &Name, leaf: &str, payload: &[u8], now: f64) -> Result<()> {
        match leaf {
            // This only clears a retained message.
            _ if payload.is_empty() => {}
            SCORES => self.scores(node, serde_json::from_slice(payload)?, now)?,
            UNCONFIRMED => self.unconfirmed(node, serde_json::from_slice(payload)?, now)?,
            CONFIRMED => self.confirmed(node, serde_json::from_slice(payload)?)?,
            STATUS if payload == OFFLINE.as_bytes() => self.leave(node, now),
            _ => {}
        }
        Ok(())
    }

    fn scores(&mut self, node: &Name, scores: Scores, now: f64) -> Result<()> {
        ensure!(
            scores.actions == self.actions_tag,
            "its model has other actions than the hub's. Give both the same -m"
        );
        let Scores {
            sent,
            camera,
            mut reading,
            ..
        } = scores;
        let stamp = reading.at;
        ensure!(
            messages::is_time(sent) && (sent - stamp).abs() < 60.0,
            "its scores are out of date"
        );
        let peer = self.peer(node)?;
        peer.clock.follow(sent, now);
        reading.at = now.min(stamp + peer.clock.offset);
        if peer
            .cameras
            .get(&camera)
            .is_some_and(|&last| reading.at <= last)
        {
            return Ok(());
        }
        peer.cameras.insert(camera, reading.at);
        if self.latest.is_some_and(|(_, at)| reading.at > at + GAP) {
            self.break_off(now);
        }
        self.fusion.push(&format!("{node}/{camera}"), &reading)?;
        let has_resumed = self.peer(node)?.hear(stamp);
        if let Some(label) = reading
            .action
            .and_then(|action| self.actions.get(action))
            .filter(|_| has_resumed)
        {
            self.under_way = Some((
                label.clone(),
                reading.at - f64::from(reading.lasted),
                reading.at,
            ));
        }
        self.latest = Some((
            now,
            self.latest.map_or(reading.at, |(_, at)| at.max(reading.at)),
        ));
        self.drain(false, now);
        Ok(())
    }

    /// Takes a node's list of finished actions, any of which may have come before.
    fn unconfirmed(&mut self, node: &Name, actions: Vec<Finished>, now: f64) -> Result<()> {
        ensure!(
            actions.len() <= CAPACITY && actions.iter().all(Finished::is_sane),
            "its list of actions makes no sense"
        );
        let peer = self.peer(node)?;
        let mut news = Vec::new();
        for action in actions
            .into_iter()
            .filter(|action| action.id > peer.confirmed)
        {
            news.push(action.shifted(peer.clock.offset));
            peer.waiting
                .entry(action.id)
                .or_insert((now + HEARING, action));
        }
        news.iter().for_each(|action| self.ledger.settle(action));
        Ok(())
    }

    /// Takes what this hub, perhaps in an earlier run, has confirmed.
    fn confirmed(&mut self, node: &Name, id: u64) -> Result<()> {
        let peer = self.peer(node)?;
        peer.confirmed = peer.confirmed.max(id);
        peer.waiting.retain(|&waiting, _| waiting > id);
        Ok(())
    }

    fn leave(&mut self, node: &Name, now: f64) {
        let cameras = self
            .peers
            .get(node)
            .into_iter()
            .flat_map(|peer| peer.cameras.keys());
        cameras.for_each(|camera| self.fusion.leave(&format!("{node}/{camera}")));
        // A broker that shuts down sends every node's will, though they are all still watching.
        self.drain(true, now);
    }

    /// Lets time pass, and returns for some nodes the last id that is now dealt with.
    pub fn advance(&mut self, now: f64, is_connected: bool) -> Vec<(Name, u64)> {
        if self
            .latest
            .is_some_and(|(arrival, _)| now > arrival + SILENCE)
        {
            self.break_off(now);
        }
        if !is_connected {
            self.give_up_at = now + COMEBACK;
        } else if now > self.give_up_at {
            self.ledger.give_up();
        }
        self.hear_out(now)
    }

    /// Ends everything that is open or waiting.
    pub fn close(&mut self, now: f64) -> Vec<(Name, u64)> {
        self.break_off(now);
        let confirmations = self.hear_out(f64::INFINITY);
        self.ledger.give_up();
        confirmations
    }

    fn hear_out(&mut self, now: f64) -> Vec<(Name, u64)> {
        let (mut missed, mut confirmations) = (Vec::new(), Vec::new());
        for (name, peer) in &mut self.peers {
            let before = peer.confirmed;
            while let Some(first) = peer
                .waiting
                .first_entry()
                .filter(|first| first.get().0 <= now)
            {
                let (_, action) = first.remove();
                peer.confirmed = action.id;
                let ours = action.shifted(peer.clock.offset);
                self.ledger.settle(&ours);
                // If the fusion heard this node throughout, its verdict stands.
                if !peer.was_heard(&action) && self.allowed.contains(&action.label) {
                    missed.push(ours);
                }
            }
            if peer.confirmed > before {
                confirmations.push((name.clone(), peer.confirmed));
            }
        }
        self.ledger.missed(missed);
        confirmations
    }

    fn break_off(&mut self, now: f64) {
        self.latest = None;
        self.fusion.flush();
        self.drain(true, now);
    }

    fn drain(&mut self, is_cut: bool, now: f64) {
        for mut event in self.fusion.events() {
            // The fusion knows only the part that it has heard.
            if let (Event::Action { label, start, .. }, Some((known, began, resumed))) =
                (&mut event, &self.under_way)
                && label == known
                && *start < resumed + GAP
            {
                *start = start.min(*began);
                self.under_way = None;
            }
            self.ledger.fused(event, is_cut);
            self.give_up_at = now + COMEBACK;
        }
    }

    fn peer(&mut self, node: &Name) -> Result<&mut Peer> {
        ensure!(
            self.peers.len() < MAX_NODES || self.peers.contains_key(node),
            "a room holds {MAX_NODES} nodes. Split it"
        );
        Ok(self.peers.entry(node.clone()).or_insert_with(|| Peer {
            clock: Follower {
                offset: self.from_unix,
            },
            cameras: BTreeMap::new(),
            heard: VecDeque::new(),
            waiting: BTreeMap::new(),
            confirmed: 0,
        }))
    }
}

impl Peer {
    /// Tells whether this begins a new stretch.
    fn hear(&mut self, stamp: f64) -> bool {
        if let Some((_, end)) = self
            .heard
            .back_mut()
            .filter(|(_, end)| (stamp - *end).abs() <= GAP)
        {
            *end = end.max(stamp);
            return false;
        }
        self.heard.push_back((stamp, stamp));
        if self.heard.len() > 16 {
            self.heard.pop_front();
        }
        true
    }

    fn was_heard(&self, action: &Finished) -> bool {
        const SLACK: f64 = 0.25;
        (self.heard.iter())
            .any(|(from, to)| from - SLACK <= action.start && action.at <= to + SLACK)
    }
}

#[cfg(test)]
mod tests;
