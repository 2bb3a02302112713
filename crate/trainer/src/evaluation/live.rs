//! Scoring a finished model, on whole clips and as a live stream.

use anyhow::{Result, ensure};
use kinelet::learn::{LiveScore, Variation};
use kinelet::{Event, Model, NONE, Options, Recognizer};

use super::scorecard::Streamed;
use super::{ClipScores, Scorecard};
use crate::data::{self, Clip};
use crate::learning::encode;
use crate::video::{self, GreyFrame};

const HOLD_SECONDS: u32 = 2;
const HOLD_FPS: u32 = 30;

/// A clip as a camera would bring it: the scene is still before and after, and nothing is flushed.
pub struct HeldStream {
    recognizer: Recognizer,
    first_seconds: Option<f64>,
    /// With its time counted from the first frame.
    last: GreyFrame,
    events: Vec<Event>,
}

impl HeldStream {
    pub fn new(model: &Model, options: &Options) -> Result<Self> {
        let recognizer = Recognizer::new(model, options)?;
        Ok(Self {
            recognizer,
            first_seconds: None,
            last: GreyFrame::default(),
            events: Vec::new(),
        })
    }

    pub fn push(&mut self, grey: &GreyFrame) -> Result<()> {
        self.last.clone_from(grey);
        if self.first_seconds.is_none() {
            self.hold(-f64::from(HOLD_SECONDS))?;
        }
        self.last.seconds -= *self.first_seconds.get_or_insert(grey.seconds);
        self.show(self.last.seconds)
    }

    /// The clip's length in seconds, and its events, timed from its first frame.
    pub fn finish(mut self) -> Result<(f64, Vec<Event>)> {
        self.hold(self.last.seconds + 1.0 / f64::from(HOLD_FPS))?;
        Ok((self.last.seconds, self.events))
    }

    fn hold(&mut self, from: f64) -> Result<()> {
        (0..HOLD_SECONDS * HOLD_FPS)
            .try_for_each(|step| self.show(from + f64::from(step) / f64::from(HOLD_FPS)))
    }

    fn show(&mut self, seconds: f64) -> Result<()> {
        self.recognizer.push(&self.last.frame()?, seconds)?;
        self.events.extend(self.recognizer.events());
        Ok(())
    }
}

/// Scores `model` on the clips of its own actions and of `none`. The others are only counted.
pub fn score_model(model: &Model, clips: &[Clip], options: &Options) -> Result<Scorecard> {
    // Bad options are refused before any video is read.
    Recognizer::new(model, options)?;
    let mut card = Scorecard::new("A finished model, tested on these clips.");
    let mut known = clips.to_vec();
    data::spell_labels(&mut known, model.actions());
    let is_unknown = |clip: &mut Clip| clip.label != NONE && !model.actions().contains(&clip.label);
    for clip in known.extract_if(.., is_unknown) {
        *card.unknown_labels.entry(clip.label).or_default() += 1;
    }
    ensure!(
        !known.is_empty(),
        "no clip has a label that the model knows. Label them {} or {NONE}",
        model.actions().join(", ")
    );
    video::check(&known)?;
    let as_filmed = Variation::default();
    let seen = [Variation {
        region: options.region.unwrap_or(as_filmed.region),
        ..as_filmed
    }];
    let results = video::map(
        &format!("Scoring {} clips", known.len()),
        &known,
        |_, video| {
            let mut stream = HeldStream::new(model, options)?;
            let codes = encode(video, model.codebook(), &seen, |grey| stream.push(grey))?;
            Ok((ClipScores::new(model, &codes[0]), stream.finish()?))
        },
    )?;

    let mut live = LiveScore::default();
    for (clip, (verdict, (seconds, events))) in known.into_iter().zip(results) {
        let allowed = options
            .allow
            .as_ref()
            .is_none_or(|allow| allow.contains(&clip.label));
        let expected = if allowed { &clip.label } else { NONE };
        let right = live.add(expected, seconds, &events);
        let started = events
            .iter()
            .filter(|event| matches!(event, Event::Action { .. }));
        let fired = started.map(|event| event.label().into()).collect();
        card.add(clip, verdict, Some(Streamed { right, fired }));
    }
    card.live = Some(live);
    Ok(card)
}
