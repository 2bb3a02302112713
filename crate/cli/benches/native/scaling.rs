//! Each command on an input of the usual size and on one ten times as large.

use kinelet_cli::data;

use crate::support::{Scratch, real_data};
use crate::{cost, record, table};

pub fn run() {
    let scratch = Scratch::new();
    let clips = data::read(&[real_data("ixmas/clips.csv")]).unwrap();
    // One camera of the five.
    let some: Vec<_> = clips.iter().step_by(5).collect();
    let files = |count: usize| some.iter().step_by(some.len() / count).take(count);
    for times in [1, 10] {
        record(
            &scratch,
            &format!("{times}.mp4"),
            "320x240",
            "300k",
            10 * times as u32,
        );
        let pairs = files(20 * times).enumerate().map(|(row, clip)| {
            format!(
                "{},a{},{},{}\n",
                clip.path.display(),
                row / (10 * times),
                row % 2,
                row / 2
            )
        });
        let list = "path,label,view,pair\n".to_owned() + &pairs.collect::<String>();
        scratch.write(&format!("pairs{times}.csv"), list);
        for (name, classes) in [("clips", 2), ("classes", 2 * times)] {
            let rows = files(20 * times).enumerate().map(|(row, clip)| {
                let (label, subject) = (row * classes / (20 * times), row % 4);
                format!("{},a{label},p{subject}\n", clip.path.display())
            });
            let list = rows.fold("path,label,subject\n".to_owned(), |list, row| list + &row);
            scratch.write(&format!("{name}{times}.csv"), list);
        }
    }
    let videos = |times: usize| {
        let paths = files(20 * times).map(|clip| format!(" {}", clip.path.display()));
        paths.collect::<String>()
    };
    let cases: [(&str, &dyn Fn(usize) -> String); 14] = [
        ("`watch`, 10 s", &|n| format!("watch {n}.mp4")),
        ("`watch`, 2 cameras", &|n| {
            format!("watch --fuse{}", " 1.mp4".repeat(2 * n))
        }),
        ("`watch --people 4 --repetitions`, 10 s", &|n| {
            format!("watch {n}.mp4 --people 4 --repetitions")
        }),
        ("`watch -m fitness --exec`, 10 s", &|n| {
            format!("watch {n}.mp4 -m fitness --exec true")
        }),
        ("`segments`, 20 clips", &|n| {
            format!("segments{}", videos(n))
        }),
        ("`predict`, 10 s", &|n| format!("predict {n}.mp4")),
        ("`predict`, 20 clips", &|n| format!("predict{}", videos(n))),
        ("`points`, 10 s", &|n| format!("points {n}.mp4")),
        ("`extract`, 20 clips", &|n| {
            format!("extract clips{n}.csv --augment 1 --cache {n}")
        }),
        ("`train`, 20 clips of 2 actions", &|n| {
            format!("train classes{n}.csv --augment 1 --cache {n} -o {n}.kinelet")
        }),
        ("`eval`, 20 clips of 2 actions", &|n| {
            format!("eval classes{n}.csv --augment 1 --cache {n} --dictionary default")
        }),
        ("`eval -m`, 20 clips", &|n| {
            format!("eval clips{n}.csv -m 1.kinelet")
        }),
        ("`teach`, 20 clips of 2 actions", &|n| {
            format!("teach classes{n}.csv -o taught.kinelet")
        }),
        ("`adapt`, 10 pairs", &|n| {
            format!(
                "adapt pairs{n}.csv -m 1.kinelet --from 0 --to 1 --augment 1 --cache {n} -o adapted.kinelet"
            )
        }),
    ];
    table(&[
        "Command, usual input",
        "CPU s",
        "At ten times",
        "MB",
        "At ten times",
    ]);
    for (name, arguments) in cases {
        let [usual, large] = [1, 10].map(|times| cost(&mut scratch.kinelet(&arguments(times))));
        println!(
            "| {name} | {:.2} | {:.1}× | {:.0} | {:.1}× |",
            usual.cpu_seconds,
            large.cpu_seconds / usual.cpu_seconds,
            usual.megabytes,
            large.megabytes / usual.megabytes
        );
    }
}
