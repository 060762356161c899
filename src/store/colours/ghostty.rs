//! Ghostty's `config`: `key = value` lines. Each `config-file` loads after the whole file that names
//! it, and any colour in those files wins over the `theme`.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::reader::{File, Reader, Result, Slot, config_home};

/// The folders in which Ghostty's packages put its own themes.
const RESOURCES: [&str; 5] = [
    "/Applications/Ghostty.app/Contents/Resources/ghostty",
    "/usr/share/ghostty",
    "/usr/local/share/ghostty",
    "/snap/ghostty/current/share/ghostty",
    "/run/current-system/sw/share/ghostty",
];

fn settings(file: &File) -> impl Iterator<Item = (usize, &str, &str)> {
    file.lines().filter(|it| !it.1.starts_with('#')).map(|(line, text)| {
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        (line, key.trim(), value.trim())
    })
}

fn unquoted(value: &str) -> &str {
    value.trim_matches('"')
}

pub fn read(first: &File, reader: &mut Reader) -> Result {
    let mut later = VecDeque::new();
    let mut theme = read_config(first, reader, &mut later)?.map(|name| (name, None));
    while let Some(file) = later.pop_front() {
        if let Some(name) = read_config(&file, reader, &mut later)? {
            theme = Some((name, Some(file)));
        }
    }
    let Some((name, namer)) = theme.filter(|it| !it.0.is_empty()) else { return Ok(()) };
    let own = std::mem::take(&mut reader.colours);
    let has_all = own.len() == Slot::all().count();
    let themed = read_theme(dark_theme(&name), [namer.as_ref().unwrap_or(first), first], reader);
    reader.colours.extend(own);
    if has_all { Ok(()) } else { themed }
}

/// Sets a file's colours, queues the files that it names, and returns its theme.
fn read_config(
    file: &File,
    reader: &mut Reader,
    later: &mut VecDeque<File>,
) -> Result<Option<String>> {
    set_colours(file, reader)?;
    for (_, _, name) in settings(file).filter(|it| it.1 == "config-file" && !it.2.is_empty()) {
        // A question mark makes a file optional.
        let name = unquoted(unquoted(name).trim_start_matches('?'));
        later.extend(reader.open(&file.resolve(name), file)?);
    }
    Ok(settings(file).filter(|it| it.1 == "theme").last().map(|it| unquoted(it.2).to_owned()))
}

fn set_colours(file: &File, reader: &mut Reader) -> Result {
    for (line, key, value) in settings(file) {
        file.check_key(line, key)?;
        let (slot, colour) = match unquoted(value).split_once('=') {
            Some((number, colour)) if key == "palette" => (Slot::numbered(number), colour),
            _ => (Slot::of_key(key), value),
        };
        match (slot, unquoted(colour.split_whitespace().next().unwrap_or_default())) {
            (Some(slot), "") => drop(reader.colours.remove(&slot)),
            (Some(slot), colour) => reader.set(slot, colour, file, line),
            (None, _) => {}
        }
    }
    Ok(())
}

/// The dark one of `light:NAME,dark:NAME`, or else the only theme.
fn dark_theme(themes: &str) -> &str {
    let dark = themes.split(',').find_map(|it| it.trim().strip_prefix("dark:"));
    dark.map_or(themes, |name| unquoted(name.trim()))
}

fn read_theme(name: &str, [namer, first]: [&File; 2], reader: &mut Reader) -> Result {
    let own = [first.resolve(""), config_home().join("ghostty")];
    let chosen = std::env::var_os("GHOSTTY_RESOURCES_DIR").map(PathBuf::from);
    let folders = own.into_iter().chain(chosen).chain(RESOURCES.map(PathBuf::from));
    for folder in folders {
        let path = folder.join("themes").join(&*shellexpand::tilde(name));
        if let Some(theme) = reader.open(&path, namer)? {
            return set_colours(&theme, reader);
        }
    }
    let remedy = "is in none of Ghostty's folders; put its file in themes/ beside this config";
    reader.use_built_in(name, namer, remedy)
}
