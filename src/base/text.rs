//! Text as people save it, and text that is safe to show back to them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_normalization::UnicodeNormalization;

/// Something wrong in a text, with the line that it is on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl Mistake {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    /// A mistake on the line that holds the byte at `offset`.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let line_ends = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self::new(line_ends + 1, message)
    }
}

/// Text in any usual encoding, with `\n` for line ends and no other control characters but tabs.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // ASCII says nothing about the encoding, and a pattern can have megabytes of it.
    if !bytes.is_ascii() {
        for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
            detector.feed(line, false);
        }
    }
    detector.feed(&[], true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    tidy(text.into_owned())
}

/// Drops DOS's final Ctrl-Z, and the zero bytes that UTF-16 without a byte-order mark leaves.
fn tidy(mut text: String) -> String {
    let is_stray = |byte: u8| byte.is_ascii_control() && !matches!(byte, b'\t' | b'\n' | b'\r');
    // Unlike `any`, a fold is vectorised.
    if text.bytes().fold(false, |found, byte| found | is_stray(byte)) {
        text.retain(|character| !u8::try_from(character).is_ok_and(is_stray));
    }
    if text.contains('\r') {
        // A file that went through Windows' text mode twice has two carriage returns.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

/// One line with nothing in it that a terminal or a file format would act on.
pub fn printable(text: &str) -> String {
    let acts = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|character| if acts(character) { ' ' } else { character }).collect()
}

/// A name as part of a file's, on any system.
pub fn file_safe(name: &str) -> String {
    let safe = |character: char| if character.is_ascii_alphanumeric() { character } else { '-' };
    name.chars().take(64).map(safe).collect::<String>().trim_matches('-').to_owned()
}

/// The printable start of a text, at most `limit` characters long.
pub fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// A user's value, fit to stand in a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 48))
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1_000),
    }
}

/// With a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name without its case, spaces and punctuation: "Day & Night" matches "day-and-night".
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

/// Its runs of letters and digits, in lower case.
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

/// What follows `prefix`, whatever the prefix's letter case.
pub fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let clean = "# café\nrule\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            "\u{feff}# café\r\nrule\r\n".as_bytes().to_vec(),
            b"# caf\xe9\rrule\r\x1a".to_vec(),
            utf16("\u{feff}# café\r\nrule\r\n", u16::to_le_bytes),
            utf16("\u{feff}# café\nrule\n", u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&saved), clean);
        }
    }

    #[test]
    fn control_characters_never_reach_a_message() {
        assert_eq!(quoted("a\u{1b}[2J\nb"), "\"a [2J b\"");
    }
}
