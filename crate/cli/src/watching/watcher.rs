//! A recogniser for each source and, for several, their fusion.

use std::collections::HashMap;

use anyhow::Result;
use kinelet::{Event, Fusion, Model, Options, PersonEvent, Reading, Recognizer};

use super::Shot;

pub struct Watcher {
    views: Vec<View>,
    fusion: Option<Fusion>,
    /// The start that was announced for each person's open action.
    starts: HashMap<Option<u32>, f64>,
}

struct View {
    name: String,
    recognizer: Recognizer,
    /// The time of the latest reading.
    last_tick: Option<f64>,
    lead: f64,
}

impl Watcher {
    /// With the options of each of one or more sources, which show one scene on one clock.
    pub fn new(model: &Model, sources: &[Options]) -> Result<Self> {
        let views = sources.iter().enumerate().map(|(number, options)| {
            Ok(View {
                name: number.to_string(),
                recognizer: Recognizer::new(model, options)?,
                last_tick: None,
                lead: 0.0,
            })
        });
        // The recognisers have applied the sensitivity and the allow list already.
        let fusion = (sources.len() > 1).then(|| Fusion::new(model.actions(), &Options::default()));
        Ok(Self {
            views: views.collect::<Result<_>>()?,
            fusion: fusion.transpose()?,
            starts: HashMap::new(),
        })
    }

    /// Takes a source's next frame, and returns its reading if there is a new one.
    pub fn push(&mut self, shot: &Shot) -> Result<Option<Reading>> {
        let (view, grey) = (&mut self.views[shot.source], &shot.grey);
        view.lead = shot.lead;
        view.recognizer.push(&grey.frame()?, grey.seconds)?;
        let reading = (view.recognizer.reading())
            .filter(|reading| view.last_tick.replace(reading.at) != Some(reading.at))
            .map(|reading| Reading {
                at: reading.at - shot.lead,
                ..reading
            });
        if let Some(fusion) = &mut self.fusion {
            view.recognizer.events().for_each(drop);
            if let Some(reading) = &reading {
                fusion.push(&view.name, reading)?;
            }
        }
        Ok(reading)
    }

    /// Goes on without a source. With none left, an open action ends.
    pub fn pause(&mut self, source: usize) {
        self.views[source].recognizer.flush();
        self.views[source].last_tick = None;
        if let Some(fusion) = &mut self.fusion {
            fusion.leave(&self.views[source].name);
        }
    }

    /// Ends an open action.
    pub fn flush(&mut self) {
        (0..self.views.len()).for_each(|source| self.pause(source));
    }

    /// Hands over the events since the last call.
    pub fn events(&mut self) -> Vec<PersonEvent> {
        if let Some(fusion) = &mut self.fusion {
            return fusion.events().map(PersonEvent::from).collect();
        }
        let View {
            recognizer, lead, ..
        } = &mut self.views[0];
        let on_the_clock = recognizer.person_events().map(|event| {
            let mut event = event.map_times(|time| time - *lead);
            let announced = self.starts.entry(event.person).or_default();
            match &mut event.event {
                Event::Action { start, .. } => *announced = *start,
                Event::Repetition { .. } => {}
                Event::ActionEnd { start, end, .. } => {
                    (*start, *end) = (*announced, announced.max(*end))
                }
            }
            event
        });
        on_the_clock.collect()
    }

    pub fn recognizer(&self, source: usize) -> &Recognizer {
        &self.views[source].recognizer
    }
}
