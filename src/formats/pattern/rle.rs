//! Run-length encoding, with Golly's extensions.

use std::fmt::Display;

use super::collector::{parse_point, parse_point_within, too_far, within_reach};
use super::{Collector, Header, label, lines};
use crate::automata::engine::{Cells, Run, Universe};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::text::{Mistake, after_prefix, quoted};

const LINE_LENGTH: usize = 70;

/// The `x = 3, y = 3` line.
pub(super) fn is_header(line: &str) -> bool {
    let value = after_prefix(line, "x").and_then(|rest| rest.trim_start().strip_prefix('='));
    value.is_some_and(|value| !value.contains('['))
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let mut decoder = Decoder::default();
    let mut last = 1;
    for (number, line) in lines(text) {
        if line.starts_with('#') {
            read_comment(line, number, header, cells.reach())?;
        } else if is_header(line) && !decoder.has_begun() {
            let rest = read_header(line, number, header)?;
            decoder.feed(rest, header, cells).map_err(|message| Mistake::new(number, message))?;
        } else if !line.is_empty() && !line.starts_with("```") {
            decoder.feed(line, header, cells).map_err(|message| Mistake::new(number, message))?;
            last = number;
        }
        if decoder.ended {
            break;
        }
    }
    decoder.finish().map_err(|message| Mistake::new(last, message))
}

fn read_comment(line: &str, number: usize, header: &mut Header, reach: i64) -> Result<(), Mistake> {
    if let Some(fields) = after_prefix(line, "#CXRLE") {
        for field in fields.split_whitespace() {
            if let Some(position) = after_prefix(field, "Pos=") {
                header.position = Some(
                    parse_point_within(position, reach).map_err(|it| Mistake::new(number, it))?,
                );
            } else if let Some(generation) = after_prefix(field, "Gen=") {
                header.set_generation(generation, number)?;
            }
        }
    } else if let Some(name) = after_prefix(line, "#N ") {
        header.name = header.name.take().or(label(name));
    } else if let Some(description) = after_prefix(line, "#C Description:") {
        header.description = label(description);
    } else if let Some(author) = after_prefix(line, "#O ") {
        header.author = header.author.take().or(label(author));
    } else if let Some(rule) = after_prefix(line, "#r ") {
        // With a capital, the line more often holds coordinates, which nothing heeds.
        if line.starts_with("#r") && parse_point(rule).is_err() || rule.contains('/') {
            header.set_rule(rule, number)?;
        }
    }
    Ok(())
}

/// Returns any cells that share the line, as they do when a paste loses its line ends.
fn read_header<'a>(line: &'a str, number: usize, header: &mut Header) -> Result<&'a str, Mistake> {
    let is_cells = |word: &str| word.contains(['$', '!']);
    let (line, cells) = match line.find(['$', '!']).and_then(|end| line[..end].rfind([' ', '\t'])) {
        Some(space) if is_cells(&line[space..]) => line.split_at(space),
        _ => (line, ""),
    };
    let lower = line.to_ascii_lowercase();
    let (sizes, rule) =
        lower.find("rule").map_or((&*lower, ""), |at| (&lower[..at], &line[at + 4..]));
    let mut numbers = sizes.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let mut side = || numbers.next().and_then(|side| side.parse().ok()).unwrap_or(0);
    header.size = Size::new(side(), side());
    if sizes.contains(|it: char| !"xy=,;-0123456789".contains(it) && !it.is_whitespace()) {
        let example = "\"x = 3, y = 3, rule = B3/S23\"";
        return Err(Mistake::new(number, format!("{} is not like {example}", quoted(line))));
    }
    let rule = rule.trim_matches(|it: char| it.is_whitespace() || "=,;\"".contains(it));
    if !rule.is_empty() {
        header.set_rule(rule, number)?;
    }
    Ok(cells)
}

/// Reads runs a line at a time; a count or a state may be split by a line's end.
#[derive(Default)]
pub(super) struct Decoder {
    at: Point,
    count: Option<u64>,
    /// The states below a two-letter state's second letter.
    prefix: u32,
    /// Whether `A` has stood for a live cell, after which `B` cannot stand for a dead one.
    seen_capital_a: bool,
    /// Whether `a` to `j` are MCell's prefixes, in place of Golly's `p` to `y`.
    mcell: bool,
    ended: bool,
}

impl Decoder {
    pub fn mcell() -> Self {
        Self { mcell: true, ..Self::default() }
    }

    fn has_begun(&self) -> bool {
        self.at != Point::ORIGIN || self.count.is_some()
    }

    pub fn feed(
        &mut self,
        line: &str,
        header: &Header,
        cells: &mut Collector,
    ) -> Result<(), String> {
        let two_state = header.states() == 2 && !header.history && !self.mcell;
        let mut vetted = false;
        for (offset, byte) in line.bytes().enumerate() {
            let written = match byte {
                b'0'..=b'9' => {
                    let count = self.count.unwrap_or(0) * 10 + u64::from(byte - b'0');
                    self.count = Some(count).filter(|&it| it <= cells.reach() as u64);
                    self.count.ok_or_else(too_far)?;
                    continue;
                }
                b' ' | b'\t' => continue,
                b'!' => {
                    self.ended = true;
                    return Ok(());
                }
                b'$' => {
                    self.at = Point::new(0, self.at.y + self.count.take().unwrap_or(1) as i64);
                    cells.add(self.at, 0, 0)?;
                    continue;
                }
                b'a'..=b'j' if self.mcell => {
                    self.prefix = u32::from(byte - b'a' + 1) * 24;
                    continue;
                }
                b'b' | b'.' => 0,
                b'o' => header.alive().into(),
                b'B' if two_state && !self.seen_capital_a => 0,
                b'O' if two_state => 1,
                b'a'..=b'z' | b'X' | b'Y' | b'Z'
                    if two_state && (vetted || is_lettered_cells(line)) =>
                {
                    vetted = true;
                    1
                }
                b'p'..=b'y' if !two_state && self.prefix == 0 => {
                    self.prefix = u32::from(byte - b'p' + 1) * 24;
                    continue;
                }
                b'A'..=b'X' => {
                    self.seen_capital_a |= byte == b'A';
                    std::mem::take(&mut self.prefix) + u32::from(byte - b'A' + 1)
                }
                _ => return Err(not_cells(&line[offset..])),
            };
            if self.prefix != 0 {
                return Err(not_cells(line));
            }
            let state =
                header.state(written).map_err(|wrong| match line.contains([' ', '\t']) {
                    true => not_cells(&line[offset..]),
                    false => wrong,
                })?;
            let length = self.count.take().unwrap_or(1);
            cells.add(self.at, length, state)?;
            self.at.x += length as i64;
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), String> {
        if self.prefix != 0 || self.count.is_some() && !self.ended {
            return Err("the pattern stops in the middle of a run; is it cut short?".into());
        }
        Ok(())
    }
}

/// Whether a line's unusual letters are marked live cells, and not words.
fn is_lettered_cells(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or_default().trim();
    let unusual = cells.bytes().filter(|it| it.is_ascii_alphabetic() && !b"boBO".contains(it));
    let kinds = unusual.fold(0u32, |kinds, letter| kinds | 1 << (letter & 31));
    let only_xyz = kinds.trailing_zeros() >= u32::from(b'x' & 31);
    let has_structure = cells.contains(|it: char| it == '$' || it.is_ascii_digit());
    !cells.contains([' ', '\t', '=']) && (only_xyz || has_structure && kinds.count_ones() <= 3)
}

fn not_cells(text: &str) -> String {
    format!(
        "{} is not RLE, which has counts, b (dead), o (alive) and $ (next row), and ends with !",
        quoted(text)
    )
}

/// A whole board, or the cells of the plane, such that Golly opens it as the same thing. Cells
/// that have travelled beyond what a pattern may state are put at the origin.
pub fn write(universe: &Universe) -> String {
    write_at(universe, within_reach(position(universe)).unwrap_or_default())
}

/// For a saved board, which keeps its position however far out that is.
pub fn write_in_place(universe: &Universe) -> String {
    write_at(universe, position(universe))
}

/// Fails if the RLE of these cells, in their place, would reach further than a pattern may.
pub fn check_reach(universe: &Universe) -> Result<(), String> {
    let area = universe.extent();
    within_reach(position(universe))?;
    within_reach(Point::new(area.width() - 1, area.height() - 1)).map(drop)
}

fn position(universe: &Universe) -> Point {
    universe.extent().corner() - universe.grid().map_or(Point::ORIGIN, |grid| grid.size.middle())
}

fn write_at(universe: &Universe, position: Point) -> String {
    let heading = Heading {
        position: Some(position),
        generation: universe.generation(),
        area: universe.extent(),
        rule: &universe.rule().on_grid(universe.grid()),
        is_two_state: universe.rule().states() == 2,
    };
    write_runs(heading, |visit| universe.each_run(visit))
}

/// What is written above the cells.
pub struct Heading<'a> {
    /// Without one, the generation is left out too.
    pub position: Option<Point>,
    pub generation: u64,
    pub area: Rect,
    pub rule: &'a dyn Display,
    pub is_two_state: bool,
}

/// `each_run` visits the cells in reading order.
pub fn write_runs(heading: Heading, each_run: impl FnOnce(&mut dyn FnMut(Run))) -> String {
    let Heading { position, generation, area, rule, is_two_state } = heading;
    let mut text = match (position, generation) {
        (None, _) => String::new(),
        (Some(Point { x, y }), 0) => format!("#CXRLE Pos={x},{y}\n"),
        (Some(Point { x, y }), _) => format!("#CXRLE Pos={x},{y} Gen={generation}\n"),
    };
    text += &format!("x = {}, y = {}, rule = {rule}\n", area.width(), area.height());

    let mut encoder = Encoder::new(text, is_two_state);
    let mut at = area.corner();
    each_run(&mut |run| {
        if run.start.y > at.y {
            encoder.push(Symbol::RowEnd, run.start.y - at.y);
            at.x = area.left;
        }
        encoder.push(Symbol::State(0), run.start.x - at.x);
        encoder.push(Symbol::State(run.state), run.length.into());
        at = run.start + Point::new(run.length.into(), 0);
    });
    encoder.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    State(u8),
    RowEnd,
    End,
}

/// Joins equal symbols into runs, and runs into lines.
struct Encoder {
    text: Vec<u8>,
    line_start: usize,
    two_state: bool,
    pending: (Symbol, i64),
}

impl Encoder {
    fn new(text: String, two_state: bool) -> Self {
        Self { line_start: text.len(), text: text.into(), two_state, pending: (Symbol::RowEnd, 0) }
    }

    #[inline]
    fn push(&mut self, symbol: Symbol, count: i64) {
        if symbol == self.pending.0 {
            self.pending.1 += count;
        } else if count > 0 {
            self.flush();
            self.pending = (symbol, count);
        }
    }

    fn flush(&mut self) {
        let (symbol, count) = self.pending;
        let start = self.text.len();
        match count {
            0 => return,
            1 => {}
            2..=9 => self.text.push(b'0' + count as u8),
            _ => self.text.extend(count.to_string().bytes()),
        }
        match symbol {
            Symbol::End => self.text.push(b'!'),
            Symbol::RowEnd => self.text.push(b'$'),
            Symbol::State(state) if self.two_state => self.text.push(b"bo"[usize::from(state)]),
            Symbol::State(0) => self.text.push(b'.'),
            Symbol::State(state @ 1..=24) => self.text.push(b'A' + state - 1),
            Symbol::State(state) => {
                self.text.extend([b'p' + (state - 25) / 24, b'A' + (state - 25) % 24]);
            }
        }
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, b'\n');
            self.line_start = start + 1;
        }
    }

    fn finish(mut self) -> String {
        self.push(Symbol::End, 1);
        self.flush();
        self.text.push(b'\n');
        String::from_utf8(self.text).expect("RLE is ASCII")
    }
}
