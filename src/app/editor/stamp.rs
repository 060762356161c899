//! A pattern in the hand, to be turned and set down.

use rustc_hash::FxHashSet;

use crate::automata::engine::{Run, Universe};
use crate::base::geometry::{Edges, Point, Rect};
use crate::base::limits;
use crate::formats::pattern::Pattern;
use crate::formats::pattern_file::PatternFile;

pub struct Stamp {
    /// Round the origin, with their states.
    cells: Vec<(Point, u8)>,
    bounds: Rect,
}

impl Stamp {
    pub fn new(pattern: &Pattern) -> Result<Self, String> {
        let population: u64 = pattern.runs.iter().map(|run| u64::from(run.length)).sum();
        if population > limits::STAMP_CELLS {
            return Err(format!(
                "A stamp has at most {} cells; open it instead.",
                limits::STAMP_CELLS
            ));
        }
        let shift = Point::ORIGIN - pattern.bounds.centre();
        let cells_of =
            |&run: &Run| run.moved(shift).area().points().map(move |cell| (cell, run.state));
        Ok(Self {
            cells: pattern.runs.iter().flat_map(cells_of).collect(),
            bounds: pattern.bounds.moved(shift),
        })
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Point> {
        self.cells.iter().map(|&(cell, _)| cell)
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// A quarter turn clockwise.
    pub fn rotate(&mut self) {
        self.transform(|Point { x, y }| Point::new(-y, x));
    }

    /// Left for right.
    pub fn flip(&mut self) {
        self.transform(|Point { x, y }| Point::new(-x, y));
    }

    fn transform(&mut self, moved: fn(Point) -> Point) {
        self.bounds = Rect::default();
        for (cell, _) in &mut self.cells {
            *cell = moved(*cell);
            self.bounds = self.bounds.union(Run::cell(*cell, 1).area());
        }
    }

    /// Refuses a stamp that is larger than the board.
    pub fn check_size(&self, universe: &Universe) -> Result<(), String> {
        match universe.grid().map(|grid| grid.size) {
            Some(board) if board.covering(self.bounds.size()) != board => Err(format!(
                "The pattern is {}, and the board only {board}; open it instead.",
                self.bounds.size()
            )),
            _ => Ok(()),
        }
    }

    /// Its cells round `centre`, less any in a state that the rule lacks. None is ever cut off.
    pub fn placed(&self, centre: Point, universe: &Universe) -> Result<Vec<(Point, u8)>, String> {
        self.check_size(universe)?;
        let bounded = universe.grid().is_some_and(|grid| grid.edges == Edges::Dead);
        if bounded && !universe.extent().encloses(self.bounds.moved(centre)) {
            return Err("There it would reach over the edge.".into());
        }
        let known = |&&(_, state): &&(Point, u8)| u16::from(state) < universe.rule().states();
        Ok(self.cells.iter().filter(known).map(|&(cell, state)| (cell + centre, state)).collect())
    }
}

/// A pattern as at most `side` by `side` dots, from (0, 0). A volume is seen from the front.
pub fn sketch(file: &PatternFile, side: i64) -> Vec<Point> {
    let areas = || -> Box<dyn Iterator<Item = Rect>> {
        match file {
            PatternFile::Flat(pattern) => Box::new(pattern.runs.iter().map(|run| run.area())),
            PatternFile::Volume(volume, _) => Box::new(
                volume.cells().map(|[x, y, _]| Run::cell(Point::new(x.into(), y.into()), 1).area()),
            ),
        }
    };
    let bounds = areas().fold(Rect::default(), Rect::union);
    let cells = (bounds.width().max(bounds.height()) - 1).max(0) / side + 1;
    let mut dots = FxHashSet::default();
    for area in areas().map(|area| area.moved(Point::ORIGIN - bounds.corner())) {
        dots.extend(
            (area.left / cells..=(area.right - 1) / cells).map(|x| Point::new(x, area.top / cells)),
        );
    }
    dots.into_iter().collect()
}
