//! Golly's macrocell (`.mc`): a quadtree with one node on each line, children first.

mod expand;
mod parse;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub(super) use expand::read;
pub use tree::read_tree;
pub use write::{write, write_universe};
