//! foot's `foot.ini`. An `include` counts where it stands.

use ini::{Ini, ParseOption};

use super::reader::{File, Reader, Result, Slot};

fn slot_of(key: &str) -> Option<Slot> {
    let numbered = |prefix: &str, first: u8| {
        let number: u8 = key.strip_prefix(prefix)?.parse().ok()?;
        (number < 8).then(|| Slot::Ansi(first + number))
    };
    numbered("regular", 0).or_else(|| numbered("bright", 8)).or_else(|| Slot::of_key(key))
}

pub fn read(file: &File, reader: &mut Reader) -> Result {
    let options = ParseOption { enabled_quote: false, enabled_escape: false, ..Default::default() };
    // The parser takes a comment only at the very start of a line.
    let text: String = file.text.lines().flat_map(|line| [line.trim(), "\n"]).collect();
    let document = Ini::load_from_str_opt(&text, options)
        .map_err(|error| file.syntax_error(error.line.min(text.lines().count()), "an INI file"))?;
    let is_dark = |section: Option<&str>| matches!(section, Some("colors" | "colors-dark"));
    let has_dark = document.sections().any(is_dark);
    // The parser gives no line numbers, but it keeps the order of the lines.
    let mut lines = file.lines();
    for (section, settings) in document.iter() {
        let has_colours = is_dark(section) || section == Some("colors-light") && !has_dark;
        for (key, value) in settings.iter() {
            let line = lines.find(|it| it.1.starts_with(key)).map_or(1, |it| it.0);
            file.check_key(line, key)?;
            let value = value.split(" #").next().unwrap_or_default().trim().trim_matches('"');
            if key == "include" && matches!(section, None | Some("main")) {
                if let Some(included) = reader.open(&file.resolve(value), file)? {
                    read(&included, reader)?;
                }
            } else if has_colours && let Some(slot) = slot_of(key) {
                let colour = value.split_whitespace().next().unwrap_or_default();
                reader.set(slot, colour, file, line);
            }
        }
    }
    Ok(())
}
