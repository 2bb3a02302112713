//! A taught model as text in a URL.

use std::sync::LazyLock;

use kinelet::{Link, Model, Options};

use crate::clip::{Clip, MODEL, WAVE, assert_refused, outline};
use crate::teaching::teach;

static LINK: LazyLock<String> = LazyLock::new(|| {
    Link::new(&teach(&[("hello", &WAVE)], true), &MODEL)
        .unwrap()
        .to_string()
});

fn open(text: &str, base: &Model) -> kinelet::Result<Model> {
    text.parse::<Link>()?.open(base)
}

#[test]
fn four_actions_fit_in_8000_characters_and_come_back_the_same() {
    let clips = ["kick", "shrug", "stretch", "wave"].map(|action| Clip::of(&[action]));
    let labels = ["kick", "¿qué?", "<b>stretch</b> & #1", "手を振る"];
    for keep_actions in [false, true] {
        let model = teach(
            &Vec::from_iter(labels.into_iter().zip(&clips)),
            keep_actions,
        );
        let link = Link::new(&model, &MODEL).unwrap().to_string();
        println!("{} characters", link.len());
        assert!(link.len() <= 8000);
        assert!(
            link.chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        );
        let opened = open(&link, &MODEL).unwrap();
        assert!(opened.to_bytes() == model.to_bytes());
        let events = clips[3].events_of(&opened, &Options::default());
        assert_eq!(outline(&events), "+手を振る -手を振る");
    }
}

#[test]
fn a_damaged_link_is_refused_with_the_cause() {
    let open = |text: &str| open(text, &MODEL);
    assert!(open(&format!(" {}\n", *LINK)).is_ok());
    assert!(open(&format!("https://example.org/#model={}", *LINK)).is_ok());
    for tail in [".", ")", "%20", "&utm_source=x", " and more"] {
        assert!(open(&format!("https://example.org/#model%3D{}{tail}", *LINK)).is_ok());
    }
    for lost in 1..6 {
        assert_refused(open(&LINK[..LINK.len() - lost]), "cut short");
    }
    let (start, rest) = LINK.split_at(100);
    assert_refused(open(&format!("{start}AAAA{rest}")), "changed");
    assert_refused(open(""), "not a Kinelet link");
    assert_refused(open(&"A".repeat(3 << 20)), "2 million characters");
}

#[test]
fn a_link_needs_the_base_that_it_was_made_on() {
    let other = teach(&[("other", &WAVE)], false);
    assert_refused(open(&LINK, &other), "another base model");
    assert_refused(Link::new(&MODEL, &MODEL), "share its file");
}

#[test]
fn lines_on_how_to_do_an_action_travel_in_the_link() {
    let lines = [("hello", "Raise a hand."), ("wave", "As I do.")];
    let taught = teach(&[("hello", &WAVE), ("wave", &WAVE)], true);
    let model = taught.with_instructions(lines).unwrap();
    let opened = open(&Link::new(&model, &MODEL).unwrap().to_string(), &MODEL).unwrap();
    for (label, line) in lines {
        assert_eq!(opened.summary().instructions[label], line);
    }
    assert_refused(taught.with_instructions([("kick", "Kick.")]), "no action");
    assert_refused(taught.with_instructions([("hello", "a\nb")]), "one line");
}
