//! Matrices as people write them: JSON, Python, or rows of 0 and 1 with or without separators.

use super::{Collector, Header, plaintext, read_lines};
use crate::automata::engine::Universe;
use crate::base::geometry::{Point, Size};
use crate::base::text::{Mistake, quoted};
use crate::formats::doubt::Doubt;

const SEPARATORS: [char; 5] = [',', ';', ' ', '\t', '|'];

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
        let text = without_assignment(text.trim_start());
        let cells = text.trim_start_matches(|it: char| "[|\"'".contains(it) || it.is_whitespace());
        let first = cells.split(|it: char| !it.is_alphanumeric()).next()?;
        let words = match first {
            "true" | "false" => ["false", "true"],
            "True" | "False" => ["False", "True"],
            _ if truth(first).is_some() => ["FALSE", "TRUE"],
            _ if first.starts_with(|it: char| it.is_ascii_digit()) => ["0", "1"],
            _ => return None,
        };
        let brackets = text.starts_with('[');
        let row = cells.lines().next().unwrap_or_default().trim();
        let separator = [", ", ",", ";", "\t", " "].into_iter().find(|it| row.contains(it));
        let separator = match separator {
            _ if brackets => ",",
            Some(separator) => separator,
            None if words[0] == "0" => "",
            None => " ",
        };
        Some(Self { brackets, separator, words })
    }
}

/// Drops `board = ` or `np.array(` from before the opening bracket.
fn without_assignment(text: &str) -> &str {
    let first_line = text.lines().next().unwrap_or_default();
    match first_line.find('[') {
        Some(bracket) if text[..bracket].trim_end().ends_with(['=', '(', ':']) => &text[bracket..],
        _ => text,
    }
}

pub(super) fn truth(word: &str) -> Option<bool> {
    ["false", "true"].iter().position(|it| it.eq_ignore_ascii_case(word)).map(|index| index == 1)
}

pub(super) fn not_a_cell(word: &str) -> String {
    format!("{} is not a cell; write 0 and 1, or false and true", quoted(word))
}

fn entries(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(SEPARATORS).map(|it| it.trim_matches(['"', '\''])).filter(|it| !it.is_empty())
}

/// Whether a line names or numbers a table's columns. A line that starts with a separator is not
/// accepted: its table has a column of row numbers, which would be misread as cells.
pub(super) fn is_title(line: &str) -> bool {
    let is_cell = |it: &str| {
        it.trim_matches(['0', '1']).is_empty() || float(it).is_some() || truth(it).is_some()
    };
    let counts_from = |first: usize| entries(line).zip(first..).all(|(it, n)| it.parse() == Ok(n));
    let is_named = line.contains(char::is_alphabetic) && !entries(line).any(is_cell);
    let is_numbered = entries(line).nth(2).is_some() && (counts_from(0) || counts_from(1));
    (is_named || is_numbered) && !line.starts_with(SEPARATORS) && !line.contains(['[', '$'])
}

/// The digit of a cell that is written like `1.` or `1.000e+00`.
pub fn float(word: &str) -> Option<&'static str> {
    if !word.contains(['.', 'e', 'E']) {
        return None;
    }
    match word.parse::<f64>().ok()? {
        0.0 => Some("0"),
        1.0 => Some("1"),
        _ => None,
    }
}

/// If a line holds both prose and a row of cells as long as `row`, returns the prose. The cells may
/// start the line or follow a colon.
fn words_beside_row<'a>(line: &'a str, row: &str) -> Option<&'a str> {
    let is_cell = |it: char| "01".contains(it) || SEPARATORS.contains(&it);
    let is_row = |cells: &str| cells.trim().len() == row.len() && cells.chars().all(is_cell);
    let (cells, words) = line.split_at(line.find(|it| !is_cell(it))?);
    let before = line.rsplit_once(": ").filter(|it| is_row(it.1)).map(|it| it.0);
    before.or(is_row(cells).then_some(words))
}

/// The stray text in a line that is otherwise a row like `row`. Such a line is a row with a typo,
/// and must not be skipped as a title or a remark.
pub(super) fn slip<'a>(line: &'a str, row: &str) -> Option<&'a str> {
    words_beside_row(line, row).or_else(|| wrong_entry(line, row))
}

fn wrong_entry<'a>(line: &'a str, row: &str) -> Option<&'a str> {
    let separator = [',', ';', '\t', '|', ' '].into_iter().find(|&it| row.contains(it))?;
    let entries = || line.split(separator).map(str::trim);
    let mut wrong = entries().filter(|&it| !matches!(it, "0" | "1") && truth(it).is_none());
    let is_comment = line.starts_with("# ") || line.starts_with("#0") || line.starts_with("#1");
    let first = wrong.next()?;
    let is_row = wrong.next().is_none() && entries().count() == row.split(separator).count();
    (is_row && !is_comment).then_some(first)
}

/// Whether a line is the `|---|` under a Markdown table's titles, or an empty spreadsheet row.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.contains(['|', ',', ';']) && line.chars().all(|it| "|-:,; ".contains(it))
}

fn has_blank_cells(text: &str) -> bool {
    let mut rows = text.lines().filter(|row| row.contains('1'));
    let is_indented = rows.clone().all(|row| row.starts_with('\t'));
    rows.any(|row| {
        let row = if is_indented { row.trim() } else { row.trim_end() };
        row.starts_with([',', ';', '\t']) || [",,", ";;", "\t\t"].iter().any(|it| row.contains(it))
    })
}

/// Whether a table's row has a blank cell between two others.
fn has_gap(row: &str) -> bool {
    let mut cells = row.trim_matches(SEPARATORS).split([',', ';', '\t']);
    cells.any(str::is_empty) && !row.contains('[')
}

pub(super) fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let mut reader = Reader { cells, size: Size::default(), column: 0, depth: 0, closed: false };
    let mut last = 1;
    if !text.contains(['0', '[']) && has_blank_cells(text) {
        return Err(Mistake::new(1, "some cells are blank; write 0 in them"));
    }
    read_lines(text, |number, line| {
        if line.starts_with(['!', '#']) {
            return header.take_rule_line(line);
        }
        let line = line.split('#').next().unwrap_or_default();
        let line = line.split("//").next().unwrap_or_default();
        let untouched = reader.size.height == 0 && reader.depth == 0;
        let line = if untouched { without_assignment(line) } else { line };
        let line = line.split("dtype=").next().unwrap_or_default();
        // MATLAB has semicolons between rows, and spreadsheets between cells.
        let has_rows = line.split(';').any(|row| entries(row).nth(1).is_some());
        for row in line.split(|it| it == ';' && has_rows).filter(|row| !is_empty_row(row)) {
            reader.read_line(row)?;
            if reader.depth == 0 && entries(row).next().is_some() && has_gap(row) {
                header.doubt = Some(Doubt::EmptyColumn);
            }
        }
        last = number;
        Ok(())
    })?;
    if reader.depth > 0 {
        return Err(Mistake::new(last, "a [ is never closed; is the matrix cut short?"));
    }
    header.size = reader.size;
    Ok(())
}

struct Reader<'a, 'b> {
    cells: &'a mut Collector<'b>,
    /// The width and number of the rows that have been read.
    size: Size,
    column: u32,
    depth: u32,
    /// Whether a list of lists has ended.
    closed: bool,
}

impl Reader<'_, '_> {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        for piece in line.split_inclusive(['[', ']']) {
            let words = piece.trim_end_matches(['[', ']']).split(SEPARATORS);
            for word in words.map(|word| word.trim_matches(['"', '\''])) {
                match word {
                    "" => {}
                    ")" | "}" if self.depth == 0 => {}
                    _ => self.read_word(word)?,
                }
            }
            if piece.ends_with('[') {
                self.depth += 1;
                if self.depth > 2 || self.column > 0 || self.closed {
                    return Err("expected one list of rows, such as [[0,1],[1,0]]".into());
                }
            } else if piece.ends_with(']') {
                self.end_row()?;
                self.depth = self.depth.checked_sub(1).ok_or("this ] closes nothing")?;
                self.closed = self.depth == 0 && piece.trim_matches(SEPARATORS) == "]";
            }
        }
        if self.depth < 2 { self.end_row() } else { Ok(()) }
    }

    fn read_word(&mut self, word: &str) -> Result<(), String> {
        let digits = float(word).unwrap_or(word);
        // In a list, 10 is a number; in a bare row it is two cells.
        let is_cells = digits.bytes().all(|digit| digit == b'0' || digit == b'1')
            && (digits.len() == 1 || self.depth == 0 && digits == word);
        match truth(word) {
            _ if self.closed => Err(format!("{} follows the end of the matrix", quoted(word))),
            Some(alive) => self.add(alive),
            None if is_cells => digits.bytes().try_for_each(|digit| self.add(digit == b'1')),
            None => Err(not_a_cell(word)),
        }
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
