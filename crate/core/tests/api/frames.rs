//! The same scene gives the same action, whatever the camera's rate, size and pixel format.

use kinelet::{Event, Frame, PixelFormat};
use kinelet_puppet::Script;

use crate::clip::{Clip, WAVE, assert_refused, only_action, outline, play, recognizer, script};

#[track_caller]
fn assert_alike(found: &[Event], expected: &[Event], case: &str) {
    assert_eq!(outline(found), outline(expected), "{case}");
    let (a, b) = (only_action(found), only_action(expected));
    let is_near = (a.0 - b.0).abs() < 0.3 && (a.1 - b.1).abs() < 0.3 && a.2.abs_diff(b.2) <= 1;
    assert!(is_near, "{case}: {a:?} for {b:?}");
}

#[test]
fn twelve_and_sixty_frames_a_second_show_the_same_action() {
    for action in ["wave", "jumping-jack", "bend"] {
        let [slow, fast] = [12, 60].map(|fps| {
            Clip::shoot(
                &Script {
                    fps,
                    ..script(&[action])
                }
                .scene()
                .unwrap(),
            )
            .events()
        });
        assert_eq!(outline(&fast), format!("+{action} -{action}"));
        assert_alike(&slow, &fast, action);
    }
}

#[test]
fn any_size_and_aspect_shows_the_same_action() {
    for (width, height) in [(640, 480), (427, 241), (180, 320), (107, 80)] {
        let scene = Script {
            width,
            height,
            ..script(&["wave"])
        }
        .scene()
        .unwrap();
        let case = format!("{width}×{height}");
        assert_alike(&Clip::shoot(&scene).events(), &WAVE.events(), &case);
    }
}

#[test]
fn every_pixel_format_shows_the_same_action() {
    // Tinted, so that exchanging red and blue would show; the fourth byte and the padding flicker.
    let tinted = |grey: u8| [grey, grey, grey / 2];
    let encode = |format, grey: u8, litter: u8| match (format, tinted(grey)) {
        (PixelFormat::Grey, _) => vec![grey],
        (PixelFormat::VideoLuma, _) => vec![16 + (u16::from(grey) * 219 / 255) as u8],
        (PixelFormat::Rgba, [red, green, blue]) => vec![red, green, blue, litter],
        (PixelFormat::Bgra, [red, green, blue]) => vec![blue, green, red, litter],
        (PixelFormat::Rgb, [red, green, blue]) => vec![red, green, blue],
        (PixelFormat::Bgr, [red, green, blue]) => vec![blue, green, red],
    };
    use PixelFormat::{Bgr, Bgra, Grey, Rgb, Rgba, VideoLuma};
    let [grey, luma, rgba, bgra, rgb, bgr] =
        [Grey, VideoLuma, Rgba, Bgra, Rgb, Bgr].map(|format| {
            let frames = WAVE.frames.iter().enumerate().map(|(index, frame)| {
                let litter = (index * 97) as u8;
                let rows = frame.chunks(WAVE.width).flat_map(|row| {
                    let pixels = row.iter().flat_map(|&grey| encode(format, grey, litter));
                    pixels.chain([litter; 7])
                });
                Vec::from_iter(rows)
            });
            let frames = Vec::from_iter(frames);
            let timed = frames.iter().zip(WAVE.timed()).map(|(bytes, (_, time))| {
                let stride = bytes.len() / WAVE.height;
                let frame = Frame::with_stride(bytes, WAVE.width, WAVE.height, stride, format);
                (frame.unwrap(), time)
            });
            play(&mut recognizer(), timed)
        });
    assert_eq!(grey, WAVE.events());
    assert_alike(&luma, &grey, "limited range");
    assert_alike(&rgba, &grey, "RGBA");
    assert_eq!([&bgra, &rgb, &bgr], [&rgba; 3]);
}

#[test]
fn a_turned_or_mirrored_frame_is_seen_upright() {
    let mut lying = WAVE.clone();
    for quarter_turns in 1..4 {
        let (width, height) = (lying.height, lying.width);
        let anticlockwise = Clip {
            width,
            height,
            ..lying.clone()
        };
        lying = anticlockwise.redrawn(|frame, x, y| lying.pixel(frame, height - 1 - y, x));
        let frames = lying
            .timed()
            .map(|(frame, time)| (frame.rotated(quarter_turns), time));
        assert_eq!(
            play(&mut recognizer(), frames),
            WAVE.events(),
            "{quarter_turns}"
        );
    }
    let mirrored = WAVE.mirrored();
    let frames = mirrored
        .timed()
        .map(|(frame, time)| (frame.mirrored(), time));
    assert_eq!(play(&mut recognizer(), frames), WAVE.events());
}

#[test]
fn the_smallest_and_thinnest_frames_are_taken() {
    let bytes = Vec::from_iter((0..5 * Frame::MAX_SIDE).map(|at| (at * at / 7) as u8));
    for (width, height) in [(1, 1), (2, 3), (Frame::MAX_SIDE, 1), (1, Frame::MAX_SIDE)] {
        for format in [PixelFormat::Grey, PixelFormat::Rgba] {
            let mut recognizer = recognizer();
            for index in 0..20 {
                let frame = Frame::new(&bytes[4 * index..], width, height, format).unwrap();
                recognizer.push(&frame, index as f64 / 15.0).unwrap();
            }
            assert!((recognizer.scores().iter().sum::<f32>() - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn a_bad_frame_is_refused_with_the_cause() {
    let (bytes, grey) = ([0; 100], PixelFormat::Grey);
    assert_refused(Frame::new(&bytes, 0, 10, grey), "each side");
    assert_refused(
        Frame::new(&bytes, usize::MAX, 1, PixelFormat::Rgba),
        "each side",
    );
    assert_refused(
        Frame::new(&bytes, 10, 10, PixelFormat::Rgba),
        "take 400 bytes",
    );
    assert_refused(Frame::with_stride(&bytes, 10, 10, 9, grey), "stride");
    assert_refused(
        Frame::with_stride(&bytes, 10, 10, usize::MAX, grey),
        "there are 100",
    );
}
