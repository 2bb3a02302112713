//! Other people's readers open these formats in `crate/python/tests/test_tables.py`.

use crate::{Format, Segment, Table};

fn file(format: Format, segments: &[(&str, f64, f64)]) -> String {
    let segments = segments.iter().map(|&(label, start, end)| Segment {
        label: label.into(),
        start,
        end,
        count: 2,
        score: 0.5,
        person: None,
    });
    format.file(Table {
        path: "a.mp4".into(),
        url: "file:///a.mp4".into(),
        date: "2000-01-01T00:00:00Z".into(),
        has_people: false,
        segments: segments.collect(),
    })
}

#[test]
fn a_label_is_never_a_formula() {
    for (label, cell) in [
        ("wave", "wave"),
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2, \"up\"", "\"'-2, \"\"up\"\"\""),
        ("a;=1", "\"a;'=1\""),
        ("\t=1", "\\t=1"),
    ] {
        let text = file(Format::Csv, &[(label, 1.0, 2.5)]);
        assert!(
            text.ends_with(&format!(",{cell},1.0,2.5,2,0.5\n")),
            "{text}"
        );
    }
}

#[test]
fn cues_are_in_order_and_hold_no_markup() {
    assert_eq!(
        file(
            Format::Vtt,
            &[("<b>a --> b&", 3661.0, 3661.0), ("wave", -0.1, 0.9996)]
        ),
        "WEBVTT\n\n00:00:00.000 --> 00:00:01.000\nwave\n\n\
         01:01:01.000 --> 01:01:01.001\n&lt;b&gt;a --&gt; b&amp;\n"
    );
}

#[test]
fn annotations_of_one_tier_never_overlap() {
    let text = file(Format::Eaf, &[("wave", 1.0, 3.0), ("clap", 2.5, 4.0)]);
    let times = text.split("TIME_VALUE=\"").skip(1).map(|rest| &rest[..4]);
    assert_eq!(Vec::from_iter(times), ["1000", "3000", "3000", "4000"]);
}
