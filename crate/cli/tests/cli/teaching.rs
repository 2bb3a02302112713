//! `teach`, and the links that it shares with the page.

use kinelet_cli::{data, model_file, teaching};
use serde_json::json;

use crate::running::outline;
use crate::support::Movement::{Bounce, Cross, Still, Sway};
use crate::support::{Scratch, film, refuse, succeed};

#[test]
fn a_few_clips_teach_mirror_images_and_a_link_gives_the_same_scores() {
    let scratch = Scratch::new();
    scratch.write_clips([("left", Cross(-1.0)), ("right", Cross(1.0))]);
    let link = scratch.run("teach clips -o taught.kinelet --link https://example.org/page/#old");
    assert!(link.starts_with("https://example.org/page/#model=") && link.len() < 8000);

    scratch.write("l.y4m", film(&[Cross(-1.0)], 4));
    scratch.write("r.y4m", film(&[Cross(1.0)], 4));
    let lines = scratch.json("predict -m taught.kinelet l.y4m r.y4m");
    assert_eq!([&lines[0]["label"], &lines[1]["label"]], ["left", "right"]);
    assert_eq!(
        scratch.json(&format!("predict -m {link} l.y4m r.y4m")),
        lines
    );
    assert_eq!(
        outline(&scratch.json(&format!("watch -m {link} r.y4m"))),
        "+right -right"
    );

    let card = scratch.run(&format!("eval clips -m {link}"));
    assert!(
        card.contains("100.0%") && !card.contains("#model="),
        "{card}"
    );
    let cut = &link[..link.len() - 40];
    let output = refuse(
        &mut scratch.kinelet(&format!("inspect {cut}")),
        &["link", "damaged"],
    );
    assert!(output.stderr.len() < 300);
}

#[test]
fn new_actions_join_the_base_and_an_odd_take_is_named() {
    let scratch = Scratch::with_model();
    scratch.write("clips/sway/odd.y4m", film(&[Bounce], 5));
    scratch.write(
        "clips/none/long.y4m",
        film(&[Cross(1.0), Still, Still, Still, Cross(-1.0)], 1),
    );
    scratch.write("clips/none/still.y4m", film(&[Still], 1));
    let output = succeed(&mut scratch.kinelet("teach clips -o taught.kinelet --add"));
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(
        messages.contains("odd.y4m is taken for bounce") && messages.contains("still.y4m"),
        "{messages}"
    );
    let actions = &scratch.json("inspect taught.kinelet")[0]["actions"];
    for action in ["wave", "punch", "sway", "bounce"] {
        assert!(
            actions.as_array().unwrap().contains(&json!(action)),
            "{actions}"
        );
    }
}

#[test]
fn takes_that_teach_nothing_are_all_named() {
    let scratch = Scratch::new();
    scratch.write("clips/sway/still.y4m", film(&[Still], 0));
    scratch.write("clips/sway/idle.y4m", film(&[Still; 4], 0));
    refuse(
        &mut scratch.kinelet("teach clips -o taught.kinelet"),
        &["2 faults", "still.y4m", "idle.y4m", "nothing moves"],
    );
    assert!(!scratch.path("taught.kinelet").exists());
}

#[test]
fn a_long_clip_gives_a_take_for_each_part_that_moves() {
    let scratch = Scratch::new();
    let early = film(&[Sway, Still, Still, Still, Still], 0);
    scratch.write("clips/sway/early.y4m", early);
    scratch.write("clips/sway/throughout.y4m", film(&[Sway; 7], 1));
    let clips = data::read(&[scratch.path("clips")]).unwrap();
    let base = model_file::load("default".as_ref()).unwrap();
    let takes = teaching::coded_takes(&clips, &base).unwrap();
    let sources: Vec<_> = takes.iter().map(|(clip, _)| *clip).collect();
    assert_eq!(sources, [&clips[0], &clips[1], &clips[1]]);
}

#[test]
fn a_slip_costs_no_action_of_the_model_at_the_output() {
    let scratch = Scratch::with_model();
    scratch.write("more/cross/p0.y4m", film(&[Cross(1.0)], 0));
    let before = scratch.read("model.kinelet");
    for slip in ["--add", "-m model.kinelet"] {
        let mut teach = scratch.kinelet(&format!("teach more -o model.kinelet {slip}"));
        refuse(&mut teach, &["knows bounce, sway", "--replace"]);
        assert!(scratch.read("model.kinelet") == before);
    }
    scratch.run("teach more -o model.kinelet --replace");
    assert_eq!(
        scratch.json("inspect model.kinelet")[0]["actions"],
        json!(["cross"])
    );
}

#[test]
fn a_label_with_a_comma_can_be_allowed() {
    let scratch = Scratch::new();
    scratch.write_clips([("left,slow", Cross(-1.0)), ("right", Cross(1.0))]);
    scratch.run("teach clips -o taught.kinelet");
    for allowed in ["left,slow", "right,left,slow"] {
        let watch = format!("watch -m taught.kinelet clips/left,slow/p0.y4m --allow {allowed}");
        assert_eq!(outline(&scratch.json(&watch)), "+left,slow -left,slow");
    }
}
