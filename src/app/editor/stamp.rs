//! A pattern that the user holds, to turn and to set down on the board.

use rustc_hash::FxHashMap;

use crate::automata::AnyRule;
use crate::automata::engine::Run;
use crate::automata::lenia::FULL;
use crate::base::geometry::{Edges, Point, Rect};
use crate::base::limits;
use crate::formats::pattern_file::PatternFile;
use crate::world::Content;

const OTHER_KIND: &str = "The pattern is for another kind of board; open it instead.";

pub struct Stamp {
    /// The cells and their states, centred on the origin.
    cells: Vec<(Point, u8)>,
    bounds: Rect,
    rule: AnyRule,
}

impl Stamp {
    /// A stamp for a board under `rule`. A Lenia creature is scaled to that rule's radius.
    pub fn new(file: &PatternFile, rule: &AnyRule) -> Result<Self, String> {
        let pattern = file.pattern().ok_or(OTHER_KIND)?;
        let population: u64 = pattern.runs.iter().map(|run| u64::from(run.length)).sum();
        if population > limits::STAMP_CELLS {
            return Err(format!(
                "A stamp has at most {} cells; open it instead.",
                limits::STAMP_CELLS
            ));
        }
        let mut stamp = Self { cells: Vec::new(), bounds: Rect::default(), rule: file.rule() };
        let mut add = |run: Run| stamp.cells.extend(run.area().points().map(|it| (it, run.state)));
        file.each_run_under(rule, &mut add);
        stamp.transform(|cell| cell);
        let centre = stamp.bounds.centre();
        stamp.transform(|cell| cell - centre);
        Ok(stamp)
    }

    /// Each cell, with the intensity from 0 to 1 at which to draw it.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Point, f32)> {
        self.cells.iter().map(|&(cell, state)| (cell, strength(&self.rule, state)))
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Turns the stamp a quarter turn clockwise.
    pub fn rotate(&mut self) {
        self.transform(|Point { x, y }| Point::new(-y, x));
    }

    /// Mirrors the stamp from left to right.
    pub fn flip(&mut self) {
        self.transform(|Point { x, y }| Point::new(-x, y));
    }

    fn transform(&mut self, moved: impl Fn(Point) -> Point) {
        self.bounds = Rect::default();
        for (cell, _) in &mut self.cells {
            *cell = moved(*cell);
            self.bounds = self.bounds.union(Run::cell(*cell, 1).area());
        }
    }

    /// Fails if the stamp is for another kind of board, or is larger than the board.
    pub fn check(&self, board: Content) -> Result<(), String> {
        match board.grid().map(|grid| grid.size) {
            _ if !self.rule.is_same_kind(&board.rule()) => Err(OTHER_KIND.into()),
            Some(board) if board.covering(self.bounds.size()) != board => Err(format!(
                "The pattern is {}, and the board only {board}; open it instead.",
                self.bounds.size()
            )),
            _ => Ok(()),
        }
    }

    /// The stamp's cells when placed at `centre`, except those in a state that the board's rule
    /// lacks. Fails if the stamp would reach over the edge of a bounded board.
    pub fn placed(&self, centre: Point, board: Content) -> Result<Vec<(Point, u8)>, String> {
        self.check(board)?;
        let bounded = board.grid().is_some_and(|grid| grid.edges == Edges::Dead);
        if bounded && !board.extent().encloses(self.bounds.moved(centre)) {
            return Err("There it would reach over the edge.".into());
        }
        let states = board.rule().states();
        let known = |&&(_, state): &&(Point, u8)| u16::from(state) < states;
        Ok(self.cells.iter().filter(known).map(|&(cell, state)| (cell + centre, state)).collect())
    }
}

fn strength(rule: &AnyRule, state: u8) -> f32 {
    if rule.capabilities().is_continuous {
        (f32::from(state) / f32::from(FULL)).sqrt()
    } else {
        1.0
    }
}

/// A preview of a pattern: at most `side` by `side` dots from (0, 0), each with its intensity. A 3D
/// pattern is seen from the front.
pub fn sketch(file: &PatternFile, side: i64) -> Vec<(Point, f32)> {
    let bounds = file.runs().map(Run::area).fold(Rect::default(), Rect::union);
    let cells = (bounds.width().max(bounds.height()) - 1).max(0) / side + 1;
    let mut dots = FxHashMap::default();
    let rule = file.rule();
    for run in file.runs() {
        let area = run.area().moved(Point::ORIGIN - bounds.corner());
        let columns = area.left / cells..=(area.right - 1) / cells;
        dots.extend(columns.map(|x| (Point::new(x, area.top / cells), strength(&rule, run.state))));
    }
    dots.into_iter().collect()
}
