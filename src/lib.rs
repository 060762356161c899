//! The Game of Life engine of the dusklife screensaver.
//!
//! [`next_generation`] takes a matrix to its next generation. For anything more, make a
//! [`Board`] with a [`Rule`] and its [`Edges`], and step it.

mod engine;
mod geometry;
mod limits;
mod pattern;
mod rule;
#[cfg(test)]
mod testing;
mod text;

pub use engine::{Board, BoardError, Cell, next_generation};
pub use geometry::Edges;
pub use rule::{Rule, RuleError};
