//! Run-length encoding, with Golly's extensions.

mod decoder;
mod write;

pub(super) use decoder::Decoder;
pub use write::{Encoder, Heading, Symbol, check_reach, write, write_in_place, write_runs};

use super::collector::parse_point_within;
use super::line::lines_in;
use super::markup::FENCE;
use super::rule_line::{Statement, looks_like_rule, rule_in};
use super::{Collector, Header, label, lines};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::text::{Mistake, after_prefix, quoted};
use crate::formats::doubt::Doubt;

/// The text after `key =`, if the text starts with that.
fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(after_prefix(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// Whether a line starts like the header, `x = 3, y = 3`.
pub fn is_header(line: &str) -> bool {
    value(line, "x").is_some_and(|it| !it.starts_with('[') && !it.contains("(["))
}

/// Whether a line is the second half of a header that was wrapped.
fn is_rest_of_header(line: &str) -> bool {
    let is_rule =
        after_prefix(line, "rule").is_some_and(|it| it.trim_start().starts_with(['=', ':']));
    is_rule || value(line, "y").is_some()
}

/// Whether a line has neither a header nor cells.
pub(super) fn is_skipped(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line == FENCE
}

/// Whether a line has only symbols that two-state RLE with no header may have.
pub(super) fn is_bare(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or_default();
    !cells.is_empty() && cells.bytes().all(|byte| b"0123456789boBO$.A \t".contains(&byte))
}

/// Whether a text has a live cell, and either a `$` or a count before a cell. "boo!" has neither.
pub(super) fn has_runs(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or_default().as_bytes();
    let is_counted = |pair: &[u8]| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]);
    cells.iter().any(|byte| b"oOA".contains(byte))
        && (cells.contains(&b'$') || cells.windows(2).any(is_counted))
}

/// Where `x = 3, y =` starts in a line.
pub fn find_header(line: &str) -> Option<usize> {
    if !line.contains('=') {
        return None;
    }
    line.match_indices(['x', 'X']).map(|it| it.0).find(|&at| {
        let is_width = |it: char| it.is_ascii_digit() || " \t,;".contains(it);
        value(&line[at..], "x").and_then(|it| value(it.trim_start_matches(is_width), "y")).is_some()
    })
}

/// Whether the text before any `!` is certainly RLE cells and not prose.
pub(super) fn is_cells(text: &str) -> bool {
    let (cells, is_ended) = text.split_once('!').map_or((text, false), |it| (it.0, true));
    let is_symbol = |it: u8| it.is_ascii_alphanumeric() || b".$ ".contains(&it);
    // RLE uses none of these letters, and most English words have one.
    let has_words = cells.contains(|it| matches!(it, 'a' | 'c'..='n'));
    let is_run = |pair: &[u8]| pair[0].is_ascii_digit() && b"boA".contains(&pair[1]);
    cells.bytes().all(is_symbol)
        && (cells.contains('$')
            || !has_words && (is_ended || cells.as_bytes().windows(2).any(is_run)))
}

/// Splits a line into the header and any cells after it, as when a paste has lost its line ends.
pub(super) fn split_cells(line: &str) -> (&str, &str) {
    let words = line.split([' ', '\t', ',', ';']).find(|word| is_cells(word));
    line.split_at(words.map_or(line.len(), |it| it.as_ptr().addr() - line.as_ptr().addr()))
}

/// The length of the pattern that a text starts with: up to its `!`, or else to the next header.
pub(super) fn length(text: &str) -> usize {
    let mut has_begun = false;
    for line in lines_in(text, 0..text.len()).filter(|it| !is_skipped(it.text)) {
        let mut cells = &text[line.start..line.end];
        if is_header(line.text) && has_begun {
            return line.start;
        } else if is_header(line.text) || is_rest_of_header(line.text) {
            cells = split_cells(cells).1;
        }
        if let Some(at) = cells.find('!') {
            return line.end - cells.len() + at + 1;
        }
        has_begun |= !cells.is_empty();
    }
    text.len()
}

/// The rule in the header.
pub(super) fn stated_rule(text: &str) -> Option<Statement> {
    let lines = lines(text).filter(|it| !is_skipped(it.1));
    let header = lines.take_while(|it| is_header(it.1) || is_rest_of_header(it.1));
    let rules = header.map(|(line, it)| (line, rule_in(split_rule(split_cells(it).0).1)));
    let (line, rule) = rules.filter(|it| !it.1.is_empty()).last()?;
    Some(Statement { line, rule: rule.to_owned() })
}

/// Splits a header at the word "rule", which neither part has.
fn split_rule(header: &str) -> (&str, &str) {
    match header.to_ascii_lowercase().find("rule") {
        Some(at) => (&header[..at], &header[at + "rule".len()..]),
        None => (header, ""),
    }
}

/// Reads the cells under the rule that `header` already has.
pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let mut decoder = Decoder::default();
    let mut last = 1;
    let mut has_header = false;
    for (number, line) in lines(text) {
        let mistake = |message| Mistake::new(number, message);
        if line.starts_with('#') {
            read_comment(line, header, cells.reach).map_err(mistake)?;
        } else if is_header(line) && !decoder.has_begun() {
            let (line, rest) = split_cells(line);
            read_header(line, header).map_err(mistake)?;
            decoder.feed(rest, header, cells).map_err(mistake)?;
            has_header = true;
        } else if is_rest_of_header(line) && !decoder.has_begun() {
            decoder.feed(split_cells(line).1, header, cells).map_err(mistake)?;
        } else if !is_skipped(line) {
            decoder.feed(line, header, cells).map_err(mistake)?;
            last = number;
        }
        if decoder.ended {
            break;
        }
    }
    if !decoder.ended && header.size.area() > 0 {
        if decoder.rows() < header.size.height.into() {
            header.doubts.add(last, Doubt::CutShort);
        } else if Rect::from(header.size).union(cells.bounds()).size() != header.size {
            header.doubts.add(last, Doubt::Overlong);
        }
    }
    // Golly centres a pattern on its grid only if the header gives a size that fits.
    if has_header
        && let Some(grid) = header.rule.grid()
        && (header.size.area() == 0 || !Rect::from(grid.size).encloses(header.size.into()))
    {
        header.position.get_or_insert(Point::ORIGIN - grid.size.middle());
    }
    decoder.finish().map_err(|message| Mistake::new(last, message))
}

fn read_comment(line: &str, header: &mut Header, reach: i64) -> Result<(), String> {
    if let Some(fields) = after_prefix(line, "#CXRLE") {
        for field in fields.split_whitespace() {
            if let Some(position) = after_prefix(field, "Pos=") {
                header.position = Some(parse_point_within(position, reach)?);
            } else if let Some(generation) = after_prefix(field, "Gen=") {
                header.set_generation(generation)?;
            }
        }
    } else if let Some(name) = after_prefix(line, "#N ") {
        header.name = header.name.take().or(label(name));
    } else if let Some(description) = after_prefix(line, "#C Description:") {
        header.description = label(description);
    } else if let Some(author) = after_prefix(line, "#O ") {
        header.author = header.author.take().or(label(author));
    }
    Ok(())
}

fn read_header(line: &str, header: &mut Header) -> Result<(), String> {
    let (keys, _) = split_rule(line);
    let mut numbers = keys.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let mut side = || numbers.next().and_then(|side| side.parse().ok()).unwrap_or(0);
    header.size = Size::new(side(), side());
    // Unknown keys are ignored, unless the rule or some cells may be hidden among them.
    let has_rule = keys.split([' ', '\t', ',', ';', '=']).any(looks_like_rule);
    let is_size = |it: char| it.is_whitespace() || "xXyY=,;-0123456789".contains(it);
    let is_code = !keys.chars().all(is_size) && find_header(keys) != Some(0);
    if has_rule || is_code || line.contains('$') || keys.trim_end().ends_with('=') {
        let example = "\"x = 3, y = 3, rule = B3/S23\"";
        return Err(format!("{} is not like {example}", quoted(line)));
    }
    Ok(())
}
