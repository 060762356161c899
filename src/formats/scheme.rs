//! Reads a terminal's colour file: Alacritty's TOML, pywal's JSON or plain list, or the `key value`
//! lines of Ghostty, kitty and Omarchy.

use super::toml_syntax;
use crate::base::text::{Mistake, folded, is_garbled, line_at};

/// A colour's text, not yet parsed, and its line number.
pub type Written = (String, usize);

const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

#[derive(Default)]
struct Slots {
    background: Option<Written>,
    /// The terminal's sixteen numbered colours, and then its foreground.
    others: [Option<Written>; 17],
}

impl Slots {
    /// Stores a colour. A repeated key replaces the earlier colour, as it does in the terminals.
    fn set(&mut self, key: &str, colour: Written) {
        let key = folded(key);
        let named = |name: &str| NAMES.iter().position(|it| *it == name);
        let number = match (key.strip_prefix("color"), key.strip_prefix("bright")) {
            (Some(digits), _) => digits.parse().ok().filter(|&it: &usize| it < 16),
            (_, Some(name)) => named(name).map(|it| it + NAMES.len()),
            _ => named(&key),
        };
        match (key.as_str(), number) {
            ("background", _) => self.background = Some(colour),
            ("foreground", _) => self.others[16] = Some(colour),
            (_, Some(number)) => self.others[number] = Some(colour),
            _ => {}
        }
    }
}

/// Returns the background, followed by the other colours.
pub fn read(text: &str) -> Result<Vec<Written>, Mistake> {
    let colours = read_any_format(text).map_err(|mistake| mistake.or_wrong_encoding(text))?;
    match colours.iter().find(|(colour, _)| is_garbled(colour)) {
        Some(&(_, line)) => Err(Mistake::not_utf8(line)),
        None => Ok(colours),
    }
}

fn read_any_format(text: &str) -> Result<Vec<Written>, Mistake> {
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
        read_lines(text, &mut slots)?;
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
    (colour.to_owned(), line_at(text, text.find(colour).unwrap_or(0)))
}

fn read_json(text: &str, slots: &mut Slots) -> Result<(), Mistake> {
    let document: serde_json::Value = serde_json::from_str(text).map_err(|error| {
        let line = error.line().max(1);
        if text.lines().nth(line - 1).is_some_and(is_garbled) {
            return Mistake::not_utf8(line);
        }
        Mistake::new(line, format!("this is not JSON: {error}"))
    })?;
    let tables = ["special", "colors"].iter().filter_map(|it| document[it].as_object());
    for (key, colour) in tables.flatten() {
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

/// Whether a word ends in a `#rrggbb` colour that has invalid bytes in it or joined to it.
fn is_garbled_colour(word: &str) -> bool {
    let Some((_, digits)) = word.rsplit_once('#') else { return false };
    let digits = digits.replace('\u{fffd}', "");
    is_garbled(word) && digits.len() >= 5 && digits.chars().all(|it| it.is_ascii_hexdigit())
}

fn read_lines(text: &str, slots: &mut Slots) -> Result<(), Mistake> {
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
            [word] if is_garbled_colour(word) => return Err(Mistake::not_utf8(line)),
            [comment, ..] if comment.starts_with(['#', '!']) => {}
            [key, _, ..] if is_garbled(key) && folded(key).starts_with("palette") => {
                return Err(Mistake::not_utf8(line));
            }
            [key, number, colour] if key.eq_ignore_ascii_case("palette") => {
                slots.set(&format!("color{number}"), (colour.to_owned(), line))
            }
            [key, colour, ..] => slots.set(key, (colour.to_owned(), line)),
            _ => {}
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::decode;

    #[test]
    fn omarchys_colours_are_the_same_by_name_as_by_number() {
        let file = |red, bright_blue| {
            read(&format!(
                "mode = \"dark\"\nbackground = \"#101010\"\n{red} = \"#ff0000\"\n{bright_blue} = \"#8080ff\""
            ))
        };
        assert_eq!(file("red", "bright_blue").unwrap().len(), 3);
        assert_eq!(file("red", "bright_blue"), file("color1", "color12"));
    }

    #[test]
    fn invalid_bytes_are_a_mistake_only_where_they_would_change_a_colour() {
        let read = |bytes: &[u8]| read(&decode(bytes));
        assert_eq!(
            read(b"# caf\xe9\nfont_family Caf\xe9\nbackground #000000\ncolor1 #ff0000"),
            read(b"# cafe\nfont_family Cafe\nbackground #000000\ncolor1 #ff0000")
        );
        for text in [
            &b"background #000000\ncolor1 #ff\xe9000"[..],
            b"background #000000\ncolor1\xa0#ff0000\ncolor2 #00ff00",
            b"background = #000000\npalette\xa0= 1=#ff0000\npalette = 2=#00ff00",
            b"#000000\n#ff0000\xa0\n#00ff00",
            b"{\n\xa0\"colors\": {}}",
        ] {
            assert_eq!(read(text), Err(Mistake::not_utf8(2)), "{}", text.escape_ascii());
        }
    }
}
