//! Matrices of 0 and 1 as people write them: lists in brackets, and tables.

pub(super) mod list;
pub(super) mod table;

use table::Delimiter;

use super::{Collector, plaintext};
use crate::automata::engine::Universe;
use crate::base::geometry::{Point, Size};
use crate::base::text::quoted;

/// The notation of an input matrix, so that the output can use the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Whether the matrix is a list of lists.
    brackets: bool,
    separator: &'static str,
    /// The words for a dead cell and for a live one.
    words: [&'static str; 2],
}

impl Style {
    pub const JSON: Self = Self { brackets: true, separator: ",", words: ["0", "1"] };

    /// Detects the style from the first row. Returns `None` if the text does not start like a
    /// matrix.
    pub(super) fn of(text: &str) -> Option<Self> {
        let cells =
            text.trim_start_matches(|it: char| "[|,;\"'".contains(it) || it.is_whitespace());
        let first = cells.split(|it: char| !it.is_alphanumeric()).next()?;
        let words = match first {
            "true" | "false" => ["false", "true"],
            "True" | "False" => ["False", "True"],
            _ if truth(first).is_some() => ["FALSE", "TRUE"],
            _ if first.starts_with(|it: char| it.is_ascii_digit()) => ["0", "1"],
            _ => return None,
        };
        let brackets = text.trim_start().starts_with('[');
        let row = cells.lines().next().unwrap_or_default().trim();
        let separator = match Delimiter::of(row).0 {
            _ if brackets => ",",
            "," if row.contains(", ") => ", ",
            "\",\"" => ",",
            "|" => " ",
            delimiter if row.contains(delimiter) => delimiter,
            _ if words[0] == "0" => "",
            _ => " ",
        };
        Some(Self { brackets, separator, words })
    }

    pub(super) fn is_list(self) -> bool {
        self.brackets
    }
}

pub(super) fn truth(word: &str) -> Option<bool> {
    ["false", "true"].iter().position(|it| it.eq_ignore_ascii_case(word)).map(|index| index == 1)
}

/// The digit of a cell that is written like `1.`, `1,0` or `1.000e+00`.
pub fn float(word: &str) -> Option<&'static str> {
    if !word.contains(['.', ',', 'e', 'E']) {
        return None;
    }
    match word.replace(',', ".").parse::<f64>().ok()? {
        0.0 => Some("0"),
        1.0 => Some("1"),
        _ => None,
    }
}

/// Whether a word is a live cell, or `None` if it is no cell.
fn cell(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ => truth(word).or_else(|| Some(float(word)? == "1")),
    }
}

pub(super) fn not_a_cell(word: &str) -> String {
    format!("{} is not a cell; write 0 and 1, or false and true", quoted(word))
}

/// Takes a matrix's cells in reading order, and checks that its rows are equally long.
struct Rows<'a, 'b> {
    cells: &'a mut Collector<'b>,
    /// The width and number of the rows that have ended.
    size: Size,
    column: u32,
}

impl<'a, 'b> Rows<'a, 'b> {
    fn new(cells: &'a mut Collector<'b>) -> Self {
        Self { cells, size: Size::default(), column: 0 }
    }

    fn add(&mut self, alive: bool) -> Result<(), String> {
        self.column += 1;
        let point = Point::new(i64::from(self.column) - 1, self.size.height.into());
        self.cells.add(point, 1, alive.into())
    }

    fn end_row(&mut self) -> Result<(), String> {
        let found = std::mem::take(&mut self.column);
        let Size { width, height } = self.size;
        if found > 0 && height > 0 && found != width {
            return Err(format!("row {} has {found} cells, but row 1 has {width}", height + 1));
        }
        if found > 0 {
            self.size = Size::new(found, height + 1);
        }
        Ok(())
    }
}

pub fn write(universe: &Universe, style: Style) -> Result<String, String> {
    let spell = |row: &Vec<bool>| {
        let words: Vec<_> = row.iter().map(|&alive| style.words[usize::from(alive)]).collect();
        words.join(style.separator)
    };
    let rows: Vec<String> = plaintext::rows(universe)?.iter().map(spell).collect();
    Ok(if style.brackets { format!("[[{}]]\n", rows.join("],[")) } else { rows.join("\n") + "\n" })
}
