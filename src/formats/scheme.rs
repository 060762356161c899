//! A terminal's colour file to its colours: Alacritty's TOML, pywal's JSON and list, and the lines
//! of Ghostty and kitty.

use super::toml_syntax;
use crate::base::text::{Mistake, folded};

/// A colour as it is written, and its line.
pub type Written = (String, usize);

const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

#[derive(Default)]
struct Slots {
    background: Option<Written>,
    /// The sixteen of a terminal, and then its text's.
    others: [Option<Written>; 17],
}

impl Slots {
    /// A later entry replaces an earlier, as in the terminals.
    fn set(&mut self, key: &str, colour: Written) {
        let key = folded(key);
        let number =
            key.strip_prefix("color").and_then(|it| it.parse().ok()).filter(|&it: &usize| it < 16);
        match (key.as_str(), number) {
            ("background", _) => self.background = Some(colour),
            ("foreground", _) => self.others[16] = Some(colour),
            (_, Some(number)) => self.others[number] = Some(colour),
            _ => {}
        }
    }
}

/// The background, and then the other colours.
pub fn read(text: &str) -> Result<Vec<Written>, Mistake> {
    let mut slots = Slots::default();
    let is_table = |line: &str| {
        folded(line).starts_with("colors")
            && line.trim_start().starts_with(['[', 'c'])
            && line.contains(['[', '='])
    };
    if text.trim_start().starts_with('{') {
        read_json(text, &mut slots)?;
    } else if text.lines().any(is_table) {
        read_toml(text, &mut slots)?;
    } else {
        read_lines(text, &mut slots);
    }
    let others: Vec<Written> = slots.others.into_iter().flatten().collect();
    match (slots.background, others.is_empty()) {
        (Some(background), false) => Ok([background].into_iter().chain(others).collect()),
        (None, false) => Err(Mistake::new(1, "it names no background colour")),
        (_, true) => Err(Mistake::new(
            1,
            "this is no colour file of Alacritty, Ghostty, kitty or pywal; if it only names a theme or another file, use that file",
        )),
    }
}

fn written(text: &str, colour: &str) -> Written {
    (colour.to_owned(), Mistake::at(text, text.find(colour).unwrap_or(0), "").line)
}

fn read_json(text: &str, slots: &mut Slots) -> Result<(), Mistake> {
    let document: serde_json::Value = serde_json::from_str(text)
        .map_err(|error| Mistake::new(error.line().max(1), format!("this is not JSON: {error}")))?;
    for (key, colour) in
        ["special", "colors"].iter().filter_map(|it| document[it].as_object()).flatten()
    {
        if let Some(colour) = colour.as_str() {
            slots.set(key, written(text, colour));
        }
    }
    Ok(())
}

fn read_toml(text: &str, slots: &mut Slots) -> Result<(), Mistake> {
    let document: toml::Table = text.parse().map_err(|it| toml_syntax::explain(text, &it))?;
    let colour = |table: &str, key: &str| {
        Some(written(text, document.get("colors")?.get(table)?.get(key)?.as_str()?))
    };
    slots.background = colour("primary", "background");
    slots.others[16] = colour("primary", "foreground");
    for (number, slot) in slots.others[..16].iter_mut().enumerate() {
        *slot = colour(if number < 8 { "normal" } else { "bright" }, NAMES[number % 8]);
    }
    Ok(())
}

fn read_lines(text: &str, slots: &mut Slots) {
    let mut listed = 0;
    for (line, source) in (1..).zip(text.lines().map(str::trim)) {
        let words = source.split(|it: char| it.is_whitespace() || "=:\"'".contains(it));
        let words: Vec<&str> = words.filter(|it| !it.is_empty()).take(3).collect();
        let is_hex = |word: &str| {
            word.len() == 7
                && word.starts_with('#')
                && word[1..].chars().all(|it| it.is_ascii_hexdigit())
        };
        match words[..] {
            [colour] if is_hex(colour) => {
                slots.background.get_or_insert((colour.to_owned(), line));
                slots.set(&format!("color{listed}"), (colour.to_owned(), line));
                listed += 1;
            }
            [comment, ..] if comment.starts_with(['#', '!']) => {}
            [key, number, colour] if key.eq_ignore_ascii_case("palette") => {
                slots.set(&format!("color{number}"), (colour.to_owned(), line))
            }
            [key, colour, ..] => slots.set(key, (colour.to_owned(), line)),
            _ => {}
        }
    }
}
