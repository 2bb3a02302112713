use kinelet::Recognizer;

use crate::clip::{Clip, recognizer};

#[test]
fn no_frame_allocates_unless_it_gives_an_event() {
    let mut recognizer = recognizer();
    let clip = Clip::of(&["wave", "jumping-jack", "talk", "walk", "camera-bump"]);
    let (mut allocating, mut events) = (Vec::new(), 0);
    for (frame, time) in clip.timed() {
        let used = allocation_counter::measure(|| recognizer.push(&frame, time).unwrap());
        let fired = recognizer.events().count();
        events += fired;
        // The first frame gives the buffers their size, and scratch space finds its own as
        // something first moves, after a second of rest.
        if used.count_total > 0 && fired == 0 && time > 2.0 {
            allocating.push(time);
        }
    }
    assert!(events >= 2);
    assert_eq!(allocating, [0.0; 0]);
}

#[test]
fn an_action_that_never_ends_needs_no_more_memory() {
    let (mut recognizer, clip) = (recognizer(), Clip::of(&["jumping-jack"]));
    let busy = Vec::from_iter(clip.timed().skip(40).take(clip.frames.len() - 80));
    let mut frames = busy.iter().cycle().enumerate();
    let mut play = |recognizer: &mut Recognizer, seconds: usize| {
        for (index, (frame, _)) in frames.by_ref().take(30 * seconds) {
            recognizer.push(frame, index as f64 / 30.0).unwrap();
            recognizer.events().for_each(drop);
        }
    };
    play(&mut recognizer, 10);
    let used = allocation_counter::measure(|| play(&mut recognizer, 90));
    assert!(recognizer.current().is_some());
    assert_eq!(used.bytes_current, 0);
}
