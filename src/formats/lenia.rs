//! A Lenia pattern: RLE of 256 states, where a state is 255 times the value.

use super::pattern::{Pattern, Placement, rle};
use crate::automata::lenia::{LeniaBoard, LeniaRule, NO_INFINITE_LENIA, Values};
use crate::base::geometry::{Edges, Point, Size, Topology};
use crate::base::limits;

#[derive(Debug, PartialEq)]
pub struct LeniaPattern {
    pub rule: LeniaRule,
    /// The cells and the file's header. The cells fit within the largest Lenia board.
    pub pattern: Pattern,
}

impl LeniaPattern {
    pub fn new(rule: LeniaRule, pattern: Pattern) -> Result<Self, String> {
        limits::lenia_board(pattern.bounds.size().covering(Size::new(1, 1)))?;
        Ok(Self { rule, pattern })
    }

    /// A board size large enough that the pattern does not interact with itself across the edges.
    pub fn roomy_size(&self) -> Size {
        self.pattern.bounds.grown(2 * i64::from(self.rule.radius)).size()
    }

    /// Puts the pattern on the grid that its rule names, or else on a torus with room for it. It
    /// fails rather than cut off any cell.
    pub fn place(&self, Placement { topology, size }: Placement) -> Result<LeniaBoard, String> {
        let grid = self.rule.grid;
        let edges = match topology {
            Some(Topology::Infinite) => return Err(NO_INFINITE_LENIA.into()),
            Some(Topology::Finite(edges)) => edges,
            None => grid.map_or(Edges::Wrap, |it| it.edges),
        };
        let size =
            limits::lenia_board(size.or(grid.map(|it| it.size)).unwrap_or(self.roomy_size()))?;
        let offset = self.pattern.offset_on_board(size).map_err(|it| it + "; use a larger one")?;
        Ok(LeniaBoard {
            rule: self.rule.clone(),
            edges,
            generation: self.pattern.header.generation,
            values: self.values(size, offset),
        })
    }

    /// The pattern's cells with no margin, scaled for a rule with this kernel `radius`.
    pub fn creature(&self, radius: u32) -> Values {
        let bounds = self.pattern.bounds;
        let values = self.values(bounds.size(), Point::ORIGIN - bounds.corner());
        let scale = radius as f32 / self.rule.radius as f32;
        // A pattern may be a whole board, and enlarging that could take too much memory.
        let is_too_large = bounds.width().max(bounds.height()) as f32 * scale > 1_024.0;
        if scale == 1.0 || is_too_large { values } else { values.transformed(0.0, scale) }
    }

    fn values(&self, size: Size, offset: Point) -> Values {
        let mut values = Values::empty(size);
        for run in &self.pattern.runs {
            for cell in run.moved(offset).area().points() {
                values.set_state(cell, run.state);
            }
        }
        values
    }
}

/// Writes the whole board as RLE, with each value rounded to the nearest of 256 states.
pub fn write(board: &LeniaBoard) -> String {
    let size = board.values.size();
    let heading = rle::Heading {
        position: Some(Point::ORIGIN - size.middle()),
        generation: board.generation,
        area: size.into(),
        rule: &board.rule.on_grid(Some(board.grid())),
        is_two_state: false,
    };
    rle::write_runs(heading, |visit| board.values.each_run(visit))
}
