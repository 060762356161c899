//! The facts about Brice Due's OTCA metapixel: a square of Life, called a *tile* here, that acts as
//! one Life cell.

use crate::base::geometry::{Point, Rect, Size};

/// A tile's side is two to this power.
pub const TILE_HEIGHT: u32 = 11;
pub const TILE: i64 = 1 << TILE_HEIGHT;
pub const TILE_SIZE: Size = Size::new(TILE as u32, TILE as u32);
/// The generations that a tile takes to run one generation of the cell that it stands for.
pub const PERIOD: u32 = 35_328;
/// The period of a tile's guns, and so of nearly everything in it.
pub const BEAT: u32 = 46;
/// The part of a tile that fills with spaceships while its cell is alive, to the nearest 8 cells.
pub const WINDOW: Rect = Rect { left: 208, top: 112, right: 1_936, bottom: 1_840 };
/// The generation of a tile at which its window is halfway to a new state.
pub const HALF_LIT: u32 = 6_350;

/// The tile that holds a cell, among tiles that start at the origin.
pub fn tile_of(cell: Point) -> Point {
    Point::new(cell.x >> TILE_HEIGHT, cell.y >> TILE_HEIGHT)
}

/// The tiles that an area of cells touches.
pub fn tiles_of(cells: Rect) -> Rect {
    let Point { x: left, y: top } = tile_of(cells.corner());
    let last = tile_of(Point::new(cells.right - 1, cells.bottom - 1));
    Rect { left, top, right: last.x + 1, bottom: last.y + 1 }
}

/// All that a tile's cells depend on during one period: the 3x3 cells round its own cell, as bits in
/// reading order, and whether that cell was alive a generation earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Class(u16);

impl Class {
    pub const COUNT: usize = 1_024;
    pub const AROUND: Rect = Rect { left: -1, top: -1, right: 2, bottom: 2 };

    /// `is_alive` is asked about offsets from the tile's own cell.
    pub fn new(was_alive: bool, is_alive: impl Fn(Point) -> bool) -> Self {
        let bits = (0..).zip(Self::AROUND.points()).map(|(bit, it)| u16::from(is_alive(it)) << bit);
        Self(bits.sum::<u16>() | u16::from(was_alive) << 9)
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn was_alive(self) -> bool {
        self.0 >> 9 == 1
    }

    /// Whether the cell at this offset is alive. Cells beyond the neighbours count as dead.
    pub fn has(self, offset: Point) -> bool {
        Self::AROUND.contains(offset) && self.0 >> (3 * offset.y + offset.x + 4) & 1 == 1
    }

    pub fn is_newborn(self) -> bool {
        self.has(Point::ORIGIN) && !self.was_alive()
    }
}
