//! Writes cells as RLE.

use std::fmt::Display;

use crate::automata::engine::{Cells, Run, Universe};
use crate::base::geometry::{Point, Rect};
use crate::formats::pattern::collector::within_reach;

const LINE_LENGTH: usize = 70;

/// Writes a whole board, or the cells of the infinite plane, so that Golly opens the same universe.
/// If the position is beyond the limit on a pattern's coordinates, (0, 0) is written instead.
pub fn write(universe: &Universe) -> String {
    write_at(universe, within_reach(position(universe)).unwrap_or_default())
}

/// Like [`write`], but keeps the position however far out it is, as a saved board must.
pub fn write_in_place(universe: &Universe) -> String {
    write_at(universe, position(universe))
}

/// Fails if the cells' position or size exceeds the limit on a pattern's coordinates.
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

/// The contents of the `#CXRLE` and `x = …` lines above the cells.
pub struct Heading<'a> {
    /// `None` leaves out the `#CXRLE` line, and so the generation too.
    pub position: Option<Point>,
    pub generation: u64,
    pub area: Rect,
    pub rule: &'a dyn Display,
    pub is_two_state: bool,
}

/// Writes the heading and the cells. `each_run` must visit the cells row by row, left to right.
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
pub enum Symbol {
    State(u8),
    RowEnd,
    LayerEnd,
    End,
}

/// Joins equal symbols into runs, and runs into lines.
pub struct Encoder {
    text: Vec<u8>,
    line_start: usize,
    two_state: bool,
    pending: (Symbol, i64),
}

impl Encoder {
    pub fn new(text: String, two_state: bool) -> Self {
        Self { line_start: text.len(), text: text.into(), two_state, pending: (Symbol::RowEnd, 0) }
    }

    #[inline]
    pub fn push(&mut self, symbol: Symbol, count: i64) {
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
            Symbol::LayerEnd => self.text.push(b'/'),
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

    pub fn finish(mut self) -> String {
        self.push(Symbol::End, 1);
        self.flush();
        self.text.push(b'\n');
        String::from_utf8(self.text).expect("RLE is ASCII")
    }
}
