//! A matrix with one row on each line, as from a spreadsheet or in Markdown. One delimiter parts
//! all its fields, so that any other comma is a decimal comma.

use super::{Rows, Style, cell, not_a_cell};
use crate::base::text::Mistake;
use crate::formats::doubt::Doubt;
use crate::formats::pattern::line::has_comment_mark;
use crate::formats::pattern::{Collector, Header, picture, rle};

const SEPARATORS: [char; 5] = [',', ';', ' ', '\t', '|'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(super) &'static str);

/// A row without a comment or a semicolon at its end.
fn bare(row: &str) -> &str {
    let end = [" #", "\t#", "//"].iter().filter_map(|it| row.find(it)).min();
    row[..end.unwrap_or(row.len())].trim_end_matches([' ', ';'])
}

impl Delimiter {
    pub fn of(row: &str) -> Self {
        let row = bare(row).trim();
        // The comma comes last, since it may stand inside the fields between any of the others.
        let candidates = ["\",\"", ";", "|", ", ", "\t", " ", ","];
        match candidates.into_iter().find(|it| row.contains(it)) {
            Some(", ") => Self(","),
            found => Self(found.unwrap_or("\t")),
        }
    }

    pub fn is_space(self) -> bool {
        self.0 == " "
    }

    /// A row's fields, without quotes. A blank cell is an empty field.
    pub fn fields(self, row: &str) -> impl Iterator<Item = &str> + Clone {
        let is_padding = |it: char| it.is_whitespace() || "\"'".contains(it);
        let trimmed = move |field| str::trim_end_matches(field, ',').trim_matches(is_padding);
        let fields = bare(row).split(self.0).map(trimmed);
        fields.filter(move |it| !(self.is_space() && it.is_empty()))
    }
}

/// Whether a row is several cells with nothing between them, such as `0110`.
pub(super) fn is_packed(row: &str) -> bool {
    let row = bare(row).trim();
    row.len() > 1 && row.trim_matches(['0', '1']).is_empty()
}

/// Whether a line is the `|---|` under a Markdown table's titles, or an empty spreadsheet row.
pub fn is_empty_row(line: &str) -> bool {
    line.contains(['|', ',', ';']) && line.chars().all(|it| "|-:,; ".contains(it))
}

/// Whether a line names or numbers the columns. A line that starts with a separator is not
/// accepted: its table has a column of row numbers, which would be misread as cells.
fn is_title(line: &str) -> bool {
    let entries = line.split(SEPARATORS).map(|it| it.trim_matches(['"', '\'']));
    let entries = entries.filter(|it| !it.is_empty());
    let is_cells = |it: &str| is_packed(it) || cell(it).is_some();
    let counts_from =
        |first: usize| entries.clone().zip(first..).all(|(it, n)| it.parse() == Ok(n));
    let is_named = line.contains(char::is_alphabetic) && !entries.clone().any(is_cells);
    let is_numbered = entries.clone().nth(2).is_some() && (counts_from(0) || counts_from(1));
    (is_named || is_numbered) && !line.starts_with(SEPARATORS) && !line.contains(['[', '$'])
}

/// Whether `line` is a row of titles, and `row` the first row of their table.
pub fn is_title_of(line: &str, row: &str) -> bool {
    let is_numbers = Style::of(row.trim_start_matches('-')).is_some() && !rle::is_cells(row);
    is_numbers && is_title(line) && !picture::is_row(line)
}

/// The shape of a table's rows, by which a spoilt row is told from a title or a remark.
pub struct RowShape {
    delimiter: Delimiter,
    fields: usize,
    bytes: usize,
}

impl RowShape {
    pub fn of(row: &str) -> Self {
        let delimiter = Delimiter::of(row);
        Self { delimiter, fields: delimiter.fields(row).count(), bytes: row.len() }
    }

    /// The text that spoils a line which is otherwise such a row.
    pub fn stray_text<'a>(&self, line: &'a str) -> Option<&'a str> {
        if is_title(line) {
            None
        } else {
            self.words_beside(line).or_else(|| self.wrong_field(line))
        }
    }

    /// The words of a line in which cells come first, or follow a colon.
    fn words_beside<'a>(&self, line: &'a str) -> Option<&'a str> {
        let is_cell = |it: char| "01".contains(it) || SEPARATORS.contains(&it);
        let is_row = |cells: &str| cells.trim().len() == self.bytes && cells.chars().all(is_cell);
        let (cells, words) = line.split_at(line.find(|it| !is_cell(it))?);
        let before = line.rsplit_once(": ").filter(|it| is_row(it.1)).map(|it| it.0);
        before.or(is_row(cells).then_some(words))
    }

    /// The only field of a line that is not a cell, as in `NaN,1,0`.
    fn wrong_field<'a>(&self, line: &'a str) -> Option<&'a str> {
        let fields = self.delimiter.fields(line);
        let mut wrong = fields.clone().filter(|it| !it.is_empty() && cell(it).is_none());
        let is_comment = ["# ", "#0", "#1"].iter().any(|it| line.starts_with(it));
        let first = wrong.next()?;
        let is_row = self.fields > 1 && wrong.next().is_none() && fields.count() == self.fields;
        (is_row && !is_comment && !is_empty_row(line)).then_some(first)
    }
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let first = text.lines().next().unwrap_or_default();
    let delimiter = Delimiter::of(first);
    if delimiter.0 == ";" && first.contains(',') && text.trim_end().lines().count() == 1 {
        let message =
            "the ; could part rows, or numbers with decimal commas; put each row on a line";
        return Err(Mistake::new(1, message));
    }
    let is_filled: Vec<bool> = delimiter.fields(first).map(|it| !it.is_empty()).collect();
    if is_filled.split(|&it| !it).filter(|run| !run.is_empty()).count() > 1 {
        header.doubts.add(1, Doubt::EmptyColumn);
    }
    let is_ruler = |line: &str| is_empty_row(line) && line.contains('-');
    let is_skipped = |line: &str| line.is_empty() || has_comment_mark(line) || is_ruler(line);
    let is_packed = is_packed(first);
    let mut rows = Rows::new(cells);
    for (number, row) in (1..).zip(text.lines()).filter(|it| !is_skipped(it.1.trim())) {
        let added = if is_packed {
            add_packed(bare(row).trim(), &mut rows)
        } else {
            check_blanks(delimiter.fields(row), &is_filled, number)?;
            let mut fields = delimiter.fields(row).filter(|it| !it.is_empty());
            fields.try_for_each(|it| rows.add(cell(it).ok_or_else(|| not_a_cell(it))?))
        };
        added.and_then(|()| rows.end_row()).map_err(|message| Mistake::new(number, message))?;
    }
    if let Some(line) = lone_gap(text) {
        header.doubts.add(line, Doubt::SplitTable);
    }
    header.size = rows.size;
    Ok(())
}

fn add_packed(row: &str, rows: &mut Rows) -> Result<(), String> {
    row.bytes().try_for_each(|digit| match digit {
        b'0' | b'1' => rows.add(digit == b'1'),
        _ => Err(not_a_cell(row)),
    })
}

/// Refuses a blank cell, unless its whole column is blank. `is_filled` describes the first row.
fn check_blanks<'a>(
    fields: impl Iterator<Item = &'a str> + Clone,
    is_filled: &[bool],
    line: usize,
) -> Result<(), Mistake> {
    let mut columns = fields.zip(is_filled);
    let line = if columns.clone().any(|(field, is_filled)| !field.is_empty() && !is_filled) {
        1
    } else if columns.any(|(field, is_filled)| field.is_empty() && *is_filled) {
        line
    } else {
        return Ok(());
    };
    Err(Mistake::new(line, "some cells are blank; write 0 in them, and take out any row numbers"))
}

/// The number of the first blank line, unless the table has one after every row.
fn lone_gap(text: &str) -> Option<usize> {
    let mut is_blank = text.trim_end().lines().map(|line| line.trim().is_empty());
    let mut pairs = is_blank.clone().zip(is_blank.clone().skip(1));
    let has_neighbours = pairs.any(|pair| pair == (false, false));
    if has_neighbours { is_blank.position(|it| it).map(|index| index + 1) } else { None }
}
