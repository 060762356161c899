//! Decodes text files, and formats text so that it is safe to show in a message.

use std::char::REPLACEMENT_CHARACTER;

use unicode_normalization::UnicodeNormalization;

/// The message for a line on which invalid bytes would change the result.
pub const NOT_UTF8: &str = "this line has invalid bytes, shown as \u{fffd}; the file must be UTF-8";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Mistake {
    /// The line number, counted from 1.
    pub line: usize,
    pub message: String,
}

impl Mistake {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self::new(line_at(text, offset), message)
    }

    pub fn not_utf8(line: usize) -> Self {
        Self::new(line, NOT_UTF8)
    }

    /// Replaces this mistake with a "must be UTF-8" one if the encoding is the real cause: either
    /// `text` has zero bytes, or the message quotes a value that has invalid bytes.
    pub fn or_wrong_encoding(self, text: &str) -> Self {
        if let Some(offset) = text.find('\0') {
            let message = "this line has zero bytes, as UTF-16 has; the file must be UTF-8";
            Self::at(text, offset, message)
        } else if is_garbled(&self.message) {
            Self::not_utf8(self.line)
        } else {
            self
        }
    }
}

/// The number, counted from 1, of the line that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Decodes UTF-8, or the encoding that a byte-order mark names, and turns every line end into `\n`.
/// Invalid bytes become U+FFFD, which each parser must refuse where it would change the result.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // DOS ends a file's last line with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if !text.contains('\r') {
        return text.to_owned();
    }
    // A file that went through Windows' text mode twice has two carriage returns.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether a text has U+FFFD, which [`decode`] puts in place of invalid bytes.
pub fn is_garbled(text: &str) -> bool {
    text.contains(REPLACEMENT_CHARACTER)
}

/// Turns control characters into spaces, so that a terminal or a file format cannot act on them.
/// This covers escapes, line ends and changes of writing direction.
pub fn printable(text: &str) -> String {
    let acts = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|character| if acts(character) { ' ' } else { character }).collect()
}

/// Reduces a name to characters that every system allows in a file name.
pub fn file_safe(name: &str) -> String {
    let safe = |character: char| if character.is_ascii_alphanumeric() { character } else { '-' };
    name.chars().take(64).map(safe).collect::<String>().trim_matches('-').to_owned()
}

/// The first `limit` characters of a text, made [`printable`], plus "…" if any were cut off.
pub fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// A user's value for a message: printable, shortened and in quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 48))
}

/// Formats a number with commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1_000),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name reduced to lower-case letters and digits, so that "Day & Night" matches "day-and-night".
pub fn folded(name: &str) -> String {
    let name = name.nfc().collect::<String>().to_lowercase().replace('&', "and");
    name.chars().filter(|character| character.is_alphanumeric()).collect()
}

/// The choice that `typed` most resembles, if it resembles any.
pub fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = folded(&shortened(typed, 64));
    let likeness = |choice: &str| strsim::jaro_winkler(&typed, &folded(choice));
    choices
        .into_iter()
        .max_by(|first, second| likeness(first).total_cmp(&likeness(second)))
        .filter(|choice| likeness(choice) > 0.8)
}

/// Splits a text into its runs of letters and digits, in lower case.
pub fn words(text: &str) -> Vec<String> {
    let text: String = text.nfc().collect();
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    words.map(str::to_lowercase).collect()
}

/// `did you mean "…"?` if a choice is near what was typed, else `otherwise`.
pub fn suggestion<'a>(
    typed: &str,
    choices: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    nearest(typed, choices)
        .map_or_else(|| otherwise.to_owned(), |choice| format!("did you mean {}?", quoted(choice)))
}

/// Like `str::strip_prefix`, but ignores ASCII case.
pub fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_order_mark_and_line_end_gives_the_same_text() {
        let clean = "# café\nrule\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            "\u{feff}# café\r\nrule\r\n".as_bytes().to_vec(),
            "# café\rrule\r\x1a".as_bytes().to_vec(),
            utf16("\u{feff}# café\r\nrule\r\n", u16::to_le_bytes),
            utf16("\u{feff}# café\nrule\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&saved), clean);
        }
    }

    #[test]
    fn no_other_encoding_is_guessed() {
        assert_eq!(decode(b"caf\xe9"), "caf\u{fffd}");
        assert_eq!(decode(b"a\0b\0"), "a\0b\0");
    }

    #[test]
    fn control_characters_never_reach_a_message() {
        assert_eq!(quoted("a\u{1b}[2J\nb"), "\"a [2J b\"");
    }
}
