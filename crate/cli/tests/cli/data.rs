//! DATA as people save it.

use std::path::PathBuf;

use kinelet_cli::data::{self, Clip};

use crate::support::Scratch;

const CLEAN: &str =
    "path,label,subject,start,end\nw/a.mp4,wave,René,0.5,62.25\nw/bé.mp4,none,René,,\n";

fn read_list(scratch: &Scratch, bytes: impl AsRef<[u8]>) -> Result<Vec<Clip>, String> {
    scratch.write("w/a.mp4", "a");
    scratch.write("w/bé.mp4", "b");
    data::read(&[scratch.write("list.csv", bytes)]).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_list_gives_its_rows() {
    let scratch = Scratch::new();
    let clip = |path, label: &str| Clip {
        label: label.into(),
        subject: Some("René".into()),
        ..Clip::whole(scratch.path(path))
    };
    let span = Clip {
        start: Some(0.5),
        end: Some(62.25),
        ..clip("w/a.mp4", "wave")
    };
    assert_eq!(
        read_list(&scratch, CLEAN),
        Ok(vec![span, clip("w/bé.mp4", "none")])
    );
}

#[test]
fn a_list_from_a_spreadsheet_reads_as_a_clean_one() {
    let scratch = Scratch::new();
    let clean = read_list(&scratch, CLEAN);
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,,,\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN
            .replace(',', ";")
            .replace("0.5", "0,500")
            .replace("62.25", "62,250"),
        CLEAN.replace("62.25", "\"62,25\""),
        CLEAN.replace("62.25", "00:01:02.25"),
        CLEAN.replace("path,label,subject", "File,Class,Person"),
        CLEAN.replace("path,label", "Video,Action"),
        CLEAN.replace("start,end", "Start time,End time"),
        CLEAN.replace("start,end", "start (s),end (s)"),
        CLEAN
            .replace("start,end", "start_ms,end_ms")
            .replace("0.5,62.25", "500,62250"),
        CLEAN.replace(",end", ",duration").replace("62.25", "61.75"),
        CLEAN.replace('/', "\\"),
        CLEAN
            .replace("path,label", "Path,LABEL")
            .replace("none", "None"),
        CLEAN.replace("w/a.mp4", &scratch.path("w/a.mp4").to_string_lossy()),
        CLEAN
            .replace("end\n", "end,notes\n")
            .replace("62.25", "62.25,\"two\nlines\""),
        CLEAN.replace('é', "e\u{301}"),
        CLEAN.replace(",,", ",NA,NA"),
        CLEAN.replace("wave", "wave\0") + "\x1a",
        format!("\u{feff}{CLEAN}"),
        format!("Clips, week 3\n\n{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
    ];
    for text in texts {
        assert_eq!(read_list(&scratch, &text), clean, "{text}");
    }
    let utf16: Vec<_> = format!("\u{feff}{CLEAN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(read_list(&scratch, utf16), clean);
    let refusal = read_list(&scratch, encoding_rs::WINDOWS_1252.encode(CLEAN).0).unwrap_err();
    assert!(refusal.contains("CSV UTF-8"), "{refusal}");
}

#[test]
fn letter_case_makes_no_second_action_or_person() {
    let list = "path,label,subject\nw/a.mp4,Wave,P1\nw/bé.mp4,wave,p1\nw/bé.mp4,Wave,p1";
    let clips = read_list(&Scratch::new(), list).unwrap();
    assert_eq!(clips.len(), 3);
    assert!(
        clips
            .iter()
            .all(|clip| clip.label == "Wave" && clip.subject.as_deref() == Some("p1"))
    );
}

#[test]
fn a_full_stop_or_wide_letters_make_no_second_action() {
    let list = "path,label\nw/a.mp4,wave.\nw/bé.mp4,wave\nw/bé.mp4,ｗａｖｅ";
    let clips = read_list(&Scratch::new(), list).unwrap();
    assert!(clips.iter().map(|clip| &clip.label).eq(["wave"; 3]));
}

#[test]
fn a_number_names_the_same_person_with_a_decimal_point() {
    let clips = read_list(&Scratch::new(), "path,label,subject\nw/a.mp4,wave,7.0").unwrap();
    assert_eq!(clips[0].subject.as_deref(), Some("7"));
}

#[test]
fn a_fault_in_a_list_is_named_with_its_line() {
    let cases = [
        (
            CLEAN.replace("w/bé", "\n\nw/gone"),
            ["line 5", "gone.mp4 does not exist"],
        ),
        (CLEAN.replace("none", ""), ["line 3", "label is empty"]),
        (
            CLEAN.replace("0.5", "soon"),
            ["line 2: start", "\"soon\" is not a time"],
        ),
        (
            CLEAN.replace("0.5", "-1"),
            ["line 2: start", "is not a time"],
        ),
        (
            CLEAN.replace("62.25", "NaN"),
            ["line 2: end", "is not a time"],
        ),
        (
            CLEAN.replace("62.25", "1e308:0"),
            ["line 2: end", "is not a time"],
        ),
        (
            CLEAN.replace("62.25", "0.5"),
            ["line 2", "ends before it starts"],
        ),
        (
            CLEAN.replace("62.25", "\"1,234\""),
            ["line 2", "Write 1234 or 1.234"],
        ),
        (
            CLEAN.replace("62.25", "62,25"),
            ["line 2", "under no column"],
        ),
        (CLEAN.replace("w/", "x/"), ["line 2", "line 3"]),
        (
            CLEAN.replace("subject", "label"),
            ["list.csv", "two columns are named label"],
        ),
        (
            CLEAN.replace("path", "where"),
            ["list.csv", "header path,label"],
        ),
        (
            CLEAN.replace("wave", "\"wave"),
            ["line 2", "quote is opened"],
        ),
        (
            CLEAN.replace("62.25", "00:00:03:15"),
            ["line 2", "timecode"],
        ),
        (
            CLEAN.replace("start,end", "start_frame,end_frame"),
            ["start_frame", "not in seconds"],
        ),
        (
            CLEAN.replace("path,label,subject", "file,label,video"),
            ["\"file\" and \"video\"", "Name the right one"],
        ),
        ("path,label\n".into(), ["list.csv", "holds no clips"]),
    ];
    for (text, expected) in cases {
        let message = read_list(&Scratch::new(), text).unwrap_err();
        assert!(
            expected.iter().all(|part| message.contains(part)),
            "{message}"
        );
    }
}

#[test]
fn a_folder_gives_its_clips_and_not_its_litter() {
    let scratch = Scratch::new();
    let clips = ["punch/frames", "wave/2.MOV", "wave/10.unusual"];
    let litter = [
        ".DS_Store",
        "README.md",
        "wave/Thumbs.db",
        "wave/._2.MOV",
        "wave/notes.txt",
        "wave/2.AAE",
        "wave/consent.docx",
        "__MACOSX/wave/x",
    ];
    for name in litter
        .iter()
        .chain(&["punch/frames/1.png"])
        .chain(&clips[1..])
    {
        scratch.write(name, "x");
    }
    let found = data::read(&[scratch.path("")]).unwrap();
    let paths: Vec<PathBuf> = found.iter().map(|clip| clip.path.clone()).collect();
    assert_eq!(paths, clips.map(|name| scratch.path(name)));
    assert_eq!(
        found.iter().map(|clip| &clip.label).collect::<Vec<_>>(),
        ["punch", "wave", "wave"]
    );

    scratch.write("stray.mp4", "x");
    let message = format!("{:#}", data::read(&[scratch.path("")]).unwrap_err());
    assert!(message.contains("stray.mp4 has no label"), "{message}");
}

#[test]
fn folders_for_people_and_splits_are_understood() {
    for (layout, subject) in [
        ("LABEL/ann", Some("ann")),
        ("p1/LABEL", Some("p1")),
        ("train/LABEL", None),
    ] {
        let scratch = Scratch::new();
        for label in ["punch", "wave"] {
            scratch.write(&format!("{}/1.mp4", layout.replace("LABEL", label)), "x");
        }
        if layout.starts_with("train") {
            scratch.write("test/wave/2.mp4", "x");
        }
        let clips = data::read(&[scratch.path("")]).unwrap();
        let found = clips
            .iter()
            .map(|clip| (clip.label.as_str(), clip.subject.as_deref()));
        assert_eq!(
            Vec::from_iter(found),
            [("punch", subject), ("wave", subject)],
            "{layout}"
        );
    }
}

#[test]
fn what_is_no_list_is_called_what_it_is() {
    let scratch = Scratch::new();
    for (name, cause) in [("clips.xlsx", "spreadsheet"), ("clip.mp4", "one video")] {
        let refusal = data::read(&[scratch.write(name, b"PK\xff\0")]).unwrap_err();
        assert!(format!("{refusal:#}").contains(cause), "{refusal:#}");
    }
}
