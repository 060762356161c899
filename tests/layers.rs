//! Checks that the source follows the layering in `docs/contributing/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each layer may import only from the layers before it.
const LAYERS: [&str; 11] = [
    "base", "automata", "formats", "world", "render", "app", "store", "platform", "ui", "hosts",
    "cli",
];
/// The number of layers, counted from the first, that may not use files, clocks or windows.
const CORE: usize = 6;
const OUTSIDE_WORLD: [&str; 15] = [
    "std::fs",
    "std::io",
    "std::path",
    "std::env",
    "std::process",
    "std::thread",
    "std::net",
    "Instant",
    "SystemTime",
    "::now(",
    "TimeZone::system",
    "macroquad",
    "miniquad",
    "directories",
    "rand::random",
];

/// A source file: its module's path, and its code without comments and tests.
struct Source {
    module: Vec<String>,
    code: String,
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let module: Vec<String> = name
            .iter()
            .map(|it| it.to_str().unwrap().to_owned())
            .filter(|it| it != "mod")
            .collect();
        let is_test =
            module.iter().any(|it| ["tests", "testing", "documents"].contains(&it.as_str()));
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code =
            lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        (!is_test && path.parent() != Some(&root)).then_some(Source { module, code })
    };
    files(&root).into_iter().filter_map(read).collect()
}

/// The paths in a use tree such as `a::{b, c::d}`, which `text` starts with.
fn paths(text: &mut &str, mut path: Vec<String>) -> Vec<Vec<String>> {
    loop {
        *text = text.trim_start();
        if let Some(rest) = text.strip_prefix('{') {
            let mut all = Vec::new();
            *text = rest;
            loop {
                all.extend(paths(text, path.clone()));
                let end = text.find([',', '}']).unwrap();
                let is_last = text[end..].starts_with('}');
                *text = &text[end + 1..];
                if is_last {
                    return all;
                }
            }
        }
        let (name, rest) = text.split_at(
            text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len()),
        );
        match name {
            "super" => drop(path.pop()),
            "crate" => path.clear(),
            _ => path.push(name.to_owned()),
        }
        *text = rest;
        match rest.strip_prefix("::") {
            Some(rest) => *text = rest,
            None => return vec![path],
        }
    }
}

/// Every path from the crate's root that a file names.
fn imports(Source { module, code }: &Source) -> Vec<Vec<String>> {
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let starts = starts.filter(|(at, _)| !code[..*at].ends_with("::"));
    starts.flat_map(|(at, _)| paths(&mut &code[at..], module.clone())).collect()
}

fn rank(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|it| *it == layer)
}

#[test]
fn imports_are_read_in_every_spelling() {
    let source = Source {
        module: vec!["a".into(), "b".into()],
        code: "use crate::x::{y, z::{w}};\nsuper::c::f();".into(),
    };
    let found: Vec<String> = imports(&source).iter().map(|it| it.join("::")).collect();
    assert_eq!(found, ["x::y", "x::z::w", "a::c::f"]);
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let sources = sources();
    assert!(sources.len() > 100);
    for source in sources {
        let own =
            rank(&source.module[0]).unwrap_or_else(|| panic!("{:?} is in no layer", source.module));
        for import in imports(&source) {
            assert!(
                rank(&import[0]).is_some_and(|it| it <= own),
                "{:?} imports {import:?}",
                source.module
            );
        }
    }
}

#[test]
fn the_core_knows_nothing_of_files_clocks_or_windows() {
    for Source { module, code } in sources().iter().filter(|it| rank(&it.module[0]) < Some(CORE)) {
        for word in OUTSIDE_WORLD.into_iter().chain(["std::{", "println!"]) {
            assert!(!code.contains(word), "{module:?} has {word}");
        }
    }
}

#[test]
fn the_interface_writes_no_file() {
    for source in sources().iter().filter(|it| it.module[0] == "ui") {
        for import in imports(source).iter().filter(|it| it[0] == "store") {
            assert!(
                ["clock", "library"].contains(&import[1].as_str()),
                "{:?} imports {import:?}",
                source.module
            );
        }
        assert!(!source.code.contains("library::save"), "{:?}", source.module);
        assert!(!source.code.contains("std::fs"), "{:?}", source.module);
    }
}

#[test]
fn no_modules_of_a_layer_import_one_another_in_a_cycle() {
    let mut needs: BTreeMap<Vec<String>, BTreeSet<Vec<String>>> = BTreeMap::new();
    for source in sources().iter().filter(|it| it.module.len() > 1) {
        let others = imports(source).into_iter().filter_map(|it| Some(it.get(..2)?.to_vec()));
        needs
            .entry(source.module[..2].to_vec())
            .or_default()
            .extend(others.filter(|it| *it != source.module[..2]));
    }
    while let Some(leaf) =
        needs.iter().find(|(_, others)| others.iter().all(|it| !needs.contains_key(it)))
    {
        needs.remove(&leaf.0.clone());
    }
    assert!(needs.is_empty(), "there is a cycle among {:?}", needs.keys());
}
