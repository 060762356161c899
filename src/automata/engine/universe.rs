//! A finite board or the infinite plane, behind one interface.

use super::{Bits, Block, Board, Cells, Plane, Run};
use crate::automata::rule::{Grid, Rule};
use crate::base::geometry::{Point, Rect, Size, Topology};

#[derive(Clone, Debug)]
pub enum Universe {
    Finite(Box<Board>),
    Infinite(Box<Plane>),
}

impl Universe {
    /// An empty universe. The infinite plane ignores `size`.
    pub fn new(topology: Topology, size: Size, rule: &Rule, generation: u64) -> Self {
        let mut universe = match topology {
            Topology::Finite(edges) => Self::Finite(Board::empty(size, edges, rule).into()),
            Topology::Infinite => Self::Infinite(Plane::new(rule).into()),
        };
        universe.set_generation(generation);
        universe
    }

    pub fn rule(&self) -> &Rule {
        match self {
            Self::Finite(board) => &board.rule,
            Self::Infinite(plane) => &plane.rule,
        }
    }

    pub fn generation(&self) -> u64 {
        match self {
            Self::Finite(board) => board.generation(),
            Self::Infinite(plane) => plane.generation,
        }
    }

    pub fn set_generation(&mut self, generation: u64) {
        match self {
            Self::Finite(board) => board.set_generation(generation),
            Self::Infinite(plane) => plane.generation = generation,
        }
    }

    /// The size and edges, if it is finite.
    pub fn grid(&self) -> Option<Grid> {
        match self {
            Self::Finite(board) => Some(Grid { edges: board.edges, size: board.size() }),
            Self::Infinite(_) => None,
        }
    }

    pub fn topology(&self) -> Topology {
        self.grid().map_or(Topology::Infinite, |grid| Topology::Finite(grid.edges))
    }

    /// The size, if it is a torus.
    pub fn torus(&self) -> Option<Size> {
        self.grid()?.torus()
    }

    /// The whole of a finite board, or the bounding box of the cells on the infinite plane.
    pub fn extent(&self) -> Rect {
        self.grid().map_or_else(|| self.bounds(), |grid| grid.size.into())
    }

    pub fn step(&mut self) {
        match self {
            Self::Finite(board) => board.step(),
            Self::Infinite(plane) => plane.step(),
        }
    }

    /// Sets a run's cells, skipping any that lie outside a finite board.
    pub fn paint(&mut self, run: Run) {
        match self {
            Self::Finite(board) => board.paint(run),
            Self::Infinite(plane) => plane.paint(run),
        }
    }

    /// Sets one cell. On a torus, the coordinates wrap.
    pub fn set(&mut self, point: Point, state: u8) {
        self.paint(Run::cell(point.wrapped_on(self.torus()), state));
    }

    /// Fills `target` with one layer's cells, starting at `corner`. On a torus, the coordinates
    /// wrap.
    pub fn copy_to(&self, layer: usize, corner: Point, target: &mut Bits) {
        if let Self::Finite(board) = self
            && (layer, corner, target.size()) == (0, Point::ORIGIN, board.size())
        {
            return target.copy_from(board.alive());
        }
        target.clear();
        let Some(torus) = self.torus() else {
            return self.stamp_onto(layer, corner, target);
        };
        let first = corner.wrapped(torus);
        let size = target.size();
        for x in (-first.x..size.width.into()).step_by(torus.width as usize) {
            for y in (-first.y..size.height.into()).step_by(torus.height as usize) {
                self.stamp_onto(layer, Point::new(-x, -y), target);
            }
        }
    }

    fn cells(&self) -> &dyn Cells {
        match self {
            Self::Finite(board) => &**board,
            Self::Infinite(plane) => &**plane,
        }
    }
}

impl Cells for Universe {
    fn layers(&self) -> usize {
        self.cells().layers()
    }

    fn block(&self, layer: usize, corner: Point) -> &Block {
        self.cells().block(layer, corner)
    }

    fn each_block(&self, area: Rect, visit: &mut dyn FnMut(Point)) {
        self.cells().each_block(area, visit);
    }
}
