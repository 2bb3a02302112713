//! Input past a stated limit is refused, in little memory.

#![cfg(target_os = "linux")]

use crate::support::{Scratch, refuse};

#[track_caller]
fn assert_refused(scratch: &Scratch, arguments: &str, cause: &str) {
    let mut capped = scratch.shell(&format!("ulimit -d 400000; kinelet {arguments}"));
    assert!(refuse(&mut capped, &[cause]).stderr.len() < 10_000);
}

#[test]
fn a_file_that_never_ends() {
    let scratch = Scratch::new();
    assert_refused(&scratch, "inspect /dev/zero", "64 MiB");
    assert_refused(&scratch, "eval /dev/zero", "32 MiB");
    assert_refused(&scratch, "points a.mp4 --settings /dev/zero", "1 MiB");
}

#[test]
fn a_list_that_is_too_long_or_wide_or_all_faults() {
    let scratch = Scratch::new();
    scratch.write("a", "");
    for (row, count, cause) in [
        ("a,b\n", 500_001, "500000 rows"),
        (",", 4 << 20, "16384 columns"),
        ("x\n", 2 << 20, "stopped reading"),
    ] {
        scratch.write("list.csv", "path,label\n".to_owned() + &row.repeat(count));
        assert_refused(&scratch, "eval list.csv", cause);
    }
}

#[test]
fn a_picture_that_is_too_large() {
    let scratch = Scratch::new();
    scratch.ffmpeg("-f lavfi -i color=s=8200x16:d=0.2 -c:v ffv1 wide.mkv");
    refuse(
        &mut scratch.kinelet("watch wide.mkv"),
        &["a side may be 8192"],
    );
}
