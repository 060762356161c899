//! The smallest node of a tree, and the stepping of four such nodes by the [`Kernel`].

use fearless_simd::Level;

use crate::automata::engine::kernel::{Kernel, SHORTEST, Surroundings};
use crate::base::simd;

const ROWS: usize = SHORTEST;

/// 16x16 cells: a word to a row, with the leftmost cell in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leaf(pub [u16; ROWS]);

impl Leaf {
    pub const LEVEL: u32 = 4;

    /// Joins four squares of 8x8 cells, in reading order. Each has a byte to a row.
    pub fn of_quarters(quarters: [[u8; 8]; 4]) -> Self {
        Self(std::array::from_fn(|row| {
            let west = row / 8 * 2;
            u16::from_le_bytes([quarters[west][row % 8], quarters[west + 1][row % 8]])
        }))
    }

    /// The inverse of [`Self::of_quarters`].
    pub fn quarters(self) -> [[u8; 8]; 4] {
        std::array::from_fn(|quarter| {
            std::array::from_fn(|row| self.0[quarter / 2 * 8 + row].to_le_bytes()[quarter % 2])
        })
    }

    /// The middle of four leaves, which are in reading order.
    #[inline(always)]
    pub(super) fn centre(leaves: [&Self; 4]) -> Self {
        let mut rows = [0; ROWS];
        for row in 0..8 {
            rows[row] = leaves[0].0[row + 8] >> 8 | leaves[1].0[row + 8] << 8;
            rows[row + 8] = leaves[2].0[row] >> 8 | leaves[3].0[row] << 8;
        }
        Self(rows)
    }

    /// The middle of four leaves after at most eight generations. `kernels[parity]` steps first.
    ///
    /// The 32x32 cells lie in 16 words, with the top half in the low bits and the bottom half in
    /// the high bits. Wrong cells spread inward from the square's edges by one cell a generation,
    /// and so never reach the middle.
    pub(super) fn centre_after(
        leaves: [&Self; 4],
        generations: usize,
        kernels: &mut [Kernel; 2],
        parity: usize,
        level: Level,
    ) -> Self {
        simd::vectorized_for(
            level,
            #[inline(always)]
            move || {
                let mut words = [0; ROWS];
                for (place, leaf) in leaves.into_iter().enumerate() {
                    for (word, row) in words.iter_mut().zip(leaf.0) {
                        *word |= u64::from(row) << (16 * place);
                    }
                }
                for generation in parity..parity + generations {
                    let mut centre = [0; ROWS + 2];
                    centre[0] = words[ROWS - 1] << 32;
                    centre[1..=ROWS].copy_from_slice(&words);
                    centre[ROWS + 1] = words[0] >> 32;
                    let beside = &[0; ROWS + 2];
                    let around = Surroundings { west: beside, centre: &centre, east: beside };
                    kernels[generation % 2].advance(level, around, &mut words);
                }
                let mut rows = [0; ROWS];
                for row in 0..8 {
                    rows[row] = (words[row + 8] >> 8) as u16;
                    rows[row + 8] = (words[row] >> 40) as u16;
                }
                Self(rows)
            },
        )
    }
}
