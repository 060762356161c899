//! Life all the way down. Each cell of a Life board is taken to be a metapixel, a square of Life that
//! acts as one cell, and each cell of that is one again. A *level* is one such grid of cells.
//!
//! Nothing here is simulated in bulk. A tile's cells follow from its class and its generation, so any
//! area of any level is looked up in the [`atlas`], and stepped for at most 46 generations.

mod ancestry;
pub mod atlas;
mod bookmark;
mod dive;
pub mod metapixel;
mod pace;
mod patch;
mod pilot;
mod sights;
#[cfg(test)]
mod tests;
mod tiling;

pub use bookmark::Bookmark;
pub use dive::{Dive, LevelState};
pub use pace::{Pace, geometric};
pub use pilot::{Direction, Pilot};
pub use tiling::{Excerpt, Tiling};
