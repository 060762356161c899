//! Lenia, Bert Chan's continuous Life (arXiv 1812.05433). A cell holds a value from 0 to 1.

mod engine;
mod named;
mod rule;
#[cfg(test)]
mod tests;
mod values;

pub use engine::Stepper;
pub use named::NAMED_LENIA_RULES;
pub use rule::LeniaRule;
pub use values::{FULL, Values};

use crate::automata::rule::Grid;
use crate::base::geometry::Edges;

pub const NO_INFINITE_LENIA: &str = "Lenia has no infinite plane; use --edges wrap or dead";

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

    /// The total mass, rounded.
    pub fn population(&self) -> u64 {
        self.values.mass().round() as u64
    }
}
