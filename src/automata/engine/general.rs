//! Computes a rule that is not totalistic: by a [`Lookup`] or a [`Diagram`], whichever is faster
//! on this processor. Rows from anywhere are loaded into one block, and then evaluated together.

use fearless_simd::Level;

use super::diagram::Diagram;
use super::kernel::Surroundings;
use super::lookup::Lookup;
use super::{Block, EMPTY};
use crate::automata::rule::Table;
use crate::base::simd::{self, Shuffle};

/// The cost of a lookup with shuffles of 16 bytes, in decisions of a diagram.
const NARROW_LOOKUP_COST: usize = 40;

#[derive(Clone)]
pub struct General {
    /// The diagram also holds the loaded rows.
    diagram: Diagram,
    decisions: usize,
    lookup: Lookup,
    looked_up: Box<Block>,
}

impl General {
    pub fn new(table: &Table) -> Self {
        let diagram = Diagram::new(table);
        Self {
            decisions: diagram.cost(),
            diagram,
            lookup: Lookup::new(table),
            looked_up: EMPTY.into(),
        }
    }

    /// The number of decisions in the rule's diagram.
    pub fn cost(&self) -> usize {
        self.decisions
    }

    /// Loads `ROWS` rows, with their neighbours, into the block from row `first` on.
    #[inline(always)]
    pub fn load<const ROWS: usize>(&mut self, first: usize, around: Surroundings) {
        self.diagram.load::<ROWS>(first, around);
    }

    /// Returns the next generation of the loaded block.
    #[inline(always)]
    pub fn evaluate(&mut self, level: Level) -> &Block {
        let Some(shuffle) = self.shuffle(level) else { return self.diagram.evaluate() };
        self.lookup.evaluate(level, shuffle, self.diagram.loaded(), &mut self.looked_up[..]);
        &self.looked_up
    }

    /// Returns the next generation of the first `ROWS` loaded rows, a multiple of eight.
    #[inline(always)]
    pub fn evaluate_top<const ROWS: usize>(&mut self, level: Level) -> &[u64] {
        let Some(shuffle) = self.shuffle(level) else {
            return self.diagram.evaluate_part::<ROWS>(0);
        };
        self.lookup.evaluate(level, shuffle, self.diagram.loaded(), &mut self.looked_up[..ROWS]);
        &self.looked_up[..ROWS]
    }

    /// The instruction for the lookup, or `None` if the diagram is faster.
    #[inline(always)]
    fn shuffle(&self, level: Level) -> Option<Shuffle> {
        match simd::shuffle(level)? {
            Shuffle::Of16Bytes if self.decisions < NARROW_LOOKUP_COST => None,
            shuffle => Some(shuffle),
        }
    }
}
