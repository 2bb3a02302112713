//! The core's modules depend on each other one way only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// Each top-level module's code, without comments and tests.
type Sources = BTreeMap<String, String>;

fn sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Sources::new();
    for file in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let path = file.path().strip_prefix(&root).unwrap();
        if file.file_type().is_file() && path != "lib.rs" && !path.ends_with("tests.rs") {
            let module = Path::new(path.iter().next().unwrap()).with_extension("");
            let text = fs::read_to_string(file.path()).unwrap();
            let code = text.lines().filter(|line| !line.trim().starts_with("//"));
            let mut code = Vec::from_iter(code).join("\n");
            if path.iter().count() == 1 || path == module.join("mod.rs") {
                code = code.replace("super::", "crate::");
            }
            let code = code.replace("super::super::", "crate::");
            *sources.entry(module.display().to_string()).or_default() += &code;
        }
    }
    sources
}

fn named<'a>(pattern: &str, code: &'a str) -> BTreeSet<&'a str> {
    let pattern = Regex::new(pattern).unwrap();
    let found = pattern.captures_iter(code);
    found.map(|found| found.get(1).unwrap().as_str()).collect()
}

/// The modules that lie on a cycle, or between two.
fn on_cycles(sources: &Sources) -> Vec<&str> {
    let mut uses = BTreeMap::new();
    for (module, code) in sources {
        let mut used = named(r"\bcrate::(\w+|\{)", code);
        used.remove(module.as_str());
        for name in &used {
            let rule = "import from the module that defines it, not from the crate's root";
            assert!(sources.contains_key(*name), "{module}, {name}: {rule}");
        }
        uses.insert(module.as_str(), used);
    }
    loop {
        let left = uses.clone();
        uses.retain(|module, used| {
            used.iter().any(|other| left.contains_key(other))
                && left.values().any(|used| used.contains(module))
        });
        if uses.len() == left.len() {
            return uses.into_keys().collect();
        }
    }
}

#[test]
fn no_modules_form_a_cycle() {
    assert_eq!(on_cycles(&sources()), [""; 0]);
}

#[test]
fn a_cycle_would_be_found() {
    let mut sources = sources();
    *sources.get_mut("model").unwrap() += "\nuse crate::predict::predict;";
    assert_eq!(on_cycles(&sources), ["model", "predict"]);
}

/// A method that is defined elsewhere would be a dependency that no import shows.
#[test]
fn a_type_has_methods_in_its_own_module_alone() {
    for (module, code) in sources() {
        let defined = named(r"\b(?:struct|enum) (\w+)", &code);
        let extended = named(r"(?m)^impl(?:<[^>]*>)? (\w+)(?:<[^>]*>)? \{", &code);
        assert!(extended.is_subset(&defined), "{module}: {extended:?}");
    }
}
