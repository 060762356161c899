//! Steps only the parts of a board that have not settled, for rules that are costly to compute.
//!
//! A board writes each generation over the one before the last. So if a strip of cells and its
//! neighbours are as they were two generations ago, the strip's next cells are already in place.
//! Totalistic rules gain nothing from this, since stepping a strip costs them less than tracking
//! its changes.

use fearless_simd::Level;

use super::general::General;
use super::kernel::Surroundings;
use super::{Bits, SIDE};
use crate::base::geometry::Edges;

/// The height of a strip, which is 64 cells (one word) wide. Four words are one AVX2 vector.
const ROWS: usize = 4;
const BATCH: usize = SIDE / ROWS;

#[derive(Clone)]
pub struct Unsettled {
    /// For each strip, column by column, whether it must be computed in the next step. A border of
    /// unused entries surrounds them.
    due: Vec<bool>,
    stride: usize,
    /// The strips to compute in this step, each as a column and a first row.
    strips: Vec<(u16, u16)>,
    /// The number of steps that must still compute every strip. After an edit, it takes two steps
    /// before changes can be detected.
    full_steps: u8,
}

impl Unsettled {
    pub fn new(cells: &Bits) -> Self {
        let strips = (cells.size().height as usize).div_ceil(ROWS);
        Self {
            due: vec![false; (cells.columns() + 2) * (strips + 2)],
            stride: strips + 2,
            strips: vec![(0, 0); cells.columns() * strips + 1],
            full_steps: 2,
        }
    }

    /// Marks every strip as unsettled. Call it after an edit to the cells.
    pub fn forget(&mut self) {
        self.full_steps = 2;
    }

    /// Writes the next generation over the previous one in `next`. `around` gives a whole column
    /// with its neighbours.
    #[inline(always)]
    pub fn step<'a>(
        &mut self,
        level: Level,
        general: &mut General,
        edges: Edges,
        around: impl Fn(usize) -> Surroundings<'a>,
        next: &mut Bits,
    ) {
        let count = self.list_due(edges);
        let mut column = 0;
        let mut surroundings = around(0);
        for batch in self.strips[..count].chunks(BATCH) {
            for (slot, &(own, row)) in batch.iter().enumerate() {
                if own != column {
                    column = own;
                    surroundings = around(own.into());
                }
                general.load::<ROWS>(slot * ROWS, surroundings.below(row.into()));
            }
            let block = general.evaluate(level);
            for (&(column, row), rows) in batch.iter().zip(block.as_chunks::<ROWS>().0) {
                let column = usize::from(column);
                let row = usize::from(row);
                let older = std::mem::replace(next.rows_mut(column, row), *rows);
                let changes: [u64; ROWS] = std::array::from_fn(|row| older[row] ^ rows[row]);
                let seen =
                    [changes[0], changes.iter().fold(0, |all, it| all | it), changes[ROWS - 1]];
                let due = &mut self.due[column * self.stride + row / ROWS..];
                for (side, mask) in [1, u64::MAX, 1 << 63].into_iter().enumerate() {
                    if side == 1 || seen[1] & mask != 0 {
                        for (due, changes) in due[side * self.stride..][..3].iter_mut().zip(seen) {
                            *due |= changes & mask != 0;
                        }
                    }
                }
            }
        }
    }

    /// Writes the strips that are due to the start of `strips`, and returns their number.
    #[inline(always)]
    fn list_due(&mut self, edges: Edges) -> usize {
        let stride = self.stride;
        let columns = self.due.len() / self.stride - 2;
        if self.full_steps > 0 {
            self.full_steps -= 1;
            self.due.fill(true);
        } else if edges == Edges::Wrap {
            // The board's last row or column may lie anywhere in its strip, so opposite edges are
            // always due together.
            let mut join = |first: usize, last: usize| {
                self.due[first] |= self.due[last];
                self.due[last] = self.due[first];
            };
            for row in 0..stride {
                join(stride + row, columns * stride + row);
            }
            for column in 1..=columns {
                join(column * stride + 1, (column + 1) * stride - 2);
            }
        }
        let mut count = 0;
        for (column, due) in self.due.chunks_exact(stride).skip(1).take(columns).enumerate() {
            for (strip, &is_due) in due[1..stride - 1].iter().enumerate() {
                // Written unconditionally, since a branch here could not be predicted.
                self.strips[count] = (column as u16, (strip * ROWS) as u16);
                count += usize::from(is_due);
            }
        }
        self.due.fill(false);
        count
    }
}
