//! Reads pictures: rows of cells with one character (a *mark*) for each, as in plaintext files.

use super::Collector;
use super::line::has_comment_mark;
use crate::base::geometry::Point;
use crate::base::text::quoted;

const DEAD: &str = ".-_·□○░";
/// Marks for live cells that any picture may mix.
const USUAL: &str = "Oo*";
const UNUSUAL: &str = "Xx@■●█#";

fn is_dead(mark: char) -> bool {
    mark == '.' || DEAD.contains(mark)
}

fn is_alive(mark: char) -> bool {
    mark == 'O' || USUAL.contains(mark) || UNUSUAL.contains(mark)
}

/// Whether a character may stand for a cell. An invalid byte may be a mark such as `·` in another
/// encoding, so it counts too: its row is then refused, and not skipped as prose.
pub fn is_mark(mark: char) -> bool {
    is_dead(mark) || is_alive(mark) || mark == char::REPLACEMENT_CHARACTER
}

pub fn is_row(line: &str) -> bool {
    !line.is_empty() && line.chars().all(|it| is_mark(it) || " \t".contains(it))
}

/// Whether `#` marks this text's live cells, and so cannot start a comment.
pub fn is_drawn_in_hashes(text: &str) -> bool {
    let mut rows = text.lines().map(str::trim).filter(|line| is_row(line));
    let is_other =
        |row: &str| !row.starts_with('#') && row.contains(|it| it != '#' && is_alive(it));
    let is_drawn = |row: &str| row.contains('#') && row.len() > 1;
    let is_cells = |line: &str| {
        !line.starts_with('#') && line.contains(|it: char| it.is_ascii_digit() || it == '$')
    };
    // A line of `#` above RLE or a matrix is only a banner, so the last cells must be a picture.
    let last = text.lines().map(str::trim).rfind(|line| is_row(line) || is_cells(line));
    last.is_some_and(is_row) && !rows.clone().any(is_other) && rows.any(is_drawn)
}

/// Whether a line is a comment. `has_hashes` is [`is_drawn_in_hashes`] of the whole text.
pub fn is_comment(line: &str, has_hashes: bool) -> bool {
    let line = line.trim();
    has_comment_mark(line) && !(has_hashes && is_row(line))
}

/// Whether the first or last row is all `*` while the other rows use another mark for live cells.
pub fn has_line_of_stars<'a>(rows: impl DoubleEndedIterator<Item = &'a str>) -> bool {
    let is_stars = |row: &str| row.len() > 2 && row.chars().all(|it| "* ".contains(it));
    let mut rows = rows.map(str::trim).filter(|row| !row.is_empty());
    let ends = [rows.next(), rows.next_back()];
    let (stars, others): (Vec<_>, Vec<_>) = ends.into_iter().flatten().partition(|it| is_stars(it));
    let mut marks = rows.chain(others).flat_map(str::chars).filter(|&it| is_alive(it)).peekable();
    !stars.is_empty() && marks.peek().is_some() && marks.all(|it| it != '*')
}

/// The meaning of the spaces in a picture's rows.
#[derive(Clone, Copy)]
pub enum Spacing {
    /// Spaces are dead cells, after an indent of this many bytes.
    Dead(usize),
    /// Like `Dead`, but only before a row's first mark. A later space is a mistake.
    Leading(usize),
    /// Spaces are only indentation.
    Indent,
    /// Spaces separate the cells.
    Between,
}

fn indent(row: &str) -> usize {
    row.len() - row.trim_start_matches([' ', '\t']).len()
}

impl Spacing {
    /// Infers the spacing from all the rows. Fails if the picture is ambiguous, as when either of
    /// two marks could mean dead.
    pub fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Self, String> {
        let rows = rows.map(str::trim_end).filter(|row| !row.is_empty());
        let common = rows.clone().map(indent).min().unwrap_or(0);
        // A line of dashes alone may be a title's underline.
        let shows_dead =
            |row: &str| row.contains('.') || row.contains(is_dead) && row.contains(is_alive);
        if !rows.clone().any(shows_dead) {
            let mut marks = rows.flat_map(str::chars).filter(|&it| is_alive(it));
            let first = marks.next().unwrap_or_default();
            let differs =
                |it: &char| *it != first && !(USUAL.contains(*it) && USUAL.contains(first));
            return match marks.find(differs) {
                Some(other) => Err(format!(
                    "either {first} or {other} could mark the live cells; write . for the dead ones"
                )),
                None => Ok(Self::Dead(common)),
            };
        }
        if let Some(last) = rows.clone().last().filter(|row| !row.contains(is_dead))
            && let Some(mark) = last.chars().find(|&it| UNUSUAL.contains(it))
            && rows.clone().filter(|row| row.contains(mark)).count() == 1
            && rows.clone().any(|row| row != last && row.contains(is_alive))
        {
            return Err(format!("the last line, {}, could be cells or words", quoted(last.trim())));
        }
        let is_spaced = |row: &str| row.split_whitespace().all(|it| it.chars().nth(1).is_none());
        let mut widths = rows.clone().map(|row| row.trim_start().chars().count());
        let is_indented = |row: &str| indent(row) > common;
        let has_spaces = |row: &str| row.trim().contains([' ', '\t']);
        if rows.clone().all(is_spaced) && rows.clone().any(has_spaces) {
            return Ok(Self::Between);
        }
        let is_only_indent = !rows.clone().any(is_indented)
            || rows.clone().any(|row| is_indented(row) && row.trim_start().starts_with(is_dead))
            || widths.next().is_some_and(|first| widths.all(|it| it == first));
        Ok(if is_only_indent { Self::Indent } else { Self::Leading(common) })
    }

    /// Adds a row's cells, from `start` rightward, and returns the row's width.
    pub fn read_row(self, row: &str, start: Point, cells: &mut Collector) -> Result<u32, String> {
        let row = match self {
            Self::Dead(common) | Self::Leading(common) => &row[common.min(indent(row))..],
            Self::Indent | Self::Between => row.trim_start(),
        };
        let mut rest = row.trim_end();
        let mut at = start;
        while let Some(mark) = rest.chars().next() {
            let after = rest.trim_start_matches(mark);
            let length = (rest.len() - after.len()) / mark.len_utf8();
            let (length, state) = match (mark, self) {
                _ if is_dead(mark) => (length, 0),
                _ if is_alive(mark) => (length, 1),
                (' ' | '\t', Self::Between) => (0, 0),
                (' ', Self::Dead(_)) => (length, 0),
                (' ', Self::Leading(_)) if at == start => (length, 0),
                _ => {
                    let column = at.x - start.x + 1;
                    let found = quoted(rest);
                    return Err(format!(
                        "column {column}: {found} is not cells: . is dead, O or * alive"
                    ));
                }
            };
            cells.add(at, length as u64, state)?;
            rest = after;
            at.x += length as i64;
        }
        Ok((at.x - start.x) as u32)
    }
}

/// Whether a line of prose begins or ends with a run of marks as long as the picture's `row`.
pub fn has_row(line: &str, row: &str) -> bool {
    let first = &line[..line.len() - line.trim_start_matches(is_mark).len()];
    let last = &line[line.trim_end_matches(is_mark).len()..];
    let is_like = |marks: &str| {
        marks.len() == row.len()
            && marks.len() > 2
            && marks.contains(is_alive)
            && !marks.contains(['o', 'x'])
    };
    // A title may have the same ornament at both ends.
    first != last && (is_like(first) || is_like(last))
}
