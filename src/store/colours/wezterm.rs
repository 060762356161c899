//! WezTerm's `wezterm.lua`. It is a program and is not run, so only a plain `color_scheme = "NAME"`
//! can be followed. The TOML file of a scheme is read by `layouts`.

use std::collections::BTreeSet;

use super::reader::{File, Reader, Result, config_home};
use super::{documents, layouts};

/// The value of a line that assigns to `key`.
fn assigned<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (before, after) = line.split("--").next()?.split_once(key)?;
    let is_whole_word = !before.ends_with(|it: char| it.is_alphanumeric() || it == '_');
    let value = after.trim_start().strip_prefix('=')?.trim();
    is_whole_word.then_some(value)
}

fn string_literal(value: &str) -> Option<&str> {
    let quote = value.chars().next().filter(|it| "\"'".contains(*it))?;
    let (text, rest) = value[1..].split_once(quote)?;
    rest.chars().all(|it| ",;} ".contains(it)).then_some(text)
}

pub fn read(file: &File, reader: &mut Reader) -> Result {
    let values = file.lines().filter_map(|it| assigned(it.1, "color_scheme"));
    let names: Vec<Option<&str>> =
        values.map(string_literal).collect::<BTreeSet<_>>().into_iter().collect();
    let has_own_colours =
        file.lines().any(|it| assigned(it.1, "ansi").or(assigned(it.1, "background")).is_some());
    let ([Some(name)], false) = (names.as_slice(), has_own_colours) else {
        let message = "this Lua program is not run, and its colours are more than one plain \
                       color_scheme; use a scheme's .toml file";
        return Err(file.whole_error(message));
    };
    let mut folders = vec![file.resolve("colors"), config_home().join("wezterm").join("colors")];
    folders.dedup();
    for folder in folders {
        // A scheme goes by the name in its metadata, or else by that of its file.
        let named = folder.join(format!("{name}.toml"));
        let others = reader.files.matching(&folder.join("*.toml"));
        for path in [&named].into_iter().chain(others.iter().filter(|it| **it != named)) {
            let Some(scheme) = reader.open(path, file)? else { continue };
            let document = match documents::toml(&scheme) {
                Err(_) if *path != named => continue,
                document => document?,
            };
            if *path == named || document["metadata"]["name"] == *name {
                layouts::apply(&document, &scheme, reader);
                return Ok(());
            }
        }
    }
    let remedy = "has no file; put its .toml in colors/ beside this config";
    reader.use_built_in(name, file, remedy)
}
