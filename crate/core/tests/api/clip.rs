//! Video for the tests, and the ways to show it to a model.

use std::sync::LazyLock;

use kinelet::learn::{Codebook, CodedTake, Codes, Extractor, Features, Recorder, Take, Variation};
use kinelet::settings::FeatureSettings;
use kinelet::{Event, Frame, Model, Options, PixelFormat, Recognizer};
use kinelet_puppet::{Scene, Script};

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    Model::from_bytes(include_bytes!("../../../../models/default.kinelet")).unwrap()
});
pub static WAVE: LazyLock<Clip> = LazyLock::new(|| Clip::of(&["wave"]));

#[derive(Clone)]
pub struct Clip {
    pub width: usize,
    pub height: usize,
    pub fps: f64,
    pub frames: Vec<Vec<u8>>,
}

/// A figure in a studio, who rests before and after each action.
pub fn script<'a>(actions: &'a [&'a str]) -> Script<'a> {
    Script {
        actions,
        seed: 0,
        width: 160,
        height: 120,
        fps: 30,
        clean: true,
    }
}

pub fn recognizer() -> Recognizer {
    Recognizer::new(&MODEL, &Options::default()).unwrap()
}

/// Such as `+wave -wave`, for an action's start and end.
pub fn outline(events: &[Event]) -> String {
    let word = |event: &Event| match event {
        Event::Action { label, .. } => Some(format!("+{label}")),
        Event::Repetition { .. } => None,
        Event::ActionEnd { label, .. } => Some(format!("-{label}")),
    };
    Vec::from_iter(events.iter().filter_map(word)).join(" ")
}

/// The start, end and count of the only action.
#[track_caller]
pub fn only_action(events: &[Event]) -> (f64, f64, u32) {
    assert_counted_in_order(events);
    match *events {
        [
            ..,
            Event::ActionEnd {
                start, end, count, ..
            },
        ] if events.len() == count as usize + 2 => (start, end, count),
        _ => panic!("not one action: {events:?}"),
    }
}

/// Each action's repetitions count 1, 2, 3, and its end has the last count.
#[track_caller]
pub fn assert_counted_in_order(events: &[Event]) {
    for action in events.split_inclusive(|event| matches!(event, Event::ActionEnd { .. })) {
        let [
            first @ Event::Action { .. },
            between @ ..,
            Event::ActionEnd { count, .. },
        ] = action
        else {
            panic!("not a whole action: {action:?}");
        };
        let counts = between.iter().map(|event| match event {
            Event::Repetition { label, count, .. } if label == first.label() => *count,
            _ => 0,
        });
        assert!(*count > 0 && counts.eq(1..=*count), "{action:?}");
    }
}

#[track_caller]
pub fn assert_refused<T>(result: kinelet::Result<T>, cause: &str) {
    let message = result.err().expect("it is refused").to_string();
    assert!(message.contains(cause), "{message}");
}

impl Clip {
    pub fn of(actions: &[&str]) -> Self {
        Self::shoot(&script(actions).scene().unwrap())
    }

    pub fn shoot(scene: &Scene) -> Self {
        let mut frames = vec![Vec::new(); scene.frames()];
        for (index, frame) in frames.iter_mut().enumerate() {
            scene.render(index, frame);
        }
        Self {
            width: scene.width(),
            height: scene.height(),
            fps: scene.fps(),
            frames,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / self.fps
    }

    /// The same clip, with each pixel given by its frame's number, its column and its row.
    pub fn redrawn(&self, mut pixel: impl FnMut(usize, usize, usize) -> u8) -> Self {
        let frames = (0..self.frames.len()).map(|frame| {
            let places = 0..self.width * self.height;
            (places.map(|at| pixel(frame, at % self.width, at / self.width))).collect()
        });
        let frames = frames.collect();
        Self { frames, ..*self }
    }

    /// Past its edges, and after its end, a clip goes on as it is there.
    pub fn pixel(&self, frame: usize, x: usize, y: usize) -> u8 {
        let frame = &self.frames[frame.min(self.frames.len() - 1)];
        frame[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    pub fn mirrored(&self) -> Self {
        self.redrawn(|frame, x, y| self.pixel(frame, self.width - 1 - x, y))
    }

    /// With `other` on its right, for as long as the longer lasts.
    pub fn beside(&self, other: &Self) -> Self {
        let mut wide = self.clone();
        wide.width += other.width;
        (wide.frames).resize(self.frames.len().max(other.frames.len()), Vec::new());
        wide.redrawn(|frame, x, y| match x.checked_sub(self.width) {
            None => self.pixel(frame, x, y),
            Some(x) => other.pixel(frame, x, y),
        })
    }

    pub fn reversed(&self) -> Self {
        let frames = self.frames.iter().rev().cloned().collect();
        Self { frames, ..*self }
    }

    /// Followed by its last frame for `gap` seconds, and then by `next`.
    pub fn then(&self, gap: f64, next: &Self) -> Self {
        let held = std::iter::repeat_n(self.frames.last().unwrap(), (gap * self.fps) as usize);
        let frames = self.frames.iter().chain(held).chain(&next.frames);
        let frames = frames.cloned().collect();
        Self { frames, ..*self }
    }

    /// With its first and last frames held for two seconds, as a camera that stays on would show it.
    pub fn held(&self) -> Self {
        let hold = |frame| std::iter::repeat_n(frame, 2 * self.fps as usize);
        let (first, last) = (&self.frames[0], self.frames.last().unwrap());
        let frames = hold(first).chain(&self.frames).chain(hold(last));
        let frames = frames.cloned().collect();
        Self { frames, ..*self }
    }

    /// Each frame with its time.
    pub fn timed(&self) -> impl Iterator<Item = (Frame<'_>, f64)> {
        self.frames.iter().enumerate().map(|(index, pixels)| {
            let frame = Frame::new(pixels, self.width, self.height, PixelFormat::Grey);
            (frame.unwrap(), index as f64 / self.fps)
        })
    }

    pub fn events(&self) -> Vec<Event> {
        self.events_of(&MODEL, &Options::default())
    }

    pub fn events_of(&self, model: &Model, options: &Options) -> Vec<Event> {
        play(&mut Recognizer::new(model, options).unwrap(), self.timed())
    }

    pub fn features(&self, settings: &FeatureSettings) -> Features {
        let mut extractor = Extractor::new(settings, &Variation::default()).unwrap();
        for (frame, time) in self.timed() {
            extractor.push(&frame, time).unwrap();
        }
        extractor.finish()
    }

    pub fn codes(&self) -> Codes {
        self.codes_of(MODEL.codebook())
    }

    pub fn codes_of(&self, codebook: &Codebook) -> Codes {
        codebook.encode(&self.features(&codebook.settings().features))
    }

    pub fn take(&self) -> kinelet::Result<Take> {
        let mut recorder = Recorder::new(None);
        for (frame, time) in self.timed() {
            recorder.push(&frame, time).unwrap();
        }
        recorder.take(f64::NEG_INFINITY, f64::INFINITY)
    }

    pub fn coded_take(&self) -> CodedTake {
        CodedTake::new(&self.take().unwrap(), &MODEL)
    }
}

/// Pushes the frames, and ends the video.
pub fn play<'a>(
    recognizer: &mut Recognizer,
    frames: impl Iterator<Item = (Frame<'a>, f64)>,
) -> Vec<Event> {
    for (frame, time) in frames {
        recognizer.push(&frame, time).unwrap();
    }
    recognizer.flush();
    let events = Vec::from_iter(recognizer.events());
    assert_counted_in_order(&events);
    events
}
