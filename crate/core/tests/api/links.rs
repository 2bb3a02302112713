//! A taught model as text in a URL.

use std::sync::LazyLock;

use kinelet::{Model, Options};

use crate::film::{Film, MODEL, WAVE, assert_refused, outline};
use crate::teaching::teach;

static LINK: LazyLock<String> =
    LazyLock::new(|| teach(&[("hello", &WAVE)], true).to_link(&MODEL).unwrap());

#[test]
fn four_actions_fit_in_8000_characters_and_come_back_the_same() {
    let films = ["kick", "shrug", "stretch", "wave"].map(|action| Film::of(&[action]));
    let labels = ["kick", "¿qué?", "<b>stretch</b> & #1", "手を振る"];
    for keep_actions in [false, true] {
        let model = teach(
            &Vec::from_iter(labels.into_iter().zip(&films)),
            keep_actions,
        );
        let link = model.to_link(&MODEL).unwrap();
        println!("{} characters", link.len());
        assert!(link.len() <= 8000);
        assert!(
            link.chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        );
        let opened = Model::from_link(&link, &MODEL).unwrap();
        assert!(opened.to_bytes() == model.to_bytes());
        let events = films[3].events_of(&opened, &Options::default());
        assert_eq!(outline(&events), "+手を振る -手を振る");
    }
}

#[test]
fn a_damaged_link_is_refused_with_the_cause() {
    let open = |text: &str| Model::from_link(text, &MODEL);
    assert!(open(&format!(" {}\n", *LINK)).is_ok());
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
    assert_refused(Model::from_link(&LINK, &other), "another base model");
    assert_refused(MODEL.to_link(&MODEL), "share its file");
}
