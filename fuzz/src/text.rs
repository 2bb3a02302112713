//! The files that people write.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use kinelet::learn::{Extractor, Variation};
use kinelet::settings::Settings;
use kinelet_cli::{data, settings};
use tempfile::TempDir;

use crate::Parser;

pub const LIST: Parser = Parser {
    name: "list",
    read: |bytes| {
        let list = [write(bytes)];
        for clip in data::read(&list).iter().flatten() {
            assert!(!clip.label.is_empty() && clip.path.exists());
            let times = [clip.start, clip.end].into_iter().flatten();
            assert!(times.clone().all(|time| time.is_finite() && time >= 0.0));
            assert!(times.is_sorted_by(|start, end| start < end));
        }
        if let Ok(clips) = data::read_paired(&list) {
            _ = data::Pairs::find(&clips, "a", "b", false);
        }
    },
    seeds: || {
        let full =
            "path,label,subject,view,take,start,end\na,wave,p,a,1.0,1:2.5,1e2\na,Wave,p,b,1,,NA\n";
        let utf16 = format!("\u{feff}{full}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let pairs = "Title\r\n\r\npair;view;path;end\r\n1;a;\"a\";1,500\r\n1;b;.\\a;2\r\n";
        vec![full.into(), utf16, pairs.into()]
    },
};

pub const SETTINGS: Parser = Parser {
    name: "settings",
    read: |bytes| {
        if let Ok(settings) = settings::load("default", Some(&write(bytes))) {
            Extractor::new(&settings.features, &Variation::default()).unwrap();
        }
    },
    seeds: || {
        let json = |name: &&str| serde_json::to_vec(&Settings::preset(name).unwrap()).unwrap();
        Settings::PRESETS.iter().map(json).collect()
    },
};

/// Puts the input in a file, beside a clip named `a`.
fn write(bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a"), "").unwrap();
        folder
    });
    let file = FOLDER.path().join("input");
    fs::write(&file, bytes).unwrap();
    file
}
