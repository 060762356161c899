//! Lenia, Bert Chan's continuous Life (arXiv 1812.05433). A cell holds a value from 0 to 1.

mod engine;
mod parameters;
mod rule;
#[cfg(test)]
mod tests;
mod values;

pub use engine::Stepper;
pub use rule::{LeniaRule, NAMED_LENIA_RULES};
pub use values::{FULL, Values};

use crate::automata::capabilities::{Capabilities, Feature};
use crate::automata::rule::Grid;
use crate::base::geometry::Edges;

pub const NO_INFINITE_LENIA: &str = "Lenia has no infinite plane; use --edges wrap or dead";

pub const CAPABILITIES: Capabilities = Capabilities {
    name: "Lenia",
    pattern_clause: "this is a Lenia pattern",
    is_3d: false,
    is_continuous: true,
    unsupported: &[
        (Feature::InfiniteEdges, "Lenia has no infinite plane, so its edges wrap"),
        (Feature::CellSize, "Lenia has no cell size; its board is scaled to the screen"),
        (Feature::Views, "Lenia has no tower and no horizon, so it is shown as it is"),
        (Feature::Rain, "no ships rain in Lenia; `liveliness` sets how many creatures swim"),
        (Feature::Kaleidoscope, "Lenia has no kaleidoscope, so it starts as usual"),
        (Feature::Census, "there is no census in Lenia, only where cells are alive or dead"),
    ],
    infinite_error: Some(NO_INFINITE_LENIA),
};

#[derive(Clone, Debug, PartialEq)]
pub struct LeniaBoard {
    pub rule: LeniaRule,
    pub edges: Edges,
    pub generation: u64,
    pub values: Values,
}

impl LeniaBoard {
    pub fn grid(&self) -> Grid {
        Grid { edges: self.edges, size: self.values.size() }
    }

    /// The sum of all cells' values, rounded.
    pub fn population(&self) -> u64 {
        self.values.mass().round() as u64
    }
}
