//! `adapt`. The new camera lies on its side, so that it sees a sway as a bounce.

use serde_json::json;

use crate::running::outline;
use crate::support::Movement::{Bounce, Cross, Still, Sway};
use crate::support::{PEOPLE, Scratch, film, refuse};

const ADAPT: &str = "adapt -m model.kinelet --from front --to tilted -o two.kinelet --augment 1";

/// Writes `labelled.csv` and `paired.csv`, which list the same pairs.
fn with_pairs() -> Scratch {
    let scratch = Scratch::with_model();
    let (mut labelled, mut paired) = (
        "path,label,subject,view\n".to_owned(),
        "path,view,pair\n".to_owned(),
    );
    for person in PEOPLE {
        for (label, looks_like) in [("sway", "bounce"), ("bounce", "sway")] {
            for (view, folder) in [("front", label), ("tilted", looks_like)] {
                labelled += &format!("clips/{folder}/{person}.y4m,{label},{person},{view}\n");
                paired += &format!("clips/{folder}/{person}.y4m,{view},{person}{label}\n");
            }
        }
    }
    scratch.write("labelled.csv", labelled + "new/none/p4.y4m,sway,p0,roof\n");
    scratch.write("paired.csv", paired);
    scratch
}

#[test]
fn pairs_carry_a_model_with_or_without_labels_and_in_either_form() {
    let scratch = with_pairs();
    for data in [
        "labelled.csv --form paper --lambda 0.05 --rho 0.05",
        "labelled.csv",
        "paired.csv",
    ] {
        let outcome = scratch.json(&format!("{ADAPT} {data}")).remove(0);
        let expected = json!({"pairs": 8, "before": 0.0, "after": 1.0, "fell_back": false, "unpaired": [], "offset": null});
        assert_eq!(outcome, expected, "{data}");
        for (view, label) in [("", "bounce"), ("--view front", "sway")] {
            let predicted = scratch.json(&format!("predict -m two.kinelet new/sway/p4.y4m {view}"));
            assert_eq!(predicted[0]["label"], label, "{data} {view}");
        }
    }
    assert_eq!(
        scratch.json("inspect two.kinelet")[0]["views"],
        json!(["tilted", "front"])
    );
    scratch.write("front.y4m", film(&[Still, Sway], 4));
    scratch.write("tilted.y4m", film(&[Still, Bounce], 4));
    let fused = scratch.json("watch -m two.kinelet front.y4m tilted.y4m --view front,tilted");
    assert_eq!(outline(&fused), "+sway -sway");
    let again = "adapt paired.csv -m two.kinelet --from roof --to tilted -o x.kinelet";
    refuse(&mut scratch.kinelet(again), &["roof", "tilted, front"]);
}

#[test]
fn teaching_more_keeps_every_view() {
    let scratch = with_pairs();
    scratch.run(&format!("{ADAPT} labelled.csv"));
    scratch.write("more/cross/p0.y4m", film(&[Cross(1.0)], 0));
    scratch.run("teach more -m two.kinelet --add -o two.kinelet");
    let summary = &scratch.json("inspect two.kinelet")[0];
    assert_eq!(summary["views"], json!(["tilted", "front"]));
    assert_eq!(summary["actions"], json!(["bounce", "cross", "sway"]));
    for (view, label) in [("tilted", "bounce"), ("front", "sway")] {
        let predicted = scratch.json(&format!(
            "predict -m two.kinelet new/sway/p4.y4m --view {view}"
        ));
        assert_eq!(predicted[0]["label"], label);
    }
}

#[test]
fn what_cannot_be_paired_is_refused_with_the_cause() {
    let scratch = with_pairs();
    let (labelled, paired) = (scratch.text("labelled.csv"), scratch.text("paired.csv"));
    let few = paired.lines().take(5).collect::<Vec<_>>().join("\n");
    for (list, cause) in [
        (
            paired.replace("tilted,p3sway", "tilted,typo"),
            "no partner in the view front",
        ),
        (
            paired.clone() + "new/sway/p4.y4m,front,9",
            "no partner in the view tilted",
        ),
        (paired.replace("p3sway", "p2sway"), "one of several rows"),
        (
            paired.replace("tilted", "back"),
            "The views are back, front",
        ),
        (few, "too few pairs"),
        (
            labelled.replace(",sway,", ",kick,"),
            "knows only bounce, sway",
        ),
        (scratch.text("clips.csv"), "no clip names its view"),
    ] {
        scratch.write("bad.csv", list);
        refuse(&mut scratch.kinelet(&format!("{ADAPT} bad.csv")), &[cause]);
    }
    assert!(scratch.cache_entries().is_empty());
    for (arguments, cause) in [
        ("paired.csv --form paper", "Label them all"),
        ("paired.csv --rho 1", "--form paper"),
        ("new/none/p4.y4m new/sway/p4.y4m", "cannot be lined up"),
    ] {
        refuse(
            &mut scratch.kinelet(&format!("{ADAPT} {arguments}")),
            &[cause],
        );
    }
    refuse(
        &mut scratch.kinelet("train paired.csv -o x.kinelet"),
        &["path,label"],
    );
    assert!(!scratch.path("two.kinelet").exists());
}
