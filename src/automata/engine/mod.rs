//! Advances cells through time.
//!
//! Cells are bits, 64 to a word, and every operation works on whole words. The unit of work is
//! the [`Block`]. A finite [`Board`] is a dense array of blocks and the infinite [`Plane`] is a
//! sparse set of them; both hand them to the same [`kernel`]. For long runs on the plane, the
//! [`Runner`] also has [`hashlife`].

mod ageing;
mod bits;
mod board;
mod cells;
mod diagram;
mod general;
pub mod hashlife;
mod kernel;
mod lookup;
mod plane;
mod runner;

#[cfg(test)]
mod tests;
mod universe;
mod unsettled;

pub use bits::Bits;
pub use board::{Board, BoardError, Cell, next_generation};
pub use cells::{Cells, Run, block_area, block_corner, block_corners};
pub use kernel::{add, choose};
pub use plane::Plane;
pub use runner::{PlaneForm, Room, Runner};
pub use universe::Universe;

/// The side of a [`Block`], in cells.
pub const SIDE: usize = 64;
/// The level of a [`Block`] in a quadtree: its side is two to this power.
pub const BLOCK_LEVEL: u32 = SIDE.ilog2();

/// One bit for each of 64x64 cells: a word to a row, with the leftmost cell in the lowest bit.
///
/// ```text
///            bit 0 1 2 3 … 63
/// block[0]       . O . . … .
/// block[1]       . . O . … .
/// block[2]       O O O . … .
/// ```
///
/// A vector register thus holds several rows, and a cell's neighbours above and below are one
/// word away in memory.
pub type Block = [u64; SIDE];

const EMPTY: Block = [0; SIDE];
