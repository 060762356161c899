//! The settings that decide a board's cells, as opposed to its appearance.

use crate::automata::rule::Grid;
use crate::automata::{AnyRule, Feature};
use crate::base::extent::{Extent, Sides};
use crate::base::geometry::{Edges, Size, Topology};

#[derive(Clone, Debug, PartialEq)]
pub struct BoardSettings {
    pub rule: AnyRule,
    /// The edges. A rule that names a grid overrides them.
    pub topology: Topology,
    /// The side of a cell in points (logical pixels). With the screen, it sets a flat board's size.
    pub cell_size: f64,
    /// The side of a volume, in cells.
    pub volume_size: u32,
}

/// The space that a new board should fill.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// The number of cells across and down that fill the screens.
    pub screenful: Size,
    /// An explicit size for a volume or a Lenia board, in place of the usual one.
    pub sides: Option<Sides>,
}

impl Room {
    pub(super) fn extent(self) -> Option<Extent> {
        self.sides?.extent().ok()
    }
}

impl BoardSettings {
    /// The edges that a world really gets. A rule's grid suffix overrides `topology`, and a kind of
    /// automaton that cannot be infinite wraps instead.
    pub fn effective_topology(&self) -> Topology {
        match self.rule.grid() {
            Some(grid) => Topology::Finite(grid.edges),
            None if self.rule.capabilities().supports(Feature::InfiniteEdges) => self.topology,
            None => Topology::Finite(self.finite_edges()),
        }
    }

    pub(super) fn finite_edges(&self) -> Edges {
        match self.topology {
            Topology::Finite(edges) => edges,
            Topology::Infinite => Edges::Wrap,
        }
    }

    /// Whether a board would have the same cells under these settings and under `other`. An opened
    /// pattern has its own size, so the size settings do not affect it.
    pub fn is_equivalent(&self, other: &Self, is_pattern: bool) -> bool {
        let uses_cell_size =
            self.rule.capabilities().supports(Feature::CellSize) && self.rule.grid().is_none();
        let is_resized = uses_cell_size && self.cell_size != other.cell_size
            || self.rule.is_3d() && self.volume_size != other.volume_size;
        self.rule == other.rule
            && self.effective_topology() == other.effective_topology()
            && (is_pattern || !is_resized)
    }
}

/// Refuses a start pattern of `size` that is larger than the board that a rule names.
pub(super) fn check_fits_grid(size: Size, grid: Option<Grid>) -> Result<(), String> {
    match grid {
        Some(grid) if grid.size.covering(size) != grid.size => {
            Err(format!("the pattern is {size}, which does not fit on a {} board", grid.size))
        }
        _ => Ok(()),
    }
}
