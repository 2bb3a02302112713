//! What changes the picture but is no action fires nothing, and hides none.

use std::f32::consts::TAU;

use kinelet_puppet::Scene;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

use crate::clip::{Clip, WAVE, outline};

/// Films of someone who does nothing, in the studio and in cluttered rooms.
fn idle() -> impl Iterator<Item = Clip> {
    let rooms = (0..3).map(|seed| Clip::shoot(&Scene::random("still", u64::MAX - seed).unwrap()));
    rooms.chain([Clip::of(&["still"])])
}

#[track_caller]
fn assert_harmless(disturb: impl Fn(&Clip) -> Clip) {
    let fired = Vec::from_iter(idle().map(|clip| outline(&disturb(&clip).events())));
    assert_eq!(fired, [""; 4]);
    assert_eq!(outline(&disturb(&WAVE).events()), "+wave -wave");
}

/// `gain` takes the seconds from the clip's middle and the fraction of its height.
fn lit(clip: &Clip, gain: impl Fn(f32, f32) -> f32) -> Clip {
    clip.redrawn(|frame, x, y| {
        let time = frame as f64 / clip.fps - clip.seconds() / 2.0;
        let gain = gain(time as f32, y as f32 / clip.height as f32);
        (f32::from(clip.pixel(frame, x, y)) * gain) as u8
    })
}

#[test]
fn a_change_of_exposure() {
    assert_harmless(|clip| lit(clip, |time, _| if time < 0.0 { 1.0 } else { 0.5 }));
    assert_harmless(|clip| lit(clip, |time, _| 0.8 + 0.4 * time.clamp(-0.7, 0.7)));
}

#[test]
fn flicker() {
    assert_harmless(|clip| lit(clip, |time, _| 0.9 + 0.1 * (TAU * 3.0 * time).sin()));
}

#[test]
#[should_panic = r#"left: ["+walk -walk", "", "", ""]"#]
fn known_failure_the_bands_of_mains_light_fire_in_one_room_of_four() {
    let bands = |time: f32, y: f32| 0.95 + 0.04 * (TAU * (1.5 * time + 3.0 * y)).sin();
    assert_harmless(|clip| lit(clip, bands));
}

#[test]
fn sensor_noise() {
    assert_harmless(|clip| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        clip.redrawn(|frame, x, y| {
            let noise: f32 = random.sample(StandardNormal);
            (f32::from(clip.pixel(frame, x, y)) + 4.0 * noise) as u8
        })
    });
}

#[test]
fn a_bumped_camera() {
    assert_harmless(|clip| {
        clip.redrawn(|frame, x, y| {
            let since = (frame as f64 / clip.fps - clip.seconds() / 2.0).max(0.0) as f32;
            let swing = 3.0 * (1.0 - (-5.0 * since).exp() * (TAU * 4.0 * since).cos());
            clip.pixel(
                frame,
                x + (swing / 2.0).round() as usize,
                y + swing.round() as usize,
            )
        })
    });
}

#[test]
fn a_swaying_camera() {
    assert_harmless(|clip| {
        clip.redrawn(|frame, x, y| {
            let sway = |hertz: f32, side: usize| {
                0.02 * side as f32 * (1.0 + (TAU * hertz * frame as f32 / clip.fps as f32).sin())
            };
            let (right, down) = (sway(0.7, clip.width), sway(0.45, clip.height));
            let mix = |one: f32, other: f32, shift: f32| one + shift.fract() * (other - one);
            let at = |dx, dy| clip.pixel(frame, x + right as usize + dx, y + down as usize + dy);
            let along = |dy| mix(at(0, dy).into(), at(1, dy).into(), right);
            mix(along(0), along(1), down).round() as u8
        })
    });
}

#[test]
fn leaves_that_sway_in_the_left_fifth() {
    assert_harmless(|clip| {
        clip.redrawn(|frame, x, y| {
            let sway = 2.0 * (TAU * 0.9 * frame as f32 / clip.fps as f32 + y as f32 / 25.0).sin();
            let leaf = ((x as f32 + sway) / 2.2).sin() * (y as f32 / 3.1).sin();
            match x < clip.width / 5 {
                true => (110.0 + 80.0 * leaf) as u8,
                false => clip.pixel(frame, x, y),
            }
        })
    });
}

#[test]
fn none_of_24_drawn_disturbances_in_other_rooms_fires() {
    let mut fired = Vec::new();
    for name in ["camera-bump", "light-switch", "flicker"] {
        let scenes = (0..).map(|seed| (seed, Scene::random(name, u64::MAX - seed).unwrap()));
        // A passer-by rightly fires `walk`.
        for (seed, scene) in scenes.filter(|(_, scene)| !scene.has_passer_by()).take(8) {
            let events = Clip::shoot(&scene).events();
            fired.extend(
                events
                    .first()
                    .map(|event| format!("{name} {seed}: {}", event.label())),
            );
        }
    }
    assert_eq!(fired, [""; 0]);
}

#[test]
fn a_passer_by_neither_hides_the_action_nor_fires() {
    let (walk, empty) = (Clip::of(&["walk"]), empty_studio());
    for action in ["wave", "jumping-jack"] {
        let clip = Clip::of(&[action]);
        // At half the size, behind the one who acts.
        let crowded = clip.redrawn(|frame, x, y| {
            let (near, place) = (
                clip.pixel(frame, x, y),
                (2 * x).checked_sub(20).zip((2 * y).checked_sub(50)),
            );
            let far = place.map(|(x, y)| (walk.pixel(frame + 20, x, y), empty.pixel(0, x, y)));
            match far {
                Some((far, wall))
                    if far.abs_diff(wall) > 12 && near.abs_diff(empty.pixel(0, x, y)) <= 12 =>
                {
                    far
                }
                _ => near,
            }
        });
        assert!(crowded.frames != clip.frames);
        assert_eq!(outline(&crowded.events()), format!("+{action} -{action}"));
    }
}

/// The median of a walk leaves out the walker.
fn empty_studio() -> Clip {
    let walk = Clip::of(&["walk"]);
    let one_frame = Clip {
        frames: walk.frames[..1].to_vec(),
        ..walk
    };
    one_frame.redrawn(|_, x, y| {
        let mut levels = Vec::from_iter(walk.frames.iter().map(|frame| frame[y * walk.width + x]));
        *levels.select_nth_unstable(walk.frames.len() / 2).1
    })
}
