//! Video as people have it gives the frames of a clean clip, or a message.

use std::fs;

use kinelet_cli::data::Clip;
use kinelet_cli::video::{self, GreyFrame};

use crate::support::Scratch;

/// `clean.mp4`: two seconds at 25 frames a second, with no symmetry in space or time.
fn with_clean_clip() -> (Scratch, Vec<GreyFrame>) {
    let scratch = Scratch::new();
    scratch.ffmpeg("-f lavfi -i testsrc2=s=128x96:r=25:d=2,gblur=sigma=2 -crf 5 -g 10 clean.mp4");
    let frames = frames(&scratch, "clean.mp4");
    (scratch, frames)
}

fn frames(scratch: &Scratch, name: &str) -> Vec<GreyFrame> {
    video::frames(&Clip::whole(scratch.path(name))).unwrap()
}

fn refusal(clip: &Clip) -> String {
    format!(
        "{:#}",
        video::frames(clip).map(|frames| frames.len()).unwrap_err()
    )
}

#[track_caller]
fn assert_alike(found: &[GreyFrame], expected: &[GreyFrame], name: &str) {
    assert_eq!(found.len(), expected.len(), "{name}");
    for (a, b) in found.iter().zip(expected) {
        assert_eq!((a.width, a.height), (b.width, b.height), "{name}");
        assert!(
            (a.seconds - b.seconds).abs() < 0.002,
            "{name}: {} s for {} s",
            a.seconds,
            b.seconds
        );
        let error: usize = a
            .pixels
            .iter()
            .zip(&b.pixels)
            .map(|(a, b)| usize::from(a.abs_diff(*b)))
            .sum();
        let mean = error as f64 / a.pixels.len() as f64;
        assert!(mean < 2.0, "{name}: {mean} grey levels off");
    }
}

#[test]
fn frames_span_black_to_white_and_carry_their_times() {
    let scratch = Scratch::new();
    scratch.ffmpeg(
        "-f lavfi -i color=black:s=33x17:r=10:d=1,format=yuv444p,negate=enable=gte(n\\,5) odd.mkv",
    );
    let frames = frames(&scratch, "odd.mkv");
    let times: Vec<_> = frames.iter().map(|frame| frame.seconds).collect();
    assert_eq!(
        times,
        (0..10).map(|n| f64::from(n) / 10.0).collect::<Vec<_>>()
    );
    assert_eq!((frames[0].pixels[0], frames[9].pixels[0]), (0, 255));
}

#[test]
fn every_level_of_limited_range_is_stretched_as_ffmpeg_would() {
    let scratch = Scratch::new();
    let frame = [&b"FRAME\n"[..], &Vec::from_iter(0..=255), &[128; 128]].concat();
    scratch.write(
        "ramp.y4m",
        [&b"YUV4MPEG2 W16 H16 F25:1 C420jpeg\n"[..], &frame, &frame].concat(),
    );
    scratch.ffmpeg("-i ramp.y4m -frames:v 1 -pix_fmt gray -f rawvideo grey");
    assert_eq!(frames(&scratch, "ramp.y4m")[0].pixels, scratch.read("grey"));
}

#[test]
fn every_encoding_gives_the_clean_frames() {
    let (scratch, clean) = with_clean_clip();
    let encodings = [
        ("10-bit.mkv", "-pix_fmt yuv420p10le -c:v ffv1"),
        (
            "full.mp4",
            "-vf scale=out_range=full -pix_fmt yuvj420p -crf 5",
        ),
        (
            "full-10-bit.mkv",
            "-vf scale=out_range=full -color_range pc -pix_fmt yuv420p10le -c:v ffv1",
        ),
        ("anamorphic.mp4", "-vf scale=96:96 -crf 5"),
        (
            "interlaced.mp4",
            "-vf setfield=tff -flags +ildct+ilme -crf 5",
        ),
        ("no-duration.webm", "-c:v libvpx -crf 4 -b:v 2M -live 1"),
        ("late-start.ts", "-c copy"),
        ("webcam.avi", "-c:v mjpeg -pix_fmt yuvj422p -q 1"),
        ("webcam.nut", "-c:v rawvideo -pix_fmt yuyv422"),
        (
            "full.webm",
            "-vf scale=out_range=full -color_range pc -c:v libvpx-vp9 -lossless 1 -cpu-used 8",
        ),
        ("sideways.mp4", "-vf transpose=clock -crf 5"),
        ("grey.gif", "-vf format=gray"),
        ("odd-size.mkv", "-vf format=gray,crop=127:95:0:0 -c:v ffv1"),
        ("odd-colour.mkv", "-s 127x95 -c:v ffv1"),
        ("frames/%d.PNG", "-vf format=gray"),
    ];
    fs::create_dir(scratch.path("frames")).unwrap();
    let outputs = encodings.map(|(name, options)| format!("{options} {name}"));
    scratch.ffmpeg(&format!("-i clean.mp4 {}", outputs.join(" ")));
    scratch.rotate("sideways.mp4", "phone.mp4");
    fs::rename(scratch.path("frames"), scratch.path("it's frames")).unwrap();
    scratch.write("it's frames/Thumbs.db", "x");

    let names = encodings[..10].iter().map(|(name, _)| *name).chain([
        "phone.mp4",
        "grey.gif",
        "it's frames",
    ]);
    let clips: Vec<_> = names.map(|name| Clip::whole(scratch.path(name))).collect();
    video::check(&clips).unwrap();
    for clip in &clips {
        assert_alike(&video::frames(clip).unwrap(), &clean, &clip.to_string());
    }
    assert_eq!(frames(&scratch, "odd-colour.mkv").len(), clean.len());
    let odd = &frames(&scratch, "odd-size.mkv")[0];
    assert_eq!(
        (odd.width, odd.height, &odd.pixels[127..254]),
        (127, 95, &clean[0].pixels[128..255])
    );
}

#[test]
fn a_variable_frame_rate_keeps_its_times() {
    let (scratch, clean) = with_clean_clip();
    scratch
        .ffmpeg("-i clean.mp4 -vf select=lt(n\\,10)+not(mod(n\\,7)) -fps_mode vfr -crf 5 vfr.mkv");
    let kept = clean
        .into_iter()
        .enumerate()
        .filter(|(n, _)| *n < 10 || n % 7 == 0);
    assert_alike(
        &frames(&scratch, "vfr.mkv"),
        &kept.map(|(_, frame)| frame).collect::<Vec<_>>(),
        "vfr",
    );
}

#[test]
fn a_span_holds_its_own_frames_timed_from_its_start() {
    let (scratch, mut clean) = with_clean_clip();
    scratch.ffmpeg("-stream_loop 9 -i clean.mp4 -c copy long.mp4 -c copy long.ts -c copy long.mkv");
    clean.iter_mut().for_each(|frame| frame.seconds -= 0.6);
    for name in ["long.mp4", "long.mkv", "long.ts"] {
        let span = |start, end| Clip {
            start: Some(start),
            end,
            ..Clip::whole(scratch.path(name))
        };
        for (start, end) in [(0.6, 1.2), (16.6, 17.2)] {
            assert_alike(
                &video::frames(&span(start, Some(end))).unwrap(),
                &clean[15..30],
                name,
            );
        }
        let message = refusal(&span(90.0, None));
        assert!(
            message.contains("(from 90 s)") && message.contains("Check that start and end"),
            "{message}"
        );
    }
}

#[test]
fn clips_decoded_together_equal_clips_decoded_alone() {
    let (scratch, _) = with_clean_clip();
    // One is too long to be stored, and one changes size midway.
    scratch.ffmpeg("-f lavfi -i color=s=1280x720:d=1.2 large.mp4");
    scratch.ffmpeg("-i clean.mp4 -c copy a.h264 -s 64x48 b.h264");
    scratch.write(
        "resized.h264",
        ["a.h264", "b.h264"].map(|name| scratch.read(name)).concat(),
    );
    let whole = |name| Clip::whole(scratch.path(name));
    let span = Clip {
        start: Some(1.0),
        ..whole("clean.mp4")
    };
    let clips = [
        whole("clean.mp4"),
        whole("large.mp4"),
        span,
        whole("resized.h264"),
        whole("clean.mp4"),
        whole("a.h264"),
    ];
    let one_core = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let together = one_core
        .install(|| video::map("Decoding", &clips, |_, video| video.collect()))
        .unwrap();
    assert!(
        together[3].len() >= 99,
        "ffmpeg may lose one frame at the change"
    );
    for (clip, frames) in clips.iter().zip(together) {
        assert!(frames == video::frames(clip).unwrap(), "{clip}");
    }
}

#[test]
fn what_is_not_a_whole_video_is_refused_with_the_cause() {
    let (scratch, _) = with_clean_clip();
    scratch.ffmpeg("-i clean.mp4 -c copy -movflags faststart fast.mp4 -c copy clean.mkv clean.avi -frames:v 1 still.png");
    scratch.ffmpeg("-f lavfi -i sine=d=1 sound.wav");
    scratch.write("empty.mp4", "");
    scratch.write("text.avi", "not a video");
    let mut cases = vec![
        ("gone.mp4".to_owned(), "does not exist"),
        ("empty.mp4".into(), "is empty"),
        ("text.avi".into(), "cannot decode it"),
        ("sound.wav".into(), "no video track"),
    ];
    for name in ["clean.mp4", "fast.mp4", "clean.mkv", "clean.avi"] {
        let bytes = scratch.read(name);
        scratch.write(&format!("cut-{name}"), &bytes[..bytes.len() * 2 / 3]);
        cases.push((format!("cut-{name}"), "cut short"));
    }
    let clips: Vec<_> = cases
        .iter()
        .map(|(name, _)| Clip::whole(scratch.path(name)))
        .collect();
    let checked = format!("{:#}", video::check(&clips).unwrap_err());
    for (clip, (name, cause)) in clips.iter().zip(&cases) {
        let names_it = |line: &str| line.contains(name) && line.contains(cause);
        assert!(checked.lines().any(names_it), "{name}: {checked}");
        let decoded = refusal(clip);
        assert!(names_it(&decoded), "{decoded}");
    }
    assert!(refusal(&Clip::whole(scratch.path("still.png"))).contains("still picture"));
}

#[test]
fn video_of_any_size_and_kind_gives_the_same_action() {
    let scratch = Scratch::with_model();
    let encodings = [
        (
            "4k.mp4",
            "-t 1.6 -vf pad=128:72:16:0,scale=3840:2160 -sws_flags fast_bilinear -preset ultrafast -pix_fmt yuv420p",
        ),
        (
            "fields.mp4",
            "-vf fps=30,scale=192:144,interlace -flags +ildct+ilme -pix_fmt yuv420p",
        ),
        ("uneven.mkv", "-vf select=mod(n\\,4) -fps_mode vfr"),
        ("recorder.webm", "-c:v libvpx -b:v 1M -live 1"),
        ("CLIP.GIF", ""),
    ];
    let outputs = encodings.map(|(name, options)| format!("{options} {name}"));
    scratch.ffmpeg(&format!("-i new/sway/p4.y4m {}", outputs.join(" ")));
    let names = encodings.map(|(name, _)| name).join(" ");
    let lines = scratch.json(&format!("predict -m model.kinelet {names}"));
    assert_eq!(
        lines.iter().map(|line| &line["label"]).collect::<Vec<_>>(),
        ["sway"; 5]
    );
}

#[test]
fn several_series_of_frames_are_not_played_as_one() {
    let (scratch, _) = with_clean_clip();
    for (folder, names) in [
        ("flow", ["img_%d", "flow_x_%d"]),
        ("rig", ["cam1_%d", "cam2_%d"]),
    ] {
        fs::create_dir(scratch.path(folder)).unwrap();
        let outputs = names.map(|name| format!("{folder}/{name}.png"));
        scratch.ffmpeg(&format!("-i clean.mp4 {}", outputs.join(" ")));
        assert!(refusal(&Clip::whole(scratch.path(folder))).contains("several series"));
    }
}

#[test]
fn of_two_video_streams_the_default_one_is_read() {
    let (scratch, clean) = with_clean_clip();
    scratch.ffmpeg("-f lavfi -i color=s=128x96:d=2 -i clean.mp4 -map 0 -map 1 -c:v ffv1 -disposition:0 0 -disposition:1 default two.mkv");
    let clips = ["two.mkv", "clean.mp4", "two.mkv"].map(|name| Clip::whole(scratch.path(name)));
    for frames in video::map("Decoding", &clips, |_, video| video.collect()).unwrap() {
        let frames: Vec<_> = frames;
        assert_alike(&frames, &clean, "two.mkv");
    }
}
