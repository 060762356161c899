//! The places of the colours in each program's tree of keys.

use std::collections::BTreeSet;

use serde_json::Value;

use super::reader::{File, Reader, Slot};

/// A path with `/` between its keys, and the endings that complete it.
type Keys = (&'static str, &'static str);
/// The keys of the background and the foreground, of colours 0 to 7, and of colours 8 to 15.
type Layout = [Keys; 3];

const GROUNDS: &str = "background foreground";
const NAMES: &str = "black red green yellow blue magenta cyan white";
const LOW: &str = "0 1 2 3 4 5 6 7";
const HIGH: &str = "8 9 10 11 12 13 14 15";
const WINDOWS_NAMES: &str = "black red green yellow blue purple cyan white";

const ALACRITTY: Layout =
    [("colors/primary/", GROUNDS), ("colors/normal/", NAMES), ("colors/bright/", NAMES)];
const WEZTERM: Layout = [("colors/", GROUNDS), ("colors/ansi/", LOW), ("colors/brights/", LOW)];
const PYWAL: Layout = [("special/", GROUNDS), ("colors/color", LOW), ("colors/color", HIGH)];
const WINDOWS_TERMINAL: Layout = [("", GROUNDS), ("", WINDOWS_NAMES), ("bright", WINDOWS_NAMES)];
const OMARCHY_NUMBERS: Layout = [("", GROUNDS), ("color", LOW), ("color", HIGH)];
const OMARCHY_NAMES: Layout = [
    ("", GROUNDS),
    ("", "background red green yellow blue magenta cyan foreground"),
    (
        "",
        "muted bright_red bright_green bright_yellow bright_blue bright_magenta bright_cyan bright_foreground",
    ),
];

const fn base16(path: &'static str) -> Layout {
    [(path, "0 5"), (path, "0 8 B A D E C 5"), (path, "3 8 B A D E C 7")]
}

const LAYOUTS: [Layout; 8] = [
    ALACRITTY,
    WEZTERM,
    PYWAL,
    WINDOWS_TERMINAL,
    OMARCHY_NUMBERS,
    OMARCHY_NAMES,
    base16("base0"),
    base16("palette/base0"),
];

/// The value at a path, whatever the letter case of its keys.
fn look_up<'a>(document: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('/').try_fold(document, |value, key| match value {
        Value::Object(table) => {
            table.iter().find(|it| it.0.eq_ignore_ascii_case(key)).map(|it| it.1)
        }
        _ => value.get(key.parse::<usize>().ok()?),
    })
}

fn entries(document: &Value, layout: Layout) -> Vec<(Slot, String, &Value)> {
    let paths = layout.into_iter().flat_map(|(path, endings)| {
        endings.split(' ').map(move |ending| format!("{path}{ending}"))
    });
    let entry = |(slot, path): (Slot, String)| look_up(document, &path).map(|it| (slot, path, it));
    Slot::all().zip(paths).filter_map(entry).collect()
}

/// Sets the colours of a document, by the layout that finds most of them.
pub fn apply(document: &Value, file: &File, reader: &mut Reader) {
    let distinct_keys = |entries: &Vec<(Slot, String, &Value)>| {
        entries.iter().map(|it| &it.1).collect::<BTreeSet<_>>().len()
    };
    // Of equals, the last wins.
    let best = LAYOUTS.into_iter().rev().map(|it| entries(document, it)).max_by_key(distinct_keys);
    for (slot, path, value) in best.into_iter().flatten() {
        if let Some(colour) = value.as_str() {
            reader.set(slot, colour, file, file.line_of(colour));
        } else {
            // In YAML, 181818 and 282e34 are numbers, and #181818 is a comment.
            let key = path.rsplit('/').next().unwrap_or_default();
            let error = file.error_at(key, format!("put the colour of {key} in quotes"));
            reader.colours.insert(slot, Err(error));
        }
    }
}
