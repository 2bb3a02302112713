//! Cameras on loopback that speak HTTP as real ones do.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use crate::running::{Running, outline};
use crate::support::Movement::{Still, Sway};
use crate::support::{Scratch, film};

/// Starts `watch` on a camera that gives each connection to `answer`, with the request's lines.
fn watch(
    scratch: &Scratch,
    address: &str,
    answer: impl Fn(&str, &TcpStream) -> io::Result<()> + Send + 'static,
) -> Running {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = address.replace("HOST", &listener.local_addr().unwrap().to_string());
    thread::spawn(move || {
        for client in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&client).lines().map_while(Result::ok);
            let request = String::from_iter(lines.take_while(|line| !line.is_empty()));
            let _ = answer(&request, &client);
        }
    });
    let mut command = scratch.kinelet(&format!("watch -m model.kinelet --json {address}"));
    Running::start(command.env_remove("http_proxy"))
}

#[test]
fn mjpeg_is_timed_as_it_arrives_though_it_opens_without_a_boundary() {
    let scratch = Scratch::with_model();
    scratch.write("scene.y4m", film(&[Sway, Still], 4));
    scratch.ffmpeg("-i scene.y4m -r 10 -q 2 -pix_fmt yuvj420p %d.jpg");
    let pictures = Vec::from_iter((1..=60).map(|number| scratch.read(&format!("{number}.jpg"))));
    let mut watch = watch(
        &scratch,
        "http://u:p@HOST/stream",
        move |request, mut client| {
            if !request.contains("Basic dTpw") {
                let challenge = "WWW-Authenticate: Basic realm=\"door\"\r\nContent-Length: 0";
                return write!(client, "HTTP/1.1 401 Unauthorized\r\n{challenge}\r\n\r\n");
            }
            write!(
                client,
                "HTTP/1.1 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=b\r\n\r\n"
            )?;
            let began = Instant::now();
            for (number, picture) in (0..).zip(&pictures) {
                thread::sleep(Duration::from_millis(100 * number).saturating_sub(began.elapsed()));
                write!(
                    client,
                    "Content-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n",
                    picture.len()
                )?;
                client.write_all(picture)?;
                write!(client, "\r\n--b\r\n")?;
            }
            Ok(())
        },
    );
    watch.await_events(2);
    let events = watch.stop("TERM");
    assert_eq!(outline(&events[..2]), "+sway -sway");
    // Taken for 25 frames a second, these three seconds would last 1.2.
    let lasted = events[1]["end"].as_f64().unwrap() - events[1]["start"].as_f64().unwrap();
    assert!(lasted > 2.0, "{lasted}");
}

#[test]
fn a_live_mp4_is_a_camera_and_is_connected_again() {
    let scratch = Scratch::with_model();
    scratch.ffmpeg(
        "-i new/sway/p4.y4m -pix_fmt yuv420p -g 15 -movflags frag_keyframe+empty_moov live.mp4",
    );
    let video = scratch.read("live.mp4");
    let mut watch = watch(
        &scratch,
        "http://HOST/api/stream.mp4?src=door",
        move |_, mut client| {
            write!(client, "HTTP/1.0 200 OK\r\nContent-Type: video/mp4\r\n\r\n")?;
            client.write_all(&video)
        },
    );
    watch.await_events(4);
    assert_eq!(outline(&watch.stop("TERM")[..4]), "+sway -sway +sway -sway");
}
