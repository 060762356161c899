//! A rectangle of bits.

use std::ops::Range;

use aligned_vec::{AVec, ConstAlign};

use super::{Block, SIDE};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::simd::vectorized;

/// The padding above and below each column, in words. One would do, but eight keep blocks aligned
/// to cache lines.
const MARGIN: usize = 8;

/// A vector of words that is aligned to a cache line.
pub type Words = AVec<u64, ConstAlign<64>>;

pub fn zeros(count: usize) -> Words {
    Words::from_iter(64, std::iter::repeat_n(0, count))
}

/// One bit for each cell of a rectangle, stored as columns 64 cells wide, one after another.
///
/// A column is a stack of [`Block`]s between two margins. Bits outside the rectangle are zero,
/// except while a board is stepping.
#[derive(Clone, Debug, PartialEq)]
pub struct Bits {
    size: Size,
    stride: usize,
    words: Words,
}

impl Default for Bits {
    fn default() -> Self {
        Self::new(Size::default())
    }
}

impl Bits {
    pub fn new(size: Size) -> Self {
        let stride = (size.height as usize).next_multiple_of(SIDE) + 2 * MARGIN;
        Self { size, stride, words: zeros((size.width as usize).div_ceil(SIDE) * stride) }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn columns(&self) -> usize {
        (self.size.width as usize).div_ceil(SIDE)
    }

    /// How many blocks a column has.
    pub fn bands(&self) -> usize {
        (self.size.height as usize).div_ceil(SIDE)
    }

    /// All words, including padding. An operation on them must leave the padding zero.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline(always)]
    fn index(&self, column: usize, row: usize) -> usize {
        column * self.stride + MARGIN + row
    }

    #[inline(always)]
    pub fn word(&self, column: usize, row: usize) -> u64 {
        self.words[self.index(column, row)]
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u64] {
        &self.words[self.index(column, 0)..][..self.size.height as usize]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, column: usize) -> &mut [u64] {
        let start = self.index(column, 0);
        &mut self.words[start..][..self.size.height as usize]
    }

    #[inline(always)]
    pub fn block(&self, column: usize, band: usize) -> &Block {
        &self.words[self.index(column, band * SIDE)..].as_chunks().0[0]
    }

    #[inline(always)]
    pub fn block_mut(&mut self, column: usize, band: usize) -> &mut Block {
        self.rows_mut(column, band * SIDE)
    }

    #[inline(always)]
    pub(super) fn blocks_mut(&mut self, column: usize, bands: Range<usize>) -> &mut [u64] {
        let rows = self.index(column, bands.start * SIDE)..self.index(column, bands.end * SIDE);
        &mut self.words[rows]
    }

    #[inline(always)]
    pub(super) fn rows_mut<const ROWS: usize>(
        &mut self,
        column: usize,
        first: usize,
    ) -> &mut [u64; ROWS] {
        let start = self.index(column, first);
        &mut self.words[start..].as_chunks_mut().0[0]
    }

    /// Some of a column's blocks, with one more row above and one below.
    #[inline(always)]
    pub(super) fn rows(&self, column: usize, bands: Range<usize>) -> &[u64] {
        &self.words
            [self.index(column, bands.start * SIDE) - 1..=self.index(column, bands.end * SIDE)]
    }

    /// Repeats a column's last row above it and its first row below it.
    #[inline(always)]
    pub(super) fn join_top_and_bottom(&mut self, column: usize) {
        let first = self.index(column, 0);
        let end = self.index(column, self.size.height as usize);
        self.words[first - 1] = self.words[end - 1];
        self.words[end] = self.words[first];
    }

    /// Clears the bits that lie outside the rectangle.
    #[inline(always)]
    pub(super) fn trim(&mut self) {
        let height = self.size.height as usize;
        for column in self.words.chunks_exact_mut(self.stride) {
            column[MARGIN - 1] = 0;
            column[MARGIN + height..].fill(0);
        }
        let spare = self.columns() * SIDE - self.size.width as usize;
        if spare > 0 {
            for word in self.column_mut(self.columns() - 1) {
                *word &= u64::MAX >> spare;
            }
        }
    }

    /// Places outside the rectangle read as clear.
    pub fn get(&self, point: Point) -> bool {
        Rect::from(self.size).contains(point)
            && self.word(point.x as usize / SIDE, point.y as usize) >> (point.x % 64) & 1 == 1
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Copies a rectangle of the same size, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
    }

    /// ORs `block` into the rectangle with its top left cell at `corner`, clipping it to the edges.
    #[inline(always)]
    pub(super) fn stamp(&mut self, block: &Block, corner: Point) {
        let part = super::cells::block_area(corner).intersection(self.size.into());
        if part.is_empty() {
            return;
        }
        let source = &block[(part.top - corner.y) as usize..][..part.height() as usize];
        for (column, mask) in spans(part.left, part.right) {
            let shift = corner.x - column * 64;
            let up = shift.max(0);
            let down = (-shift).max(0);
            let target = &mut self.column_mut(column as usize)[part.top as usize..];
            for (target, word) in target.iter_mut().zip(source) {
                *target |= word << up >> down & mask;
            }
        }
    }

    /// Counts the set bits within `area` after `combine` has merged each word with that of `other`.
    pub fn count_with(&self, other: &Self, area: Rect, combine: impl Fn(u64, u64) -> u64) -> u64 {
        let area = area.intersection(self.size.into());
        if area.is_empty() {
            return 0;
        }
        let rows = area.top as usize..area.bottom as usize;
        vectorized(
            #[inline(always)]
            || {
                let mut count = 0;
                for (column, mask) in spans(area.left, area.right) {
                    let ours = &self.column(column as usize)[rows.clone()];
                    let theirs = &other.column(column as usize)[rows.clone()];
                    for (&ours, &theirs) in ours.iter().zip(theirs) {
                        count += u64::from((combine(ours, theirs) & mask).count_ones());
                    }
                }
                count
            },
        )
    }

    pub fn count(&self, area: Rect) -> u64 {
        self.count_with(self, area, |word, _| word)
    }

    pub fn differences(&self, other: &Self, area: Rect) -> u64 {
        self.count_with(other, area, |ours, theirs| ours ^ theirs)
    }
}

/// The 64-cell columns that `left..right` touches, each with a mask of its bits in that range.
#[inline(always)]
pub fn spans(left: i64, right: i64) -> impl Iterator<Item = (i64, u64)> {
    let end = if right > left { (right + 63) >> 6 } else { left >> 6 };
    (left >> 6..end).map(move |column| {
        let before = left - column * 64;
        let after = column * 64 + 64 - right;
        (column, u64::MAX << before.max(0) & u64::MAX >> after.max(0))
    })
}
