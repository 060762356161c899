//! Read access to the cells of a finite board or the infinite plane, in blocks of 64x64.

use super::{Bits, Block, SIDE, ageing};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::simd::vectorized;

/// A horizontal run of cells in one state. State 1 is alive, and higher states are dying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: u32,
    pub state: u8,
}

impl Run {
    /// The runs of live cells in a word, whose lowest bit is the cell at `start`.
    pub fn of_bits(start: Point, mut bits: u64) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = bits.trailing_zeros();
            let length = bits.checked_shr(first)?.trailing_ones();
            bits &= u64::MAX.unbounded_shl(first + length);
            Some(Self { start: start + Point::new(first.into(), 0), length, state: 1 })
        })
    }

    pub fn cell(start: Point, state: u8) -> Self {
        Self { start, length: 1, state }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { start: self.start + by, ..self }
    }

    pub fn area(self) -> Rect {
        Rect::new(self.start, Size::new(self.length, 1))
    }
}

/// The corner of the block that holds a cell.
pub fn block_corner(point: Point) -> Point {
    Point::new(point.x & !63, point.y & !63)
}

/// The corners of the blocks that an area touches.
pub fn block_corners(area: Rect) -> impl Iterator<Item = Point> {
    let first = block_corner(area.corner());
    let column = move |x| (first.y..area.bottom).step_by(SIDE).map(move |y| Point::new(x, y));
    (first.x..area.right).step_by(SIDE).flat_map(column)
}

#[inline(always)]
pub fn block_area(corner: Point) -> Rect {
    Rect::new(corner, Size::new(SIDE as u32, SIDE as u32))
}

/// The smallest rectangle round a block's set bits.
pub fn block_bounds(corner: Point, block: &Block) -> Rect {
    let columns = block.iter().fold(0, |columns, word| columns | word);
    let bounds = Rect {
        left: columns.trailing_zeros().into(),
        top: block.iter().position(|&word| word != 0).unwrap_or(0) as i64,
        right: (64 - columns.leading_zeros()).into(),
        bottom: block.iter().rposition(|&word| word != 0).map_or(0, |row| row as i64 + 1),
    };
    bounds.moved(corner)
}

/// Cells kept as layers of blocks; see [`ageing`] for the layers.
pub trait Cells {
    fn layers(&self) -> usize;

    /// The block with this top left corner. Blocks that are not stored read as empty.
    fn block(&self, layer: usize, corner: Point) -> &Block;

    /// Visits the corners of the blocks that may hold cells within `area`, in any order.
    fn each_block(&self, area: Rect, visit: &mut dyn FnMut(Point));

    fn state(&self, point: Point) -> u8 {
        let word = |layer| self.block(layer, block_corner(point))[(point.y & 63) as usize];
        ageing::state((0..self.layers()).map(|layer| word(layer) >> (point.x & 63) & 1 == 1))
    }

    /// A block's cells that are alive or dying.
    fn occupied(&self, corner: Point) -> Block {
        let mut occupied = *self.block(0, corner);
        for layer in 1..self.layers() {
            let dying = self.block(layer, corner);
            for (word, dying) in occupied.iter_mut().zip(dying) {
                *word |= dying;
            }
        }
        occupied
    }

    /// The number of live and dying cells, as Golly counts them.
    fn population(&self) -> u64 {
        let mut population = 0;
        self.each_block(Rect::EVERYWHERE, &mut |corner| {
            let block = self.occupied(corner);
            population += u64::from(block.iter().map(|word| word.count_ones()).sum::<u32>());
        });
        population
    }

    /// The smallest rectangle round all cells.
    fn bounds(&self) -> Rect {
        let mut bounds = Rect::default();
        self.each_block(Rect::EVERYWHERE, &mut |corner| {
            bounds = bounds.union(block_bounds(corner, &self.occupied(corner)));
        });
        if bounds.is_empty() { Rect::default() } else { bounds }
    }

    /// ORs one layer into `target`. The cell at `corner` lands on the target's top left cell.
    fn stamp_onto(&self, layer: usize, corner: Point, target: &mut Bits) {
        self.each_block(Rect::new(corner, target.size()), &mut |source| {
            let block = self.block(layer, source);
            vectorized(
                #[inline(always)]
                || target.stamp(block, source - corner),
            );
        });
    }

    /// Visits all cells in reading order. Neighbouring runs may be of the same state.
    fn each_run(&self, visit: &mut dyn FnMut(Run)) {
        let mut corners = Vec::new();
        self.each_block(Rect::EVERYWHERE, &mut |corner| corners.push(corner));
        corners.sort_unstable_by_key(|corner| (corner.y, corner.x));
        let two_state = self.layers() == 1;
        for band in corners.chunk_by(|first, second| first.y == second.y) {
            let blocks: Vec<Block> = band.iter().map(|&corner| self.occupied(corner)).collect();
            for row in 0..SIDE {
                for (&corner, block) in band.iter().zip(&blocks) {
                    for run in Run::of_bits(corner + Point::new(0, row as i64), block[row]) {
                        if two_state {
                            visit(run);
                            continue;
                        }
                        for x in 0..run.length {
                            let cell = run.start + Point::new(x.into(), 0);
                            visit(Run::cell(cell, self.state(cell)));
                        }
                    }
                }
            }
        }
    }
}
