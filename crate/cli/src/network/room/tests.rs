//! Three simulated nodes, on simulated time, through every kind of outage.

use std::ops::Range;

use kinelet::{Event, Reading};

use super::*;

const RATE: f64 = 15.0;
/// When someone waves. A node ends the action a second later.
const WAVES: [Range<f64>; 2] = [3.0..9.0, 14.0..17.0];

struct Scene {
    /// How far each node's clock is ahead of the hub's.
    skews: [f64; 3],
    sees: [bool; 3],
    /// For how many seconds longer each node sees a wave.
    lags: [f64; 3],
    /// When each node cannot reach the hub.
    outages: [Range<f64>; 3],
}

impl Scene {
    fn with_outage(outage: Range<f64>) -> Self {
        Self {
            skews: [0.0; 3],
            sees: [true; 3],
            lags: [0.0; 3],
            outages: [(); 3].map(|()| outage.clone()),
        }
    }

    /// The finished actions that the hub reports, with whether each came late.
    fn play(&self) -> Vec<(Finished, bool)> {
        let actions = ["punch".to_owned(), "wave".to_owned()];
        let ledger = Ledger::new([].into_iter());
        let mut room = Room::new(&actions, &Options::default(), ledger, 0.0).unwrap();
        for now in (0..40 * RATE as u32).map(|tick| f64::from(tick) / RATE) {
            let is_up = |node: &usize| !self.outages[*node].contains(&now);
            for node in (0..3).filter(is_up) {
                let (name, skew) = (format!("n{node}").parse().unwrap(), self.skews[node]);
                let waves = WAVES.map(|wave| wave.start..wave.end + self.lags[node]);
                let current = waves.iter().find(|wave| wave.contains(&now));
                let moving = current.is_some();
                let is_seen = moving && self.sees[node];
                let scores = if is_seen {
                    [0.01, 0.98, 0.01]
                } else {
                    [0.01, 0.01, 0.98]
                };
                let reading = Reading {
                    at: now + skew,
                    scores: scores.into(),
                    moving,
                    action: is_seen.then_some(1),
                    lasted: current.map_or(0.0, |wave| (now - wave.start) as f32),
                    count: 3 * u32::from(is_seen),
                    ..Reading::default()
                };
                let actions = messages::actions_tag(&actions);
                let scores = Scores {
                    sent: now + skew,
                    camera: 0,
                    actions,
                    reading,
                };
                room.scores(&name, scores, now).unwrap();
                // Never confirmed, so each comes hundreds of times.
                let ended = (waves.iter().zip(1..))
                    .filter(|(wave, _)| self.sees[node] && wave.end + 1.0 <= now);
                let ended = ended.map(|(wave, id)| Finished {
                    id,
                    label: "wave".into(),
                    score: 0.98,
                    start: wave.start + skew,
                    at: wave.end + 1.0 + skew,
                    end: wave.end + skew,
                    count: 3,
                    ..Finished::default()
                });
                room.unconfirmed(&name, ended.collect(), now).unwrap();
            }
            room.advance(now, (0..3).any(|node| is_up(&node)));
        }
        let reports = room.ledger.reports();
        // Whatever was cut short, a count only rises, and each end has the last.
        // A late action may be told while another is open.
        let mut lasts = [None; 2];
        for report in &reports {
            let last = &mut lasts[usize::from(report.is_late)];
            *last = match (&report.event, *last) {
                (Event::Action { .. }, None) => Some(0),
                (&Event::Repetition { count, .. }, Some(last)) if count > last => Some(count),
                (&Event::ActionEnd { count, .. }, Some(last)) if count == last => None,
                _ => panic!("{reports:?}"),
            };
        }
        assert_eq!(lasts, [None; 2]);
        (reports.iter())
            .filter_map(|report| Some((Finished::of(&report.event)?, report.is_late)))
            .collect()
    }

    #[track_caller]
    fn reports_each_wave_once(&self) {
        let reported = self.play();
        let is_near = |((action, _), wave): (&(Finished, bool), &Range<f64>)| {
            action.start < wave.end && action.end > wave.start
        };
        assert!(
            reported.len() == 2 && reported.iter().zip(&WAVES).all(is_near),
            "{:?}: {reported:?}",
            self.outages
        );
    }
}

#[test]
fn no_outage_of_the_broker_loses_or_doubles_an_action() {
    for start in (0..80).map(|step| f64::from(step) * 0.25) {
        for length in [0.0, 0.5, 1.0, 2.0, 4.0, 7.0, 12.0] {
            let mut scene = Scene::with_outage(start..start + length);
            scene.reports_each_wave_once();
            // Nodes come back one by one.
            scene.outages[1].end += 1.0;
            scene.outages[2].end += 3.0;
            scene.reports_each_wave_once();
        }
    }
}

#[test]
fn the_broker_may_return_between_two_nodes_ends_of_one_action() {
    for end in (32..56).map(|step| f64::from(step) * 0.25) {
        for (lag, later) in [(1.5, 0.0), (2.5, 0.0), (2.5, 0.5), (3.5, 2.5)] {
            let mut scene = Scene::with_outage(1.0..end);
            (scene.lags[1], scene.outages[1].end, scene.outages[2].end) = (lag, end + later, 99.0);
            scene.reports_each_wave_once();
        }
    }
}

#[test]
fn an_action_within_an_outage_is_marked_late() {
    let reported = Scene::with_outage(12.0..20.0).play();
    assert_eq!([reported[0].1, reported[1].1], [false, true]);
}

#[test]
fn a_node_may_die_at_any_time() {
    for death in 0..20 {
        let mut scene = Scene::with_outage(0.0..0.0);
        scene.outages[0] = f64::from(death)..99.0;
        scene.reports_each_wave_once();
    }
}

#[test]
fn clocks_need_not_agree() {
    for outage in [0.0..0.0, 12.0..20.0] {
        let skews = [3600.0, -86400.0, 0.2];
        Scene {
            skews,
            ..Scene::with_outage(outage)
        }
        .reports_each_wave_once();
    }
}

#[test]
fn an_action_that_no_node_could_have_made_is_refused() {
    let ledger = Ledger::new([].into_iter());
    let mut room = Room::new(&["wave".into()], &Options::default(), ledger, 0.0).unwrap();
    let good = r#"[{"id":1,"label":"wave","score":0.9,"start":1,"at":3,"end":2,"count":4}]"#;
    let node = "door".parse().unwrap();
    // A time that overflows would be stored as null, and the hub's journal could not be read again.
    for (field, forged) in [
        ("0.9", "1.9"),
        ("0.9", "1e39"),
        (":3", ":1e308"),
        (":2", ":0"),
        (":4", ":0"),
    ] {
        let payload = good.replace(field, forged);
        assert!(
            room.take(&node, UNCONFIRMED, payload.as_bytes(), 4.0)
                .is_err(),
            "{payload}"
        );
    }
    room.close(5.0);
    assert_eq!(room.ledger.reports(), []);
    room.take(&node, UNCONFIRMED, good.as_bytes(), 6.0).unwrap();
    room.close(7.0);
    assert_eq!(room.ledger.reports().len(), 3);
}
