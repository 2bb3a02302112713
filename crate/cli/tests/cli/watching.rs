//! `watch` on pipes, cameras and several sources.

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use kinelet_cli::data::Clip;
use kinelet_cli::video::{self, Source};
use kinelet_cli::watching::{Arrival, Feed, Stop, clock};

use crate::rtsp::{self, LOGIN, Showing};
use crate::running::{Running, eventually, outline};
use crate::support::Movement::{self, Bounce, Still, Sway};
use crate::support::{Scratch, film, json_lines, refuse, succeed};

const WATCH: &str = "watch -m model.kinelet --json";

fn with_scene() -> Scratch {
    let scratch = Scratch::with_model();
    scratch.write("scene.y4m", film(&[Still, Sway, Still, Bounce], 4));
    scratch
}

pub fn showing(scratch: &Scratch, movements: &[Movement], size: &str) -> Showing {
    scratch.write("showing.y4m", film(movements, 4));
    scratch.ffmpeg(&format!("-y -i showing.y4m -s {size} sized.y4m"));
    let frames = video::frames(&Clip::whole(scratch.path("sized.y4m"))).unwrap();
    Showing {
        frames,
        speed: 1.0,
        stalls: false,
    }
}

#[test]
fn standard_input_gives_the_events_of_the_file() {
    let scratch = with_scene();
    let mut piped = Running::start(scratch.kinelet(&format!("{WATCH} -")).stdin(Stdio::piped()));
    let mut input = piped.process.stdin.take().unwrap();
    input.write_all(&scratch.read("scene.y4m")).unwrap();
    drop(input);
    assert_eq!(
        piped.finish(),
        scratch.json("watch -m model.kinelet scene.y4m")
    );

    // Its index is at its end, so it can be read only by seeking.
    scratch.ffmpeg("-i scene.y4m -qp 0 scene.mp4");
    let file = File::open(scratch.path("scene.mp4")).unwrap();
    let redirected = succeed(scratch.kinelet(&format!("{WATCH} -")).stdin(file));
    assert_eq!(
        outline(&json_lines(&redirected.stdout)),
        "+sway -sway +bounce -bounce"
    );
    refuse(
        &mut scratch.kinelet("watch -"),
        &["standard input", "cannot decode"],
    );
    refuse(&mut scratch.kinelet("watch - -"), &["Give - once"]);
}

#[test]
fn a_video_at_a_web_address_is_read_once() {
    let scratch = with_scene();
    scratch.ffmpeg("-i scene.y4m -c:v ffv1 scene.mkv");
    let (listener, video) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        scratch.read("scene.mkv"),
    );
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        assert!(client.read(&mut [0; 4096]).unwrap() > 0);
        write!(
            client,
            "HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n",
            video.len()
        )
        .unwrap();
        client.write_all(&video).unwrap();
    });
    let mut command = scratch.kinelet(&format!("{WATCH} http://{address}/scene.mkv"));
    let events = Running::start(command.env_remove("http_proxy")).finish();
    assert_eq!(events, scratch.json("watch -m model.kinelet scene.mkv"));
}

#[test]
fn a_camera_may_stall_end_and_come_back_at_another_size() {
    let scratch = Scratch::with_model();
    let port = rtsp::serve(vec![
        Showing {
            stalls: true,
            ..showing(&scratch, &[Still, Sway], "96x72")
        },
        showing(&scratch, &[Still], "96x72"),
        showing(&scratch, &[Still, Bounce, Bounce, Bounce], "192x144"),
    ]);
    let address = format!("rtsp://{LOGIN}@127.0.0.1:{port}/live?token=s3cret");
    let mut watch = Running::start(&mut scratch.kinelet(&format!("{WATCH} {address}")));
    watch.await_events(3);
    let events = watch.stop("TERM");
    assert_eq!(outline(&events), "+sway -sway +bounce -bounce");
    assert!(events.iter().map(|event| event["at"].as_f64()).is_sorted());
    let messages = watch.messages();
    for part in [
        "no picture for 5 s",
        "again in 0.",
        &format!("127.0.0.1:{port}"),
    ] {
        assert!(messages.contains(part), "{messages}");
    }
    assert!(!messages.contains("s3cret"), "{messages}");
}

#[test]
fn a_burst_of_frames_keeps_its_movement() {
    let scratch = with_scene();
    scratch.ffmpeg("-i scene.y4m -qp 0 -pix_fmt yuv420p scene.ts");
    let (listener, video) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        scratch.read("scene.ts"),
    );
    let address = listener.local_addr().unwrap();
    let mut watch = Running::start(&mut scratch.kinelet(&format!("{WATCH} tcp://{address}")));
    listener.accept().unwrap().0.write_all(&video).unwrap();
    watch.await_events(4);
    let events = watch.stop("TERM");
    assert_eq!(outline(&events), "+sway -sway +bounce -bounce");
    assert_eq!(events[0]["start"], events[1]["start"]);
}

#[test]
fn a_backlog_in_the_network_is_dropped() {
    let scratch = Scratch::with_model();
    let slow = Showing {
        speed: 0.3,
        ..showing(&scratch, &[Still; 4], "96x72")
    };
    let address = format!("rtsp://{LOGIN}@127.0.0.1:{}/", rtsp::serve(vec![slow]));
    let mut watch = Running::start(&mut scratch.kinelet(&format!("{WATCH} {address}")));
    watch.await_message("fallen 5 s behind");
    assert_eq!(outline(&watch.stop("INT")), "");
}

#[test]
fn frames_that_are_not_taken_in_time_are_dropped() {
    let scratch = with_scene();
    let source = Source::File(scratch.path("scene.y4m"));
    let feed = Feed::open(&[source], true, &Stop::default()).unwrap();
    let mut times = feed.filter_map(|arrival| match arrival.unwrap() {
        Arrival::Frame(shot) => Some(shot.grey.seconds),
        _ => None,
    });
    let first = times.next().unwrap();
    thread::sleep(Duration::from_secs(5));
    let next = times.next().unwrap();
    assert!(
        next > first + 3.0 && next <= clock::now(),
        "{first}, {next}"
    );
}

#[test]
fn a_fault_in_an_address_is_named_without_its_password() {
    let scratch = Scratch::with_model();
    let port = rtsp::serve(vec![showing(&scratch, &[Still], "96x72")]);
    let address = format!("rtsp://admin:wr0ng@127.0.0.1:{port}/pwd=wr0ng");
    for (arguments, cause) in [
        (format!("watch {address}"), "refused the login"),
        (
            format!("watch {}", address.replace("rtsp", "rstp")),
            "does not understand",
        ),
        (
            format!("watch x.mp4 --sensitivity {address}"),
            "invalid value",
        ),
        (format!("predict {address}"), "does not exist"),
        (
            format!("watch x.mp4 --name a --mqtt {address}"),
            "mqtt://HOST",
        ),
        ("watch /dev/video-absent".into(), "no such device"),
    ] {
        let output = refuse(&mut scratch.kinelet(&arguments), &[cause]);
        assert!(
            !String::from_utf8_lossy(&output.stderr).contains("wr0ng"),
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_quiet_watch() {
    let scratch = Scratch::new();
    let mut command = scratch.kinelet("watch - --live");
    let mut watch = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    drop(watch.stdout.take());
    let ended = eventually(|| watch.try_wait().unwrap().is_some());
    assert!(watch.wait().unwrap().success() && ended);
}

#[track_caller]
fn assert_one_account(options: &str) {
    let scratch = with_scene();
    scratch.write("other.y4m", film(&[Still, Sway, Still, Bounce], 2));
    scratch.write("short.y4m", film(&[Still, Sway], 0));
    scratch.ffmpeg("-i other.y4m -r 30 -s 192x144 large.y4m");
    let events = scratch.json(&format!(
        "watch -m model.kinelet short.y4m scene.y4m large.y4m {options}"
    ));
    assert_eq!(outline(&events), "+sway -sway +bounce -bounce");
    refuse(
        &mut scratch.kinelet("watch scene.y4m gone.mp4"),
        &["gone.mp4", "does not exist"],
    );
}

#[test]
fn several_sources_give_one_account() {
    assert_one_account("--fuse");
}

#[test]
#[should_panic = "does not move in step"]
fn known_failure_views_of_other_lengths_and_rates_are_taken_for_unrelated() {
    assert_one_account("");
}

#[test]
fn unrelated_videos_are_sent_to_segments() {
    let scratch = with_scene();
    scratch.write("other.y4m", film(&[Bounce, Still, Still, Still], 1));
    let videos = "-m model.kinelet scene.y4m other.y4m";
    refuse(
        &mut scratch.kinelet(&format!("watch {videos}")),
        &["kinelet segments", "--fuse"],
    );
    scratch.run(&format!("watch {videos} --fuse"));
    let table = scratch.run(&format!("segments {videos}"));
    let rows = table
        .lines()
        .map(|row| Vec::from_iter(row.split(',').take(2)).join(" "));
    assert_eq!(
        Vec::from_iter(rows),
        [
            "path label",
            "scene.y4m sway",
            "scene.y4m bounce",
            "other.y4m bounce"
        ]
    );
}

#[test]
fn the_annotated_copy_keeps_a_frozen_stretch() {
    let scratch = with_scene();
    scratch.ffmpeg(
        "-i scene.y4m -vf select=not(between(t\\,6\\,8.9)) -fps_mode vfr -c:v ffv1 gap.mkv",
    );
    scratch.run("watch -m model.kinelet gap.mkv --annotate copy.mp4");
    let frames = video::frames(&Clip::whole(scratch.path("copy.mp4"))).unwrap();
    let last = frames.last().unwrap().seconds;
    assert!((11.8..12.0).contains(&last), "{last}");
}

#[test]
fn the_annotated_copy_shows_points_and_the_action() {
    let scratch = with_scene();
    let plain = scratch.run("watch -m model.kinelet scene.y4m");
    assert_eq!(
        scratch.run("watch -m model.kinelet scene.y4m --annotate a:copy.mp4"),
        plain
    );
    scratch.ffmpeg("-i file:a:copy.mp4 -r 1 -pix_fmt rgb24 -f rawvideo seconds.rgb");
    let frames = video::frames(&Clip::whole(scratch.path("a:copy.mp4"))).unwrap();
    assert!((358..=360).contains(&frames.len()), "{}", frames.len());

    let bytes = scratch.read("seconds.rgb");
    let coloured = |picture: &[u8]| {
        let has = |colour: fn(i16, i16, i16) -> bool| {
            (picture.chunks(3)).any(|rgb| colour(rgb[0].into(), rgb[1].into(), rgb[2].into()))
        };
        (
            has(|red, green, _| green > red + 60),
            has(|red, _, blue| red > blue + 100),
        )
    };
    let seconds: Vec<_> = bytes
        .chunks(3 * frames[0].pixels.len())
        .map(coloured)
        .collect();
    assert!(
        seconds[1] == (false, false) && seconds.contains(&(true, true)),
        "{seconds:?}"
    );

    for (name, cause) in [
        ("scene.y4m", "never replaced"),
        ("gone/a.mp4", "cannot write"),
        ("a.what", "Name an .mp4"),
    ] {
        refuse(
            &mut scratch.kinelet(&format!("watch scene.y4m --annotate {name}")),
            &[name, cause],
        );
    }
}
