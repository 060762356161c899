//! Parses TOML, and explains the mistakes of syntax that people often make.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::text::{Mistake, is_garbled, line_at, quoted, shortened};

/// Parses a decoded file. Invalid bytes are a mistake in a key or a value, but not in a comment.
pub fn parse(text: &str) -> Result<Spanned<DeTable<'_>>, Mistake> {
    let document = DeTable::parse(text).map_err(|error| explain(text, &error))?;
    match garbled_entry(document.get_ref()) {
        Some(offset) => Err(Mistake::not_utf8(line_at(text, offset))),
        None => Ok(document),
    }
}

/// The offset of the first key or string that has invalid bytes.
fn garbled_entry(table: &DeTable) -> Option<usize> {
    let offsets = table.iter().filter_map(|(key, value)| {
        if is_garbled(key.get_ref()) { Some(key.span().start) } else { garbled_value(value) }
    });
    offsets.min()
}

fn garbled_value(value: &Spanned<DeValue>) -> Option<usize> {
    match value.get_ref() {
        DeValue::String(text) if is_garbled(text) => Some(value.span().start),
        DeValue::Array(items) => items.iter().find_map(garbled_value),
        DeValue::Table(table) => garbled_entry(table),
        _ => None,
    }
}

/// Turns the parser's error into a mistake that says how to fix the line.
pub fn explain(text: &str, error: &toml::de::Error) -> Mistake {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    let source = text.lines().nth(line - 1).unwrap_or_default();
    let without_comment = source.split(" #").next().unwrap_or_default();
    if is_garbled(without_comment) {
        return Mistake::not_utf8(line).or_wrong_encoding(text);
    }
    let (name, value) = source.split_once('=').unwrap_or((source, ""));
    let name = shortened(name.trim(), 30);
    let value = value.trim();
    let bare = shortened(value.split(" #").next().unwrap_or_default().trim(), 40);
    let message = if source.contains(['“', '”', '‘', '’', '„']) {
        "these quotes are curly; type straight ones: \"like this\"".to_owned()
    } else if source.contains('\u{a0}') {
        "this line has a no-break space, as copied from a web page; type its spaces anew".to_owned()
    } else if source.starts_with("```") {
        "remove this line of backticks, which came with the copied text".to_owned()
    } else if value.starts_with('"') && value.contains('\\') {
        format!("put a path with backslashes in single quotes: {name} = 'C:\\folder\\file'")
    } else if error.message().contains("duplicate") {
        format!("{} stands twice; keep only one", quoted(&name))
    } else if ["true", "false"].contains(&&*bare.to_lowercase()) {
        format!("write it in small letters: {name} = {}", bare.to_lowercase())
    } else if bare.replace(',', ".").parse::<f64>().is_ok() && bare.contains(',') {
        format!("use a decimal point: {name} = {}", bare.replace(',', "."))
    } else if !bare.is_empty() && !bare.contains(['"', '\'', '[']) && bare.parse::<f64>().is_err() {
        format!("put the value in quotes: {name} = \"{bare}\"")
    } else {
        let cause = shortened(error.message(), 120);
        format!("{cause}; a line is a [table], a key = value, or a # comment")
    };
    Mistake::new(line, message).or_wrong_encoding(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::decode;

    fn mistake(bytes: &[u8]) -> Option<Mistake> {
        parse(&decode(bytes)).err()
    }

    #[test]
    fn invalid_bytes_are_a_mistake_except_in_a_comment() {
        assert_eq!(mistake(b"# caf\xe9\na = [ # caf\xe9\n1] # caf\xe9"), None);
        for line in [
            &b"a = \"caf\xe9\""[..],
            b"a = [{ b = 'caf\xe9' }]",
            b"a = \x93dusk\x94",
            b"a\xa0= 1",
            b"a = 1\xa0",
            b"'caf\xe9' = 1",
        ] {
            assert_eq!(mistake(&[b"[table]\n", line].concat()), Some(Mistake::not_utf8(2)));
        }
        assert!(mistake(b"a = dusk # caf\xe9").unwrap().message.contains("in quotes"));
    }

    #[test]
    fn a_windows_path_is_told_to_stand_in_single_quotes() {
        assert!(mistake(br#"palette = "C:\Users\me""#).unwrap().message.contains("single quotes"));
    }

    #[test]
    fn utf16_without_a_byte_order_mark_is_told_to_be_utf8() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "# Mine\na = 1".encode_utf16().flat_map(order).collect();
            assert!(mistake(&bytes).unwrap().message.contains("must be UTF-8"));
        }
    }
}
