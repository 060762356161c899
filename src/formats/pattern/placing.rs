//! Puts a pattern's cells on a board or on the plane, where Golly would.

use rustc_hash::FxHashSet;

use super::{Format, Pattern};
use crate::automata::engine::{Cells, Universe, block_corners};
use crate::base::geometry::{Edges, Point, Rect, Size, Topology};
use crate::base::limits;

/// The edges and board size that the user asked for. A field that is `None` comes from the pattern.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub topology: Option<Topology>,
    pub size: Option<Size>,
}

impl Pattern {
    /// The rectangle that the file claims, grown to hold all its cells.
    pub fn frame(&self) -> Rect {
        Rect::from(self.header.size).union(self.bounds)
    }

    /// Puts the pattern in a new universe; fails rather than cut off a cell. By default it gets the
    /// grid that its rule names, or else dead edges if it is a matrix, or else the infinite plane.
    pub fn place(&self, placement: Placement) -> Result<Universe, String> {
        self.place_with_margin(placement, 0)
    }

    /// Like [`Self::place`], but also fails if the first step would take too much memory.
    pub fn place_to_run(&self, placement: Placement) -> Result<Universe, String> {
        self.place_with_margin(placement, 1)
    }

    fn place_with_margin(&self, placement: Placement, margin: i64) -> Result<Universe, String> {
        let Placement { topology, size } = placement;
        let grid = self.header.rule.grid();
        let topology = match (topology, grid) {
            (Some(topology), _) => topology,
            (None, Some(grid)) => Topology::Finite(grid.edges),
            (None, None) if matches!(self.format, Format::Matrix(_)) => {
                Topology::Finite(Edges::Dead)
            }
            (None, None) if size.is_some() => Topology::TORUS,
            (None, None) => Topology::Infinite,
        };
        let rule = &self.header.rule;
        let generation = self.header.generation;
        let (mut universe, offset) = if topology == Topology::Infinite {
            let plane = Universe::new(topology, Size::default(), rule, generation);
            let offset = self.header.position.unwrap_or_default();
            self.check_spread(offset, plane.layers(), margin)?;
            (plane, offset)
        } else {
            let own = self.frame().size().covering(Size::new(1, 1));
            let size = limits::board(size.or(grid.map(|grid| grid.size)).unwrap_or(own))?;
            let remedy = |cause| cause + "; use a larger one, or --edges infinite";
            let offset = self.offset_on_board(size).map_err(remedy)?;
            (Universe::new(topology, size, rule, generation), offset)
        };
        for run in &self.runs {
            universe.paint(run.moved(offset));
        }
        Ok(universe)
    }

    /// The offset that puts the cells on a board: at the file's own position if they fit there, or
    /// else in the middle.
    pub fn offset_on_board(&self, size: Size) -> Result<Point, String> {
        let centred = |area: Rect| size.middle() - area.centre();
        let stated = self.header.position.map(|position| position + size.middle());
        let mut offsets = stated.into_iter().chain([centred(self.frame()), centred(self.bounds)]);
        let offset = offsets.find(|&offset| Rect::from(size).encloses(self.bounds.moved(offset)));
        let [width, height] = [self.bounds.width(), self.bounds.height()];
        offset.ok_or_else(|| {
            format!("the pattern is {width}x{height}, which does not fit on a {size} board")
        })
    }

    /// Checks that the cells, plus `margin` cells round them, fit in the plane's limit on tiles.
    pub fn check_spread(&self, offset: Point, layers: usize, margin: i64) -> Result<(), String> {
        let mut tiles = FxHashSet::default();
        let most = limits::TILES / layers;
        for area in self.runs.iter().map(|run| run.moved(offset).area().grown(margin)) {
            if block_corners(area).any(|corner| tiles.insert(corner) && tiles.len() > most) {
                return Err(format!("the pattern needs over {most} tiles of 64x64, the limit"));
            }
        }
        Ok(())
    }
}
