//! Divides cells into *sites*: groups too far apart to affect each other. A site is the cells in
//! one connected part of the *envelope*, the set of cells alive at any time during a trial run.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::automata::engine::{Block, Cells, Run, SIDE, block_corner};
use crate::base::geometry::{Point, Rect, Size};

/// Two cells share a neighbour if they are at most this far apart, across and down.
const NEAR: i64 = 2;
/// The most cells that one `Flood::advance` visits, and the rough cost of each in nanoseconds.
const BATCH: usize = 256;
const CELL_COST: u64 = 70;

/// A sparse set of cells, stored as blocks keyed by their corners.
#[derive(Clone, Default)]
pub struct CellSet(FxHashMap<Point, Block>);

fn row_and_bit(cell: Point) -> (usize, u64) {
    ((cell.y & 63) as usize, 1 << (cell.x & 63))
}

impl CellSet {
    /// Adds the live cells of `cells`. Returns the number of blocks visited.
    pub fn add(&mut self, cells: &impl Cells) -> u64 {
        let mut blocks = 0;
        cells.each_block(Rect::EVERYWHERE, &mut |corner| {
            let block = cells.block(0, corner);
            blocks += 1;
            match self.0.get_mut(&corner) {
                Some(own) => {
                    for (own, word) in own.iter_mut().zip(block) {
                        *own |= word;
                    }
                }
                None if *block != [0; SIDE] => _ = self.0.insert(corner, *block),
                None => {}
            }
        });
        blocks
    }

    pub fn len(&self) -> u64 {
        self.0.values().flatten().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn insert(&mut self, cell: Point) {
        let (row, bit) = row_and_bit(cell);
        self.0.entry(block_corner(cell)).or_insert([0; SIDE])[row] |= bit;
    }

    pub fn contains(&self, cell: Point) -> bool {
        let (row, bit) = row_and_bit(cell);
        self.0.get(&block_corner(cell)).is_some_and(|block| block[row] & bit != 0)
    }

    /// Returns whether the cell was in the set.
    pub fn remove(&mut self, cell: Point) -> bool {
        let (row, bit) = row_and_bit(cell);
        let word = self.0.get_mut(&block_corner(cell)).map(|block| &mut block[row]);
        word.is_some_and(|word| std::mem::replace(word, *word & !bit) & bit != 0)
    }

    /// Removes the cells within [`NEAR`] of `cell`, and calls `take` with the offset of each.
    fn take_near(&mut self, cell: Point, torus: Option<Size>, mut take: impl FnMut(Point)) {
        let around = Run::cell(cell, 1).area().grown(NEAR);
        let corner = block_corner(cell);
        let last = Point::new(around.right - 1, around.bottom - 1);
        let is_in_one_block = [around.corner(), last].map(block_corner) == [corner; 2]
            && torus.is_none_or(|it| Rect::from(it).contains(last));
        if !is_in_one_block {
            for near in around.points() {
                if self.remove(near.wrapped_on(torus)) {
                    take(near - cell);
                }
            }
        } else if let Some(block) = self.0.get_mut(&corner) {
            let shift = around.left & 63;
            let window = (1 << around.width()) - 1;
            for y in -NEAR..=NEAR {
                let word = &mut block[((cell.y + y) & 63) as usize];
                let mut found = *word >> shift & window;
                *word ^= found << shift;
                while found != 0 {
                    take(Point::new(i64::from(found.trailing_zeros()) - NEAR, y));
                    found &= found - 1;
                }
            }
        }
    }

    fn first_in_both(&self, other: &Self, corner: Point) -> Option<Point> {
        let words = self.0.get(&corner)?.iter().zip(other.0.get(&corner)?).map(|(a, b)| a & b);
        let (y, word) = (0..).zip(words).find(|it| it.1 != 0)?;
        Some(corner + Point::new(word.trailing_zeros().into(), y))
    }
}

/// A site's cells. The coordinates are not wrapped on a torus.
pub type Site = Vec<Point>;

/// A flood fill that removes one site at a time from an envelope.
#[derive(Default)]
pub struct Flood {
    torus: Option<Size>,
    /// The most cells that a site may have, summed over the generations that it is run for.
    pub most_cells: usize,
    /// The blocks in which more sites may begin.
    corners: Vec<Point>,
    /// The cells of the current site that are still to be visited.
    frontier: VecDeque<Point>,
    cells: Vec<Point>,
    bounds: Rect,
}

impl Flood {
    pub fn new(torus: Option<Size>, most_cells: usize) -> Self {
        Self { torus, most_cells, ..Self::default() }
    }

    pub fn start(&mut self, cells: &CellSet) {
        self.corners.extend(cells.0.keys());
    }

    pub fn is_done(&self) -> bool {
        self.corners.is_empty()
    }

    /// Does one batch of work. Returns its cost in nanoseconds, and the site if one has just been
    /// completed. A site is dropped if it has too many cells or may touch itself round a torus.
    pub fn advance(&mut self, envelope: &mut CellSet, cells: &CellSet) -> (u64, Option<Site>) {
        if self.frontier.is_empty() {
            let first = self.corners.last().and_then(|&it| cells.first_in_both(envelope, it));
            let Some(first) = first else {
                self.corners.pop();
                return (CELL_COST, None);
            };
            envelope.remove(first);
            self.frontier.push_back(first);
            self.cells.clear();
            self.bounds = Rect::default();
        }
        let mut cost = 0;
        for _ in 0..BATCH {
            let Some(cell) = self.frontier.pop_front() else { break };
            let own = cell.wrapped_on(self.torus);
            if self.cells.len() <= self.most_cells && cells.contains(own) {
                self.cells.push(cell);
            }
            self.bounds = self.bounds.union(Run::cell(cell, 1).area());
            envelope.take_near(own, self.torus, |step| self.frontier.push_back(cell + step));
            cost += CELL_COST;
        }
        let is_apart = |torus: Size| {
            self.bounds.width() + NEAR <= torus.width.into()
                && self.bounds.height() + NEAR <= torus.height.into()
        };
        let is_whole = self.frontier.is_empty()
            && self.cells.len() <= self.most_cells
            && self.torus.is_none_or(is_apart);
        (cost, is_whole.then(|| self.cells.clone()))
    }
}
