//! From what a drawn scene is known to show to what the network should say at each tick.

use kinelet::research::Target;
use kinelet_puppet::{ACTIONS, Act, EVERYDAY, Joints, Scene};

/// Ticks of stillness after each clip, as when a video freezes or a hand stops out of view.
const STILL_TICKS: usize = 5;
/// An action's ticks share about this much weight, where a tick of `none` has 1.
const ACTION_WEIGHT: f32 = 14.0;
/// The ticks over which there must have been movement for an answer to be required.
const RECENT_TICKS: usize = 8;

/// Whether it fires once, as its stroke ends.
pub fn is_gesture(action: &str) -> bool {
    action.starts_with("swipe")
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Wrong,
    /// It has begun but could be something else, or it has just ended.
    Allowed,
    Required,
}

fn answer(act: &Act, time: f32) -> Answer {
    let within = |from: f32, to: f32| (from..=to).contains(&time);
    let (allowed, required) = if is_gesture(act.name) {
        let near_end = |from, to| act.beats.iter().any(|&end| within(end + from, end + to));
        // The first stroke may have been all but over when the video began.
        (near_end(-0.1, 0.55), near_end(0.08, 0.35) && time > 0.4)
    } else {
        let (from, to) = act.span;
        // An answer is asked for before it is certain, so that early scores are fair odds.
        // But half a wave is also how a swipe begins.
        let share = if act.name == "wave" { 0.6 } else { 0.3 };
        let wait = (act.evident - from).min(0.14 + share * (act.evident - from));
        // A video that begins in the middle of an action needs as long.
        let evident = (from + wait).max(wait.clamp(0.3, 1.0));
        (within(from - 0.1, to + 0.45), within(evident, to))
    };
    match (allowed, required) {
        (_, true) => Answer::Required,
        (true, _) => Answer::Allowed,
        _ => Answer::Wrong,
    }
}

/// `strengths` say how much was seen to move at each tick, of which there are `rate` a second.
pub fn targets(scene: &Scene, strengths: &[f32], rate: f32) -> Vec<Target> {
    let bit = |name: &str| {
        ACTIONS
            .iter()
            .position(|&action| action == name)
            .map(|at| 1 << at)
    };
    let none: u32 = 1 << ACTIONS.len();
    let passing = bit("walk").filter(|_| scene.has_passer_by()).unwrap_or(0);
    let target = |tick: usize| {
        let (time, is_filmed) = (tick as f32 / rate, tick < strengths.len());
        let recent = strengths.iter().take(tick + 1).rev().take(RECENT_TICKS);
        // A held squat is still a squat.
        let is_held = |act: &Act| {
            act.phase(time).is_some_and(|phase| phase.fract() == 0.5)
                && time > act.evident
                && act.beats[0] > 0.3
        };
        let is_seen = is_filmed
            && (recent.sum::<f32>() > 0.2 * RECENT_TICKS as f32
                || scene.acts().iter().any(is_held));
        let mut target = Target {
            accepted: none | passing,
            weight: 1.0,
            ..Target::default()
        };
        for act in scene.acts() {
            let own = bit(act.name).unwrap_or(0);
            // What went on as the video froze may still be named.
            let frozen_at = time.min((strengths.len() - 1) as f32 / rate);
            match answer(act, frozen_at) {
                Answer::Required if is_seen && own != 0 => target.accepted = own,
                Answer::Wrong => {}
                _ => target.accepted |= own,
            }
            if is_seen && own != 0 && (act.span.0..act.span.1 + 0.3).contains(&time) {
                target.phase = act.phase(time).map(|phase| (own.ilog2() as usize, phase));
            }
            if is_seen && (act.span.0 + 0.2..act.span.1 + 0.2).contains(&time) {
                let number = ACTIONS
                    .iter()
                    .chain(EVERYDAY)
                    .position(|&name| name == act.name);
                target.movement = number.map(|number| number as u16);
            }
        }
        if is_seen {
            let joints = scene.joints([time, time - STEP, time - LAG]);
            target.values = joints.map(posture).unwrap_or_default();
        }
        target
    };
    let mut targets = Vec::from_iter((0..strengths.len() + STILL_TICKS).map(target));
    let is_required = |target: &Target| target.accepted & none == 0;
    let required = targets.iter().filter(|target| is_required(target)).count();
    for target in targets.iter_mut().filter(|target| is_required(target)) {
        target.weight = (ACTION_WEIGHT / required as f32).clamp(0.6, 2.5);
    }
    targets
}

/// The seconds over which speeds are measured, and how far back the hands are remembered.
const STEP: f32 = 0.13;
const LAG: f32 = 0.45;

/// Where the hands, the head and the feet are and how they move, in units of their usual range.
fn posture([now, before, earlier]: [Joints; 3]) -> Vec<f32> {
    let mut values = Vec::new();
    let mut add = |to: [f32; 3], from: [f32; 3], axes: usize, unit: f32| {
        values.extend((0..axes).map(|axis| (to[axis] - from[axis]) / unit));
    };
    for side in 0..2 {
        add(now.hands[side], now.chest, 3, 0.25);
        add(now.hands[side], before.hands[side], 2, 0.6 * STEP);
        add(earlier.hands[side], earlier.chest, 2, 0.25);
        add(now.feet[side], before.feet[side], 2, 0.6 * STEP);
    }
    add(now.head, before.head, 2, 0.4 * STEP);
    add(now.pelvis, before.pelvis, 2, 0.4 * STEP);
    add(now.head, now.pelvis, 2, 0.3);
    values
}
