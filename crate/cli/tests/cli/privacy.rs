//! What other users of the machine can read.

#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use crate::mosquitto::Mosquitto;
use crate::rtsp::{self, LOGIN};
use crate::running::{Running, outline};
use crate::support::Movement::{Still, Sway};
use crate::support::{QUICK, Scratch, refuse, succeed};
use crate::watching::showing;

fn mode(path: PathBuf) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn training_needs_no_temporary_folder_and_keeps_its_features_private() {
    let scratch = Scratch::with_clips();
    let mut train = scratch.kinelet(&format!("train clips {QUICK} -o mine.kinelet"));
    succeed(train.env("TMPDIR", scratch.path("absent")));
    assert_eq!(mode(scratch.path("cache")), 0o700);
    assert!(
        scratch
            .cache_entries()
            .into_iter()
            .map(mode)
            .all(|mode| mode == 0o600)
    );

    for before in [0o600, 0o640] {
        fs::set_permissions(scratch.path("mine.kinelet"), Permissions::from_mode(before)).unwrap();
        succeed(&mut train);
        assert_eq!(mode(scratch.path("mine.kinelet")), before);
    }
}

#[test]
fn a_node_keeps_its_state_private() {
    let scratch = Scratch::with_model();
    let broker = Mosquitto::open(&scratch);
    let at = broker.address();
    scratch.run(&format!(
        "watch new/sway/p4.y4m -m model.kinelet --mqtt {at} --name a"
    ));
    assert_eq!(mode(scratch.path("state")), 0o700);
}

/// The arguments of a process, and of all that it has started.
fn command_lines(process: &str) -> String {
    let read = |path: PathBuf| fs::read_to_string(path).unwrap_or_default();
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let children = String::from_iter(threads.map(|one| read(one.unwrap().path().join("children"))));
    let theirs = String::from_iter(children.split_whitespace().map(command_lines));
    read(format!("/proc/{process}/cmdline").into()) + &theirs
}

#[test]
fn an_address_from_the_environment_is_in_no_command_line() {
    let scratch = Scratch::with_model();
    let port = rtsp::serve(vec![showing(&scratch, &[Still, Sway, Sway, Sway], "96x72")]);
    let mut command = scratch.kinelet("watch -m model.kinelet --json env:DOOR");
    let mut watch =
        Running::start(command.env("DOOR", format!("rtsp://{LOGIN}@127.0.0.1:{port}/")));
    watch.await_events(1);
    let lines = command_lines(&watch.process.id().to_string());
    assert!(
        lines.contains("ffmpeg") && !lines.contains("s3cret"),
        "{lines}"
    );
    assert_eq!(outline(&watch.stop("TERM")), "+sway -sway");
    refuse(command.env_remove("DOOR"), &["DOOR is not set"]);
}

#[test]
fn a_camera_with_its_own_certificate_can_be_trusted() {
    let scratch = Scratch::with_model();
    let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
    let certify = format!(
        "openssl req -x509 {key} -keyout key.pem -out own.pem; cat key.pem own.pem > both.pem"
    );
    succeed(&mut scratch.shell(&certify));
    let watch = |options: &str| {
        let port = rtsp::serve(vec![showing(&scratch, &[Still, Sway, Sway, Sway], "96x72")]);
        let port = rtsp::secure(port, &scratch.path("both.pem"));
        scratch.kinelet(&format!(
            "watch -m model.kinelet --json rtsps://{LOGIN}@localhost:{port}/ {options}"
        ))
    };
    for options in ["--camera-ca own.pem", "--camera-insecure"] {
        let mut running = Running::start(&mut watch(options));
        running.await_events(1);
        assert_eq!(outline(&running.stop("TERM")), "+sway -sway");
    }
    // Earlier versions check no certificate.
    let help = succeed(&mut scratch.shell("ffmpeg -h protocol=tls | grep tls_verify")).stdout;
    if String::from_utf8_lossy(&help).contains("default true") {
        refuse(
            &mut watch(""),
            &["certificate is not trusted", "--camera-ca"],
        );
    }
}

#[test]
fn a_mistyped_address_is_not_repeated() {
    let scratch = Scratch::new();
    for address in [
        "rtsp:/u:s3cret@door/a",
        "u:s3cret@door:554/a",
        "door/a?pwd=s3cret",
    ] {
        for command in ["watch", "predict", "segments", "points"] {
            let output = refuse(
                &mut scratch.kinelet(&format!("{command} {address}")),
                &["exist"],
            );
            let messages = String::from_utf8_lossy(&output.stderr);
            assert!(!messages.contains("s3cret"), "{messages}");
        }
    }
}
