//! The catalogue of movements, and what they have in common.

mod clap;
mod desk;
mod exercise;
mod fidget;
mod handling;
mod invented;
mod jump;
mod posture;
mod punch;
mod stoop;
mod swipe;
mod talk;
pub mod walk;
mod wave;

use crate::{
    effects::Disturbance,
    pose::Pose,
    random::Rng,
    timing::{Rhythm, Track, ease},
};

/// Something held in the leading hand, or in both.
#[derive(Clone, Copy)]
pub enum Prop {
    Cup,
    Phone,
    Stick,
    /// With the radius of its plates.
    Barbell {
        plates: f32,
    },
}

/// A movement that leaves the resting pose at time 0 and is back in it after `length` seconds.
pub struct Motion {
    pub pose: Box<dyn Fn(f32) -> Pose + Send + Sync>,
    pub length: f32,
    /// When the action proper goes on, without getting ready and settling.
    pub span: (f32, f32),
    /// The time of each repetition.
    pub beats: Vec<f32>,
    /// Times, and the phase at each. A repetition is complete at every whole phase above 0.
    pub marks: Vec<(f32, f32)>,
    /// Its phase is that of a sideways swing, which a mirror shifts by half a cycle.
    pub swings_sideways: bool,
    /// See [`crate::Act::evident`].
    pub evident: f32,
    pub prop: Option<Prop>,
    /// The side that acts, if a mirror image would be another movement.
    pub hand: Option<usize>,
}

impl Motion {
    pub fn new(length: f32, pose: impl Fn(f32) -> Pose + Send + Sync + 'static) -> Self {
        Self {
            pose: Box::new(pose),
            length,
            span: (0.0, length),
            beats: Vec::new(),
            marks: Vec::new(),
            swings_sideways: false,
            evident: 0.0,
            prop: None,
            hand: None,
        }
    }

    /// Follows the track and then takes `settle` seconds back to where it began.
    fn along(mut track: Track, settle: f32) -> Self {
        let rest = track.at(0.0);
        track.to(settle, rest);
        Self::new(track.end(), move |time| track.at(time))
    }

    /// Blends from rest into `pose` by the start of `span`, and out of it after the end.
    fn during(
        rest: Pose,
        span: (f32, f32),
        pose: impl Fn(f32) -> Pose + Send + Sync + 'static,
    ) -> Self {
        let length = span.1 + span.0 * 1.2;
        let blended = move |time| {
            let share = ease(time, 0.0, span.0 * 1.1) - ease(time, span.1 - span.0 * 0.1, length);
            rest.mix(&pose(time), share)
        };
        Self {
            span,
            ..Self::new(length, blended)
        }
    }

    /// Repeats `pose`, a function of phase, strength and time.
    fn repeating(
        rest: Pose,
        rhythm: Rhythm,
        pose: impl Fn(f32, f32, f32) -> Pose + Send + Sync + 'static,
    ) -> Self {
        Self {
            beats: rhythm.beats(),
            marks: rhythm.marks(),
            evident: rhythm.time(1.0),
            ..Self::during(rest, rhythm.span(), move |time| {
                let (phase, strength) = rhythm.at(time);
                pose(phase, strength, time)
            })
        }
    }

    fn counted(self, span: (f32, f32), beats: Vec<f32>) -> Self {
        Self {
            span,
            evident: beats.first().copied().unwrap_or(span.0),
            beats,
            ..self
        }
    }

    fn evident_at(self, evident: f32) -> Self {
        Self { evident, ..self }
    }

    fn phased(self, marks: Vec<(f32, f32)>) -> Self {
        Self { marks, ..self }
    }

    fn advanced(mut self, phase: f32) -> Self {
        self.marks.iter_mut().for_each(|mark| mark.1 += phase);
        self
    }

    /// For a swing that is furthest inwards at this phase.
    fn sideways(self, innermost: f32) -> Self {
        Self {
            swings_sideways: true,
            ..self.advanced(-innermost)
        }
    }

    fn by_hand(self, side: usize) -> Self {
        let hand = Some(side);
        Self { hand, ..self }
    }

    /// This, and then `next` from `delay` seconds on. Where they overlap they are blended.
    pub fn then(self, next: Self, delay: f32) -> Self {
        let (from, to) = (
            self.span.1.min(self.length - 0.4).max(delay),
            delay + next.span.0,
        );
        let blend = (from.min(to - 0.3), to.max(from + 0.4));
        Self {
            hand: next.hand.or(self.hand),
            ..Self::new(delay + next.length, move |time| {
                match ease(time, blend.0, blend.1) {
                    0.0 => (self.pose)(time),
                    share => (self.pose)(time).mix(&(next.pose)(time - delay), share),
                }
            })
        }
    }

    fn holding(self, prop: impl Into<Option<Prop>>) -> Self {
        let prop = prop.into();
        Self { prop, ..self }
    }
}

/// What a movement needs of the camera.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An action of the arms, whose hands must be seen.
    Arms,
    /// The same, from the front, since left and right matter.
    Swipe,
    /// Needs a standing figure, seen whole.
    Body,
    /// The same, but not standing.
    Floor,
    /// Crosses the floor.
    Travel,
    /// Everyday movement in any framing.
    Anywhere,
    /// The same, and also seen in close-up.
    Face,
    /// Everyday movement of someone seated near the lens.
    Desk,
    /// Something other than a person changes the picture.
    Event(Disturbance),
}

impl Kind {
    pub fn needs_hand(self) -> bool {
        matches!(self, Self::Arms | Self::Swipe)
    }
}

type Maker = fn(&mut Rng, Pose) -> Motion;

pub struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    pub make: Maker,
    /// The share of standing figures that face the camera; the others face anywhere.
    pub frontal: f32,
    /// The heading that shows the movement best, in radians.
    pub best_heading: f32,
}

const fn action(name: &'static str, kind: Kind, make: Maker, frontal: f32, best: f32) -> Entry {
    Entry {
        name,
        kind,
        make,
        frontal,
        best_heading: best,
    }
}

const fn everyday(name: &'static str, kind: Kind, make: Maker) -> Entry {
    action(name, kind, make, 0.55, 0.0)
}

const fn event(name: &'static str, disturbance: Disturbance) -> Entry {
    everyday(name, Kind::Event(disturbance), posture::still)
}

const ACTION_ENTRIES: &[Entry] = &[
    action("wave", Kind::Arms, wave::wave, 0.4, 0.0),
    action("punch", Kind::Arms, punch::punch, 0.25, -0.95),
    action("clap", Kind::Arms, clap::clap, 0.85, 0.0),
    action("swipe-left", Kind::Swipe, swipe::left, 1.0, 0.0),
    action("swipe-right", Kind::Swipe, swipe::right, 1.0, 0.0),
    action("jumping-jack", Kind::Body, jump::jack, 0.8, 0.0),
    action("squat", Kind::Body, stoop::squat, 0.2, 0.8),
    action("jump", Kind::Body, jump::jump, 0.3, 0.0),
    action("bend", Kind::Body, stoop::bend, 0.0, 0.95),
    action("walk", Kind::Travel, walk::walk, 0.0, 1.57),
    action("lunge", Kind::Body, exercise::lunge, 0.5, 1.2),
    action("push-up", Kind::Floor, exercise::push_up, 0.3, 1.3),
];

const EVERYDAY_ENTRIES: &[Entry] = &[
    everyday("still", Kind::Anywhere, posture::still),
    everyday("talk", Kind::Face, talk::talk),
    everyday("nod", Kind::Face, talk::nod),
    everyday("shake-head", Kind::Face, talk::shake_head),
    everyday("look-around", Kind::Face, talk::look_around),
    everyday("laugh", Kind::Anywhere, talk::laugh),
    everyday("gesture", Kind::Anywhere, talk::gesture),
    everyday("explain", Kind::Anywhere, talk::explain),
    everyday("sign", Kind::Anywhere, talk::sign),
    everyday("sign-repeat", Kind::Anywhere, talk::sign_repeat),
    everyday("point", Kind::Anywhere, talk::point),
    everyday("raise-hand", Kind::Anywhere, talk::raise_hand),
    everyday("shrug", Kind::Anywhere, talk::shrug),
    everyday("scratch-head", Kind::Anywhere, fidget::scratch_head),
    everyday("rub-face", Kind::Face, fidget::rub_face),
    everyday("rub-arm", Kind::Anywhere, fidget::rub_arm),
    everyday("rub-hands", Kind::Anywhere, fidget::rub_hands),
    everyday("adjust-hair", Kind::Face, fidget::adjust_hair),
    everyday("adjust-glasses", Kind::Face, fidget::adjust_glasses),
    everyday("chin-on-hand", Kind::Anywhere, fidget::chin_on_hand),
    everyday("yawn", Kind::Anywhere, fidget::yawn),
    everyday("cough", Kind::Anywhere, fidget::cough),
    everyday("drink", Kind::Anywhere, handling::drink),
    everyday("eat", Kind::Face, handling::eat),
    everyday("brush-teeth", Kind::Face, handling::brush_teeth),
    everyday("type", Kind::Anywhere, handling::type_keys),
    everyday("fiddle", Kind::Anywhere, handling::fiddle),
    everyday("phone", Kind::Anywhere, handling::phone),
    everyday("check-watch", Kind::Anywhere, handling::check_watch),
    everyday("show-object", Kind::Anywhere, handling::show_object),
    everyday("reach", Kind::Anywhere, handling::reach),
    everyday("lean", Kind::Anywhere, posture::lean),
    everyday("swivel", Kind::Anywhere, posture::swivel),
    everyday("fold-arms", Kind::Anywhere, posture::fold_arms),
    everyday("hands-to-hips", Kind::Anywhere, posture::hands_to_hips),
    everyday("stretch", Kind::Anywhere, posture::stretch),
    everyday("shift-weight", Kind::Anywhere, posture::shift_weight),
    everyday("hand-signs", Kind::Desk, desk::hand_signs),
    everyday("wiggle-fingers", Kind::Desk, desk::wiggle_fingers),
    everyday("lean-in", Kind::Desk, desk::lean_in),
    everyday("leave", Kind::Desk, desk::leave),
    action("invented", Kind::Anywhere, invented::invented, 0.7, 0.0),
    everyday("turn", Kind::Body, posture::turn),
    everyday("step", Kind::Body, posture::step),
    everyday("kick", Kind::Body, posture::kick),
    event("camera-bump", Disturbance::Bump),
    event("camera-pan", Disturbance::Pan),
    event("light-switch", Disturbance::Switch),
    event("flicker", Disturbance::Flicker),
    event("curtain", Disturbance::Curtain),
    event("screen", Disturbance::Screen),
];

const fn names<const N: usize>(entries: &[Entry]) -> [&'static str; N] {
    let mut names = [""; N];
    let mut index = 0;
    while index < N {
        names[index] = entries[index].name;
        index += 1;
    }
    names
}

/// The actions to recognise.
pub const ACTIONS: &[&str] = &names::<{ ACTION_ENTRIES.len() }>(ACTION_ENTRIES);
/// Movements and events that are none of the actions.
pub const EVERYDAY: &[&str] = &names::<{ EVERYDAY_ENTRIES.len() }>(EVERYDAY_ENTRIES);

pub fn find(name: &str) -> Option<&'static Entry> {
    let mut entries = ACTION_ENTRIES.iter().chain(EVERYDAY_ENTRIES);
    entries.find(|entry| entry.name == name)
}
