//! Evaluates an arbitrary rule table by looking up many cells at once with byte shuffles.
//!
//! A table's 512 bits make 64 bytes. The three cells above a cell and the three below choose a
//! byte, and the three cells of its own row choose a bit of that byte. Each byte of a row holds
//! eight cells, so eight rounds compute them all. The cost is the same for every rule.

use std::ops::{Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, u8x32, u8x64, u64x4, u64x8};

use super::Block;
use crate::automata::rule::Table;
use crate::base::simd::Shuffle;

/// Rows of input for each cell of the neighbourhood, by the cell's bit in a [`Table`]'s index.
type Neighbours<'a> = [&'a Block; 9];

/// The indices in [`Neighbours`] of the leftmost cell of each row. The other two are one and two
/// less.
const ABOVE: usize = 8;
const OWN: usize = 5;
const BELOW: usize = 2;

#[derive(Clone)]
pub struct Lookup([u8; 64]);

impl Lookup {
    pub fn new(table: &Table) -> Self {
        // A row has its leftmost cell in the lowest bit, and a table has it in the highest.
        let mirrored = |triple: usize| (triple & 1) << 2 | triple & 2 | triple >> 2;
        Self(std::array::from_fn(|index| {
            let outer = mirrored(index % 8) << 6 | mirrored(index / 8);
            (0..8).map(|own| u8::from(table.lives(outer | mirrored(own) << 3)) << own).sum()
        }))
    }

    /// Writes the next generation to `next`, whose length is a multiple of eight rows.
    #[inline(always)]
    pub fn evaluate(&self, level: Level, shuffle: Shuffle, cells: Neighbours, next: &mut [u64]) {
        match shuffle {
            Shuffle::Of64Bytes => dispatch!(level, simd => self.whole(simd, cells, next)),
            Shuffle::Of16Bytes => dispatch!(level, simd => self.in_quarters(simd, cells, next)),
        }
    }

    /// Looks cells up in the whole table at once.
    #[inline(always)]
    fn whole<S: Simd>(&self, simd: S, cells: Neighbours, next: &mut [u64]) {
        let table = u8x64::from_slice(simd, &self.0);
        let own_bits = u8x64::from_fn(simd, |index| 1 << (index % 8));
        for (strip, next) in next.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let rows = Rows::<u64x8<S>>::load(simd, cells, strip);
            let mut alive = u8x64::splat(simd, 0);
            for bit in 0..8 {
                let above = rows.triple(ABOVE, bit, 0).bitcast::<u8x64<S>>() & 0o7;
                let below = rows.triple(BELOW, bit, 3).bitcast::<u8x64<S>>() & 0o70;
                let own = rows.triple(OWN, bit, 0).bitcast::<u8x64<S>>() & 0o7;
                let outcome = table.swizzle_dyn(above | below) & own_bits.swizzle_dyn(own);
                alive = outcome.simd_eq(0).select(alive, alive | 1 << bit);
            }
            alive.bitcast::<u64x8<S>>().store_slice(next);
        }
    }

    /// Looks cells up in each quarter of the table. The last two cells of the row below then choose
    /// among the four answers, each as the sign of a byte.
    #[inline(always)]
    fn in_quarters<S: Simd>(&self, simd: S, cells: Neighbours, next: &mut [u64]) {
        let quarters =
            [0, 16, 32, 48].map(|start| u8x32::from_fn(simd, |index| self.0[start + index % 16]));
        let own_bits = u8x32::from_fn(simd, |index| 1 << (index % 8));
        for (strip, next) in next.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let rows = Rows::<u64x4<S>>::load(simd, cells, strip);
            let mut alive = u8x32::splat(simd, 0);
            for bit in 0..8 {
                let above = rows.triple(ABOVE, bit, 0).bitcast::<u8x32<S>>() & 0o7;
                let own = rows.triple(OWN, bit, 0).bitcast::<u8x32<S>>() & 0o7;
                let left = rows.moved(BELOW, bit, 3).bitcast::<u8x32<S>>() & 0o10;
                let middle = rows.moved(BELOW - 1, bit, 7).bitcast::<i8x32<S>>().simd_lt(0);
                let right = rows.moved(BELOW - 2, bit, 7).bitcast::<i8x32<S>>().simd_lt(0);
                let index = above | left;
                let low = middle.select(
                    quarters[1].swizzle_dyn_within_blocks(index),
                    quarters[0].swizzle_dyn_within_blocks(index),
                );
                let high = middle.select(
                    quarters[3].swizzle_dyn_within_blocks(index),
                    quarters[2].swizzle_dyn_within_blocks(index),
                );
                let outcome = right.select(high, low) & own_bits.swizzle_dyn_within_blocks(own);
                alive = outcome.simd_eq(0).select(alive, alive | 1 << bit);
            }
            alive.bitcast::<u64x4<S>>().store_slice(next);
        }
    }
}

/// One vector of rows from each of the [`Neighbours`].
struct Rows<Vector>([Vector; 9]);

impl<Vector: Copy + Shl<u32, Output = Vector> + Shr<u32, Output = Vector>> Rows<Vector> {
    #[inline(always)]
    fn load<S: Simd>(simd: S, cells: Neighbours, strip: usize) -> Self
    where
        Vector: SimdBase<S, Element = u64>,
    {
        let mut rows = [Vector::splat(simd, 0); 9];
        for (rows, block) in rows.iter_mut().zip(cells) {
            *rows = Vector::from_slice(simd, &block[strip * Vector::LEN..][..Vector::LEN]);
        }
        Self(rows)
    }

    /// One neighbour's rows, shifted so that `bit` of each byte lands on `place`.
    #[inline(always)]
    fn moved(&self, cell: usize, bit: u32, place: u32) -> Vector {
        if bit < place { self.0[cell] << (place - bit) } else { self.0[cell] >> (bit - place) }
    }

    /// The three neighbours in one row of the cell at `bit` of each byte, from `place` upward. They
    /// come from the left neighbours' rows or the right's, whichever has all three in that byte.
    #[inline(always)]
    fn triple(&self, leftmost: usize, bit: u32, place: u32) -> Vector {
        if bit < 4 {
            self.moved(leftmost, bit, place)
        } else {
            self.moved(leftmost - 2, bit - 2, place)
        }
    }
}
