//! Splits a text into lines, and tells prose from lines that may be cells.

use std::ops::Range;

use super::markup::FENCE;
use super::{matrix, picture, rle, rule_line};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The byte offsets of the line's start and of the next line's.
    pub start: usize,
    pub end: usize,
    /// The line without the space round it.
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_comment(&self) -> bool {
        has_comment_mark(self.text)
    }
}

pub fn has_comment_mark(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// The lines of a part of a text. The first and the last may be pieces of lines.
pub fn lines_in(
    text: &str,
    part: Range<usize>,
) -> impl DoubleEndedIterator<Item = Line<'_>> + Clone {
    text[part].split_inclusive('\n').map(move |line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        Line { start, end: start + line.len(), text: line.trim() }
    })
}

/// Whether a line is prose, and so no part of a pattern. A row of cells with a typo in it is not
/// prose, since its parser must report it.
pub fn is_prose(line: &str) -> bool {
    if has_comment_mark(line) || matrix::list::start(line).is_some() {
        return false;
    }
    let is_layout = line.starts_with(FENCE) || line == "--" || matrix::table::is_empty_row(line);
    if is_layout || rule_line::claim(line).is_some() {
        return true;
    }
    let start = line.char_indices().nth(200).map_or(line, |(end, _)| &line[..end]);
    let start = start.split(" #").next().unwrap_or_default();
    !start.contains('$') && (has_words(start) || has_few_cells(start))
}

/// Whether words make up a quarter of a line. Letters that stand for cells make no word.
fn has_words(line: &str) -> bool {
    let words = line.split('!').next().unwrap_or_default().split(|it: char| !it.is_alphabetic());
    let is_word = |word: &&str| {
        word.chars().filter(|letter| !"oObBxXyYA".contains(*letter)).count() >= 2
            && matrix::truth(word).is_none()
    };
    let letters: usize = words.filter(is_word).map(|word| word.chars().count()).sum();
    letters > 0 && letters * 4 >= line.chars().count()
}

/// Whether at most half of a line could be cells, as in a short name, a date or an ornament.
fn has_few_cells(line: &str) -> bool {
    let is_cell = |it: &char| "01 ".contains(*it) || picture::is_mark(*it);
    let is_numbers = line.contains(char::is_numeric) && !line.contains(char::is_alphabetic);
    let is_list =
        line.chars().all(|it| "[](){},; ".contains(it)) || matrix::Style::of(line).is_some();
    let cells = line.chars().filter(is_cell).count();
    2 * cells <= line.chars().count()
        && !(is_numbers || is_list || rle::is_bare(line) || line.starts_with(['.', '*', ',']))
}
