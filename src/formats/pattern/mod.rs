//! Reads and writes 2D patterns. Reading has three steps: `find` locates the pattern in a text, the
//! module of its format parses it, and `leftover` accounts for the rest of the text.

mod catagolue;
mod classics;
mod collector;
mod coordinates;
pub(super) mod find;
mod header;
pub(super) mod leftover;
mod lenia_json;
mod life1;
mod line;
pub mod link;
pub mod macrocell;
mod markup;
pub mod matrix;
mod mcell;
mod picture;
mod placing;
pub mod plaintext;
pub mod rle;
mod rule_line;
#[cfg(test)]
mod tests;

pub use catagolue::{has_code, is_code_or_link};
pub use classics::CLASSICS;
pub use collector::Collector;
use find::{Found, Syntax};
pub use header::Header;
pub use markup::{Unmarked, without_quotations};
pub use placing::Placement;
pub(super) use rule_line::Statement;

use crate::automata::engine::Run;
use crate::base::geometry::Rect;
use crate::base::text::{Mistake, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Matrix(matrix::Style),
    Coordinates,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
    LeniaJson,
}

/// Cells read from a file, with what the file says about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub format: Format,
    pub header: Header,
    /// Horizontal runs of cells, in any order. They may overlap.
    pub runs: Vec<Run>,
    pub bounds: Rect,
}

/// A name or an author, as one short printable line.
fn label(text: &str) -> Option<String> {
    Some(shortened(text.trim(), 80)).filter(|label| !label.is_empty())
}

/// A text's lines, numbered from 1 and without the space round them.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim))
}

/// Calls `read` with each of [`lines`], and adds the line number to any error.
fn read_lines<'a>(
    text: &'a str,
    mut read: impl FnMut(usize, &'a str) -> Result<(), String>,
) -> Result<(), Mistake> {
    lines(text)
        .try_for_each(|(number, line)| read(number, line).map_err(|it| Mistake::new(number, it)))
}

fn parser(format: Format) -> fn(&str, &mut Header, &mut Collector) -> Result<(), Mistake> {
    match format {
        Format::Rle => rle::read,
        Format::Plaintext => plaintext::read,
        Format::Matrix(style) if style.is_list() => matrix::list::read,
        Format::Matrix(_) => matrix::table::read,
        Format::Coordinates => coordinates::read,
        Format::Life105 => life1::read_blocks,
        Format::Life106 => life1::read_points,
        Format::Macrocell => macrocell::read,
        Format::MCell => mcell::read,
        Format::Apgcode => catagolue::read,
        Format::LeniaJson => lenia_json::read,
    }
}

/// The rule in the field that a format has for it.
fn own_rule(format: Format, body: &str) -> Result<Option<Statement>, Mistake> {
    Ok(match format {
        Format::Rle => rle::stated_rule(body),
        Format::Life105 | Format::Life106 | Format::Macrocell => {
            Statement::after_keyword(body, "#R")
        }
        Format::MCell => mcell::stated_rule(body)?,
        Format::Apgcode => catagolue::stated_rule(body),
        Format::LeniaJson => lenia_json::stated_rule(body)?,
        Format::Plaintext | Format::Matrix(_) | Format::Coordinates => None,
    })
}

/// Gives `header` the rule that the text states, and then calls `parse` with the pattern's body.
/// The mistake or the doubts that result have the line numbers of the whole text.
fn parse_found<T>(
    found: &Found,
    format: Format,
    header: &mut Header,
    parse: impl FnOnce(&str, &mut Header) -> Result<T, Mistake>,
) -> Result<T, Mistake> {
    let own = match own_rule(format, found.body()) {
        Err(_) if header.overruled => None,
        own => own.map_err(|it| found.locate(it))?,
    };
    let account = leftover::account(found, own, header.overruled)?;
    if let Some(Statement { line, rule }) = account.rule {
        header.set_rule(&rule).map_err(|message| Mistake::new(line, message))?;
    }
    let parsed = parse(found.body(), header).map_err(|it| found.locate(it))?;
    header.doubts.renumber(|line| found.line_in_text(line));
    header.doubts.append(account.doubts);
    Ok(parsed)
}

impl Pattern {
    /// Whether the pattern in a text has more than `room` cells. Reading stops at that number.
    pub fn is_larger(text: &str, room: u64) -> bool {
        let text = &Unmarked::new(text).text;
        let Ok(found) = find::find(text) else { return false };
        let Syntax::Flat(format) = found.syntax else { return false };
        let mut ignore = |_| {};
        let mut cells = Collector::new(&mut ignore);
        cells.room = room;
        let parse = |body: &str, header: &mut Header| parser(format)(body, header, &mut cells);
        parse_found(&found, format, &mut Header::default(), parse).is_err() && cells.has_overflowed
    }

    pub fn caption(&self) -> Option<String> {
        let name = self.header.name.clone()?;
        Some(self.header.author.iter().fold(name, |name, author| format!("{name} · {author}")))
    }

    /// A one-line description of the pattern, with its author.
    pub fn description(&self) -> String {
        let Header { description, name, author, .. } = &self.header;
        let words = description.as_ref().or(name.as_ref()).cloned().unwrap_or_default();
        author.iter().fold(words, |words, author| format!("{words} ({author})"))
    }

    /// Reads a flat pattern in any format, from a text that has no markup.
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let found = find::find(text)?;
        match found.syntax {
            Syntax::Flat(format) => Self::of_found(&found, format, Header::default()),
            Syntax::Rle3 | Syntax::Layers => {
                Err(Mistake::at(text, found.opening.start, "this pattern is not flat"))
            }
        }
    }

    /// Parses a pattern that has been found. `header` may hold a rule that the user chose.
    pub(super) fn of_found(
        found: &Found,
        format: Format,
        mut header: Header,
    ) -> Result<Self, Mistake> {
        let parse = parser(format);
        let (runs, bounds) = parse_found(found, format, &mut header, |body, header| {
            // Count the runs first, so that a file over the limits is refused before allocating.
            let mut count = 0;
            parse(body, &mut header.clone(), &mut Collector::new(&mut |_| count += 1))?;
            let mut runs = Vec::with_capacity(count);
            let mut keep = |run| runs.push(run);
            let mut cells = Collector::new(&mut keep);
            parse(body, header, &mut cells)?;
            let bounds = cells.bounds();
            Ok((runs, bounds))
        })?;
        Ok(Self { format, header, runs, bounds })
    }
}
