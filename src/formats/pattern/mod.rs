//! Text to a [`Pattern`], and cells back to text. One file a format.

mod catagolue;
mod classics;
mod collector;
mod detect;
mod life105;
mod life106;
mod macrocell;
pub mod matrix;
mod mcell;
mod placing;
pub mod plaintext;
pub mod rle;
#[cfg(test)]
mod tests;

pub use catagolue::{has_code, is_code_or_link};
pub use classics::CLASSICS;
pub use collector::Collector;
pub use detect::Format;
pub use placing::Placement;

use crate::automata::engine::Run;
use crate::automata::lenia::{FULL, LeniaRule};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect, Size};
use crate::base::text::{Mistake, folded, shortened};

/// Cells read from a file, with what the file says about them.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub format: Format,
    pub header: Header,
    /// In any order, and perhaps overlapping.
    pub runs: Vec<Run>,
    /// The smallest rectangle round the runs.
    pub bounds: Rect,
}

/// What a file says besides its cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// Life, where the file names none.
    pub rule: Rule,
    /// In its place, for cells that hold values.
    pub lenia: Option<LeniaRule>,
    pub generation: u64,
    pub name: Option<String>,
    pub author: Option<String>,
    pub description: Option<String>,
    /// The size that the file claims, which may be wrong.
    pub size: Size,
    /// Where the runs' origin lies in Golly's coordinates.
    pub position: Option<Point>,
    /// Whether the rule is LifeHistory, whose odd states are alive and even ones dead.
    history: bool,
    /// Whether the user chose the rule, so that the file's own is ignored.
    overruled: bool,
}

impl Header {
    /// A header whose rule, if one is given, stands whatever the file says.
    pub fn under(rule: Option<&Rule>) -> Self {
        Self {
            rule: rule.cloned().unwrap_or_default(),
            overruled: rule.is_some(),
            ..Self::default()
        }
    }

    /// The same for a Lenia rule.
    pub fn under_lenia(rule: &LeniaRule) -> Self {
        Self { lenia: Some(rule.clone()), overruled: true, ..Self::default() }
    }

    fn set_rule(&mut self, text: &str, line: usize) -> Result<(), Mistake> {
        let mistake = |message| Mistake::new(line, message);
        match (LeniaRule::recognise(text), self.lenia.as_mut().filter(|_| self.overruled)) {
            (Some(own), Some(users)) => users.grid = users.grid.or(own.ok().and_then(|it| it.grid)),
            (Some(_), None) if self.overruled => {
                return Err(mistake(format!(
                    "this is a Lenia pattern, and {} is a flat rule",
                    self.rule
                )));
            }
            (Some(own), None) => self.lenia = Some(own.map_err(mistake)?),
            (None, Some(users)) => {
                return Err(mistake(format!("this pattern is flat, and {users} is a Lenia rule")));
            }
            (None, None) => return self.set_flat_rule(text, line),
        }
        Ok(())
    }

    fn set_flat_rule(&mut self, text: &str, line: usize) -> Result<(), Mistake> {
        self.lenia = None;
        self.history = folded(text).starts_with("lifehistory");
        match text.parse::<Rule>() {
            // The user's rule runs on the file's grid, unless it names its own.
            Ok(own) if self.overruled => {
                self.rule = self.rule.on_grid(self.rule.grid().or(own.grid()))
            }
            Ok(own) => self.rule = own,
            Err(_) if self.overruled => {}
            Err(error) => return Err(Mistake::new(line, error.to_string())),
        }
        Ok(())
    }

    fn states(&self) -> u16 {
        if self.lenia.is_some() { u16::from(FULL) + 1 } else { self.rule.states() }
    }

    /// The state of RLE's `o`.
    fn alive(&self) -> u8 {
        if self.lenia.is_some() { FULL } else { 1 }
    }

    /// The state that a file's state stands for under the rule.
    fn state(&self, written: u32) -> Result<u8, String> {
        let (rule, states) = (&self.rule, self.states());
        match written {
            _ if self.history => Ok((written % 2) as u8),
            _ if written < states.into() => Ok(written as u8),
            _ if self.lenia.is_some() => Err(format!("a cell has state {written}, above {FULL}")),
            _ => {
                Err(format!("a cell has state {written}, but the rule {rule} has {states} states"))
            }
        }
    }

    fn set_generation(&mut self, text: &str, line: usize) -> Result<(), Mistake> {
        let limit = crate::base::limits::GENERATION;
        let generation = text.trim().parse().ok().filter(|&generation| generation <= limit);
        let wrong = || Mistake::new(line, format!("the generation must be from 0 to {limit}"));
        self.generation = generation.ok_or_else(wrong)?;
        Ok(())
    }
}

/// A name or an author, as one short printable line.
fn label(text: &str) -> Option<String> {
    Some(shortened(text.trim(), 80)).filter(|label| !label.is_empty())
}

/// A text's lines, numbered from 1 and without the space round them.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim))
}

fn reader(format: Format) -> fn(&str, &mut Header, &mut Collector) -> Result<(), Mistake> {
    match format {
        Format::Rle => rle::read,
        Format::Plaintext => plaintext::read,
        Format::Matrix(_) => matrix::read,
        Format::Life105 => life105::read,
        Format::Life106 => life106::read,
        Format::Macrocell => macrocell::read,
        Format::MCell => mcell::read,
        Format::Apgcode => catagolue::read,
    }
}

impl Pattern {
    /// Whether a text has over so many cells. It reads no more than that.
    pub fn is_larger(text: &str, cells: u64) -> bool {
        let Ok((format, body)) = detect::detect(text) else { return false };
        let mut ignore = |_| {};
        let mut cells = Collector::with_room(&mut ignore, cells);
        reader(format)(&text[body], &mut Header::default(), &mut cells).is_err()
            && cells.has_overflowed()
    }

    /// Its name, and who found it.
    pub fn caption(&self) -> Option<String> {
        let name = self.header.name.clone()?;
        Some(self.header.author.iter().fold(name, |name, author| format!("{name} · {author}")))
    }

    /// A line on what it is, and who found it.
    pub fn description(&self) -> String {
        let Header { description, name, author, .. } = &self.header;
        let words = description.as_ref().or(name.as_ref()).cloned().unwrap_or_default();
        author.iter().fold(words, |words, author| format!("{words} ({author})"))
    }

    /// Reads any format, telling which by the content. `rule` replaces the file's own.
    pub fn read(text: &str, rule: Option<&Rule>) -> Result<Self, Mistake> {
        Self::read_under(text, &Header::under(rule))
    }

    /// The same, starting from a header with the user's rule in it.
    pub fn read_under(text: &str, start: &Header) -> Result<Self, Mistake> {
        let (format, body) = detect::detect(text)?;
        let read = |keep: &mut dyn FnMut(Run)| {
            let (mut header, mut cells) = (start.clone(), Collector::new(keep));
            reader(format)(&text[body.clone()], &mut header, &mut cells).map_err(|mistake| {
                let first_line = Mistake::at(text, body.start, "").line;
                Mistake { line: mistake.line + first_line - 1, ..mistake }
            })?;
            Ok((header, cells.bounds()))
        };
        // A dry run first, so that a file over the limits is refused before it takes any memory.
        let mut count = 0;
        read(&mut |_| count += 1)?;
        let mut runs = Vec::with_capacity(count);
        let (header, bounds) = read(&mut |run| runs.push(run))?;
        Ok(Self { format, header, runs, bounds })
    }
}
