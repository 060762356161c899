//! Rules, and one generation of each kind of automaton.

pub mod engine;
pub mod rule;
pub mod volume;
