//! Detects a pattern's format from its content, and finds the pattern within any surrounding prose.

use std::ops::Range;

use super::collector::parse_point;
use super::markup::FENCE;
use super::rule_line::stated_rule;
use super::{catagolue, matrix, picture, rle};
use crate::base::text::{Mistake, after_prefix, folded, is_garbled, line_at, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Matrix(matrix::Style),
    Life105,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
}

/// Each line's byte range in the text, and the line trimmed.
fn spans(text: &str) -> impl DoubleEndedIterator<Item = (Range<usize>, &str)> + Clone {
    text.split_inclusive('\n').map(move |line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        (start..start + line.len(), line.trim())
    })
}

const SIGNATURES: [(&str, Format); 4] = [
    ("[M2]", Format::Macrocell),
    ("#MCell", Format::MCell),
    ("#Life 1.05", Format::Life105),
    ("#Life 1.06", Format::Life106),
];

/// Returns the format, and the byte range of the text that holds the pattern.
pub fn detect(text: &str) -> Result<(Format, Range<usize>), Mistake> {
    let mut comments_from = None;
    for (span, line) in spans(text) {
        let signature = SIGNATURES.iter().find(|it| after_prefix(line, it.0).is_some());
        if let Some(&(_, format)) = signature {
            let may_be_cells =
                |line: &str| line.starts_with(|it: char| it.is_ascii_digit() || ".*-".contains(it));
            let last = spans(text).rfind(|it| {
                !it.1.is_empty() && (!is_prose(it.1) || may_be_cells(it.1) && it.1 != "--")
            });
            let end = last.map_or(0, |it| it.0.end).max(span.end);
            if end == span.end && (line.contains('$') || line.split(' ').count() > 4) {
                return Err(Mistake::at(text, span.start, "this pattern has lost its line ends"));
            }
            return Ok((format, span.start..end));
        }
        if rle::is_header(line) {
            return Ok((Format::Rle, comments_from.unwrap_or(span.start)..text.len()));
        }
        // A Latin-1 no-break space decodes as U+FFFD. A header with one would be skipped as prose.
        if is_garbled(line) && rle::is_header(line.replace('\u{fffd}', " ").trim()) {
            return Err(Mistake::not_utf8(line_at(text, span.start)));
        }
        if let Some(start) = late_header(text, span.clone()) {
            return Ok((Format::Rle, start..text.len()));
        }
        match line.bytes().next() {
            Some(b'#') => comments_from = comments_from.or(Some(span.start)),
            // This line ends an RLE pattern with no header. Stop, or a later pattern would win.
            Some(_) if line.ends_with('!') && line.contains('$') && is_bare_rle(line) => break,
            Some(_) if line != FENCE => comments_from = None,
            _ => {}
        }
    }
    let mut lines =
        spans(text).map(|it| it.1).filter(|it| !it.is_empty() && !it.starts_with(['#', '!']));
    // An apgcode is the pattern only if there are no rows of cells. Otherwise it is their title.
    if lines.clone().all(|line| is_prose(line) || catagolue::has_code(line))
        && lines.any(catagolue::has_code)
    {
        return Ok((Format::Apgcode, 0..text.len()));
    }
    by_cells(text)
}

/// The offset of an RLE header that follows other words on its line. It counts only if cells come
/// after it, since `x = 5, y = 2` may also be a remark about coordinates.
fn late_header(text: &str, line: Range<usize>) -> Option<usize> {
    let start = line.start + rle::find_header(&text[line.clone()])?;
    let is_comment = text[line.clone()].trim_start().starts_with('#');
    let mut below = spans(&text[line.end..]).map(|it| it.1);
    let next =
        below.find(|it| !it.is_empty() && *it != FENCE && (is_comment || !it.starts_with('#')));
    // A comment may quote a whole pattern, above the file's own.
    let has_cells = rle::split_cells(&text[start..line.end]).1.contains(['$', '!']);
    let is_followed =
        next.is_some_and(rle::is_cells) || has_cells && (!is_comment || next.is_none());
    is_followed.then_some(start)
}

/// Detects the format from the cells alone, in a text with no signature line and no RLE header.
fn by_cells(text: &str) -> Result<(Format, Range<usize>), Mistake> {
    let has_hashes = picture::is_drawn_in_hashes(text);
    let is_comment = |line: &str| picture::is_comment(line, has_hashes);
    let mut cells =
        spans(text).filter(|(_, line)| !(line.is_empty() || is_comment(line) || is_prose(line)));
    let Some((mut first_span, mut first)) = cells.next() else {
        let prose = spans(text).find(|(_, line)| is_prose(line) && *line != FENCE);
        return Err(no_pattern(text, prose));
    };
    let end = cells.clone().next_back().map_or(first_span.end, |(span, _)| span.end);
    let title = spans(&text[..first_span.start]).rfind(|(_, line)| is_prose(line));
    let mut start = title.map_or(0, |(span, _)| span.end);
    let is_pairs = folded(first) == "xy"
        || spans(&text[..start]).next_back().is_some_and(|it| folded(it.1) == "xy");
    if let Some((span, second)) = cells.next()
        && !picture::is_row(first)
        && folded(first) != "yx"
        && matrix::is_title(first)
        && (matrix::Style::of(second).is_some() && !rle::is_cells(second)
            || parse_point(second).is_ok())
    {
        start = first_span.end;
        first_span = span;
        first = second;
    }
    let body = &text[first_span.start..end];
    let above = spans(&text[..first_span.start]).next_back().map(|it| (it.0.start, it.1));
    let mut neighbours = above.into_iter().chain(spans(&text[end..]).next().map(|it| (end, it.1)));
    let mut comments = spans(&text[start..first_span.start]);

    let format = if is_bare_rle(first) && looks_run_length_encoded(body) {
        // Start below any `!` comment, since in RLE a `!` ends the pattern.
        let comment = spans(&text[..first_span.start]).rfind(|(_, line)| line.starts_with('!'));
        return Ok((Format::Rle, comment.map_or(start, |it| it.0.end.max(start))..text.len()));
    } else if first.starts_with(['.', '*', 'O', 'o']) || picture::is_row(first) {
        if let Some((offset, _)) =
            neighbours.find(|it| !is_comment(it.1) && picture::has_row(it.1, first))
        {
            return Err(Mistake::at(text, offset, "this line has cells and words; part them"));
        }
        let is_block = |line| {
            after_prefix(line, "#P")
                .is_some_and(|it| it.starts_with(' ') || parse_point(it).is_ok())
        };
        if comments.any(|(_, line)| is_block(line)) { Format::Life105 } else { Format::Plaintext }
    } else if is_coordinates(body) || is_pairs && parse_point(first).is_ok() {
        Format::Life106
    } else if let Some(style) = matrix::Style::of(body) {
        for (offset, line) in neighbours.filter(|it| !matrix::is_title(it.1)) {
            if let Some(slip) = matrix::slip(line, first) {
                return Err(Mistake::at(text, offset, matrix::not_a_cell(slip)));
            }
        }
        Format::Matrix(style)
    } else {
        return Err(no_pattern(text, Some((first_span, first))));
    };
    Ok((format, start..end))
}

fn no_pattern(text: &str, line: Option<(Range<usize>, &str)>) -> Mistake {
    let Some((span, line)) = line else {
        return Mistake::new(1, "there is no pattern here: the text is empty or all comments");
    };
    let message = format!(
        "{} starts no pattern; expected RLE (with its \"x = …\" line), plaintext, Life 1.05 or \
         1.06, macrocell, MCell, an apgcode, or a matrix of 0 and 1",
        quoted(line)
    );
    Mistake::at(text, span.start, message)
}

fn is_bare_rle(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or_default();
    !cells.is_empty() && cells.bytes().all(|byte| b"0123456789boBO$.A \t".contains(&byte))
}

/// Whether the text has a live cell, and either a `$` or a count before a cell. "boo!" has neither.
fn looks_run_length_encoded(body: &str) -> bool {
    let cells = body.split('!').next().unwrap_or_default().as_bytes();
    let counted = |pair: &[u8]| pair[0].is_ascii_digit() && b"bo".contains(&pair[1]);
    cells.iter().any(|byte| b"oOA".contains(byte))
        && (cells.contains(&b'$') || cells.windows(2).any(counted))
}

/// Whether a line is prose, which is skipped. A row of cells with a typo in it is not prose, since
/// it must be reported.
fn is_prose(line: &str) -> bool {
    if line.starts_with(FENCE) || !line.starts_with(['#', '!']) && stated_rule(line).is_some() {
        return true;
    }
    if line == "--" || matrix::is_empty_row(line) {
        return true;
    }
    let opens_matrix =
        line.ends_with('[') || line.contains('[') && matrix::Style::of(line).is_some();
    if line.starts_with(['#', '!']) || opens_matrix {
        return false;
    }
    let start = line.char_indices().nth(200).map_or(line, |(end, _)| &line[..end]);
    let start = start.split(" #").next().unwrap_or_default();
    let words = start.split('!').next().unwrap_or_default().split(|it: char| !it.is_alphabetic());
    let is_word = |word: &str| {
        word.chars().filter(|letter| !"oObBxXyYA".contains(*letter)).count() >= 2
            && matrix::truth(word).is_none()
    };
    let letters: usize = words.filter(|word| is_word(word)).map(|word| word.chars().count()).sum();
    !start.contains('$')
        && (letters > 0 && letters * 4 >= start.chars().count() || has_few_cells(start))
}

/// Whether at most half of a line could be cells, as in a short name, a date or an ornament.
fn has_few_cells(line: &str) -> bool {
    let is_cell = |it: &char| "01 ".contains(*it) || picture::is_mark(*it);
    let is_numbers = line.contains(char::is_numeric) && !line.contains(char::is_alphabetic);
    let is_list =
        line.chars().all(|it| "[](){},; ".contains(it)) || matrix::Style::of(line).is_some();
    let cells = line.chars().filter(is_cell).count();
    2 * cells <= line.chars().count()
        && !(is_numbers || is_list || is_bare_rle(line) || line.starts_with(['.', '*', ',']))
}

/// Whether the lines are x and y coordinates, and not the rows of a matrix two cells wide.
fn is_coordinates(body: &str) -> bool {
    let rows = spans(body).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let mut count = 0;
    let mut beyond_one = 0;
    for (_, line) in rows.take(1_000) {
        let Ok(point) = parse_point(line) else { return false };
        count += 1;
        beyond_one += [point.x, point.y].iter().filter(|it| !(0..=1).contains(*it)).count();
    }
    // A single number other than 0 or 1 is more likely a typo in a matrix.
    count >= 3 && beyond_one >= 2
}
