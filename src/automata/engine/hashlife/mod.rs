//! Gosper's HashLife: the infinite plane as a quadtree in which equal squares are one node.
//!
//! A node of *level* n is a square of 2^n cells a side. Its cells decide its central half for the
//! next 2^(n-2) generations, and the node remembers that result. So whatever a pattern repeats, in
//! space or in time, is computed once. Only two-state rules run here.

mod future;
mod interner;
mod leaf;
mod nodes;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;

pub use leaf::Leaf;
pub use nodes::{NodeId, Nodes};
pub use tree::{Tree, TreeError, quarter_corner};
