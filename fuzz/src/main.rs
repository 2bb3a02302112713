//! One libFuzzer program for all parsers; `$PARSER` chooses. Each must refuse an input, or give a
//! value that can then be used. `run.sh` builds and runs it.

#![no_main]

mod network;
mod stored;
mod text;
mod video;

use std::sync::LazyLock;
use std::{env, fs};

struct Parser {
    name: &'static str,
    read: fn(&[u8]),
    /// Good inputs to start from. They are made afresh, so they follow the formats.
    seeds: fn() -> Vec<Vec<u8>>,
}

const PARSERS: [Parser; 9] = [
    stored::MODEL,
    stored::LINK,
    stored::TAKE,
    stored::FEATURES,
    text::LIST,
    text::SETTINGS,
    network::MESSAGES,
    network::ADDRESSES,
    video::FFMPEG,
];

static CHOSEN: LazyLock<Parser> = LazyLock::new(|| {
    let name = env::var("PARSER").unwrap_or_default();
    let parser = PARSERS.into_iter().find(|parser| parser.name == name);
    parser.unwrap_or_else(|| panic!("set PARSER to one of {:?}", PARSERS.map(|one| one.name)))
});

fn sow() {
    let folder = format!("{}/corpus/{}", env!("CARGO_MANIFEST_DIR"), CHOSEN.name);
    fs::create_dir_all(&folder).unwrap();
    for (number, seed) in (CHOSEN.seeds)().iter().enumerate() {
        fs::write(format!("{folder}/seed{number}"), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| (CHOSEN.read)(bytes));
