//! A matrix in square brackets, as in JSON, Python, NumPy and MATLAB.

use super::{Rows, Style, cell, not_a_cell};
use crate::base::text::{Mistake, quoted};
use crate::formats::pattern::{Collector, Header, read_lines};

const SEPARATORS: [char; 5] = [',', ' ', '\t', '"', '\''];

/// The offset of the bracket that opens a list on a text's first line. Code such as `board = ` or
/// `np.array(` may come before it.
pub fn start(text: &str) -> Option<usize> {
    let line = text.lines().next()?;
    let bracket = line.find('[')?;
    let before = line[..bracket].trim();
    let is_value = before.is_empty() || before.ends_with(['=', '(', ':']);
    let has_cells = line.trim_end().ends_with('[') || Style::of(&line[bracket..]).is_some();
    (is_value && has_cells).then_some(bracket)
}

/// The length of the list that a text starts with, if it is three lists deep.
pub fn length_of_layers(text: &str) -> Option<usize> {
    if !text.chars().filter(|it| !it.is_whitespace()).take(3).eq(['['; 3]) {
        return None;
    }
    let mut depth = 0;
    let closing = text.bytes().position(|byte| {
        depth += i64::from(byte == b'[') - i64::from(byte == b']');
        depth == 0
    });
    Some(closing.map_or(text.len(), |at| at + 1))
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let mut reader = Reader { rows: Rows::new(cells), depth: 0, is_closed: false };
    read_lines(text, |_, line| {
        let code = ["#", "//", "dtype="].iter().filter_map(|it| line.find(it)).min();
        let code = if line.starts_with('!') { "" } else { &line[..code.unwrap_or(line.len())] };
        // MATLAB has semicolons between rows.
        code.split(';').try_for_each(|row| reader.read_row(row))
    })?;
    if reader.depth > 0 {
        let message = "a [ is never closed; is the matrix cut short?";
        return Err(Mistake::at(text, text.trim_end().len(), message));
    }
    header.size = reader.rows.size;
    Ok(())
}

struct Reader<'a, 'b> {
    rows: Rows<'a, 'b>,
    depth: u32,
    /// Whether a list of lists has ended.
    is_closed: bool,
}

impl Reader<'_, '_> {
    fn read_row(&mut self, row: &str) -> Result<(), String> {
        for piece in row.split_inclusive(['[', ']']) {
            let words = piece.trim_end_matches(['[', ']']).split(SEPARATORS);
            for word in words.filter(|it| !it.is_empty()) {
                match self.depth {
                    0 if word.trim_matches([')', '}']).is_empty() => {}
                    0 => return Err(format!("{} follows the end of the matrix", quoted(word))),
                    _ => self.rows.add(cell(word).ok_or_else(|| not_a_cell(word))?)?,
                }
            }
            if piece.ends_with('[') {
                self.depth += 1;
                if self.depth > 2 || self.rows.column > 0 || self.is_closed {
                    return Err("expected one list of rows, such as [[0,1],[1,0]]".into());
                }
            } else if piece.ends_with(']') {
                self.rows.end_row()?;
                self.depth = self.depth.checked_sub(1).ok_or("this ] closes nothing")?;
                self.is_closed = self.depth == 0 && piece.trim_matches(SEPARATORS) == "]";
            }
        }
        if self.depth < 2 { self.rows.end_row() } else { Ok(()) }
    }
}
